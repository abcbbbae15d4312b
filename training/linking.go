package training

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"hybridseg/internal/atomicfile"
	"hybridseg/internal/strictmath"
	"hybridseg/ner"
	"hybridseg/ner/link"
)

// linkedCorpora are the files that the weights of linking are fitted to, each with the posts in one
// of its windows and what a name in it counts for.
var linkedCorpora = []struct {
	file   string
	window int
	weight float64
}{
	{"neel2016/train", 1000, 1}, {"neel2016/dev", 100, 2}, {"brian/dev", 800, 2}, {"mena/dev", 100, 2}, {"reddit/dev", 400, 2},
}

// A linkedPost has its offsets in code points. A mention with no title is of a thing with no article.
type linkedPost struct {
	Text     string
	Mentions []struct {
		Start, End int
		Title      string
	}
}

// A choice is a name's senses, and how much labelled weight each has.
type choice struct {
	options []link.Option
	right   []float64
	total   float64 // with that of no link
}

// rebuildLinking writes the knowledge base, and the weights that suit it and a config's model.
func rebuildLinking(data, out string, config ner.Config, report func(step string)) error {
	report("compiling the knowledge base")
	file, err := CompileKnowledge(data, config.Lexicon)
	if err != nil {
		return err
	}
	if config.KnowledgeBase, err = link.Open(file); err != nil {
		return err
	}
	report("fitting the weights of linking")
	weights, err := FitLinking(data, config)
	if err != nil {
		return err
	}
	return errors.Join(
		atomicfile.WriteBytes(filepath.Join(out, "kb.bin"), file),
		atomicfile.WriteBytes(filepath.Join(out, "linking.tsv"), []byte(weights.String())))
}

// FitLinking returns the weights by which a pipeline chooses links.
func FitLinking(data string, config ner.Config) (link.Weights, error) {
	const rounds = 3 // the features of the window rest on first guesses, which need weights
	f, renames := &folder{path: data}, map[string]string{}
	f.rows("kb/renames.tsv.gz", 2, func(row []string) { renames[row[0]] = row[1] })
	current := func(title string) string {
		if title = strings.ReplaceAll(title, "_", " "); renames[title] != "" {
			return renames[title]
		}
		return title
	}
	corpora := make([][]linkedPost, len(linkedCorpora))
	for i, c := range linkedCorpora {
		f.rows("linking/"+c.file+".jsonl.gz", 1, func(row []string) {
			var p linkedPost
			if err := json.Unmarshal([]byte(row[0]), &p); err != nil && f.err == nil {
				f.err = fmt.Errorf("linking/%s: %w", c.file, err)
			}
			corpora[i] = append(corpora[i], p)
		})
	}
	if f.err != nil {
		return nil, f.err
	}

	config.LinkWeights = link.Weights{}
	for range rounds {
		pipeline, err := ner.New(config)
		if err != nil {
			return nil, err
		}
		var choices []*choice
		for i, c := range linkedCorpora {
			for window := range slices.Chunk(corpora[i], c.window) {
				choices = append(choices, choicesIn(pipeline, window, current, c.weight)...)
			}
		}
		config.LinkWeights = fitChoices(choices, ner.LinkFeatures())
	}
	return config.LinkWeights, nil
}

// choicesIn returns a choice for each name of a window that overlaps a labelled mention. A name counts
// by the square root of its mentions, lest a few topics decide all.
func choicesIn(pipeline *ner.Pipeline, posts []linkedPost, current func(string) string, weight float64) (choices []*choice) {
	analyses := make([]*ner.Analysis, len(posts))
	for i, p := range posts {
		analyses[i] = pipeline.Analyze(p.Text, "")
	}
	result, byName := pipeline.Recognize(analyses), map[*link.Option]*choice{}
	for i, inPost := range result.LinkOptions() {
		for j, m := range result.Mentions(i) {
			titles, options := posts[i].titlesOver(m.Span, current), inPost[j]
			if titles == nil || options == nil {
				continue
			}
			c := byName[&options[0]]
			if c == nil {
				c = &choice{options: options, right: make([]float64, len(options))}
				byName[&options[0]], choices = c, append(choices, c)
			}
			c.total++
			if at := slices.IndexFunc(options, func(o link.Option) bool { return slices.Contains(titles, current(o.Title)) }); at >= 0 {
				c.right[at]++
			}
		}
	}
	for _, c := range choices {
		scale := weight / math.Sqrt(c.total)
		for i := range c.right {
			c.right[i] *= scale
		}
		c.total *= scale
	}
	return choices
}

// titlesOver returns the titles of the labelled mentions that overlap a span.
func (p linkedPost) titlesOver(span ner.Span, current func(string) string) (titles []string) {
	start, end := len([]rune(p.Text[:span.Start])), len([]rune(p.Text[:span.End]))
	for _, m := range p.Mentions {
		if m.Start < end && start < m.End {
			titles = append(titles, current(m.Title))
		}
	}
	return titles
}

// fitChoices fits a conditional logit by Adam. Each weight is drawn toward its start, and the more
// strongly where a start was chosen.
func fitChoices(choices []*choice, features []link.Feature) link.Weights {
	const steps, rate, pull, pullOfChosen = 400, 0.1, 2, 10
	weights := link.Weights{}.Of(features)
	mean, square := make([]float64, len(weights)), make([]float64, len(weights))
	for step := range steps {
		gradient := make([]float64, len(weights))
		for _, c := range choices {
			c.addGradient(gradient, weights)
		}
		for i, f := range features {
			strength := float32(pull)
			if f.Start != 0 {
				strength = pullOfChosen
			}
			g := gradient[i] + float64(strength*(weights[i]-f.Start))
			mean[i] += float64(0.1 * (g - mean[i]))
			square[i] += float64(0.02 * (float64(g*g) - square[i]))
			weights[i] -= float32(rate * float64(steps-step) / steps * mean[i] / (math.Sqrt(square[i]) + 1e-9))
		}
	}
	fitted := link.Weights{}
	for i, f := range features {
		fitted[f.Name] = weights[i]
	}
	return fitted
}

func (c *choice) addGradient(gradient []float64, weights []float32) {
	odds, total := make([]float64, len(c.options)), 1.0
	for i, o := range c.options {
		var sum float32
		for j, x := range o.Evidence {
			sum += float32(weights[j] * x)
		}
		odds[i] = strictmath.Exp(float64(sum))
		total += odds[i]
	}
	for i, o := range c.options {
		miss := c.total*odds[i]/total - c.right[i]
		for j, x := range o.Evidence {
			gradient[j] += float64(miss * float64(x))
		}
	}
}
