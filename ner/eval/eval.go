// Package eval scores found entities and segments against labelled posts.
package eval

import (
	"slices"
	"strings"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
)

// Analyze analyses each post.
func Analyze(p *ner.Pipeline, posts []corpus.Post) []*ner.Analysis {
	analyses := make([]*ner.Analysis, len(posts))
	for i, post := range posts {
		analyses[i] = p.Analyze(post.Text, post.Lang)
	}
	return analyses
}

// Find takes the posts as one window, and returns the names in each.
func Find(p *ner.Pipeline, analyses []*ner.Analysis) [][]corpus.Span { return find(p, analyses, false) }

// FindWithValues also returns the dates, amounts and other values that rules find.
func FindWithValues(p *ner.Pipeline, analyses []*ner.Analysis) [][]corpus.Span {
	return find(p, analyses, true)
}

func find(p *ner.Pipeline, analyses []*ner.Analysis, values bool) [][]corpus.Span {
	result := p.Recognize(analyses)
	found := make([][]corpus.Span, len(analyses))
	for i := range found {
		for _, m := range result.Mentions(i) {
			found[i] = append(found[i], corpus.Span{Start: m.Start, End: m.End, Type: m.Type})
		}
		if !values {
			continue
		}
		for _, v := range result.Values(i) {
			found[i] = append(found[i], corpus.Span{Start: v.Start, End: v.End, Type: v.Type})
		}
		slices.SortFunc(found[i], func(a, b corpus.Span) int { return a.Start - b.Start })
	}
	return found
}

// Options say what is compared. The zero value compares everything, as seqeval does.
type Options struct {
	// Translate compares types by what they stand for, PER with person, under the corpus's names.
	// Found types that the corpus never labels are left out.
	Translate bool
	// NoHandles leaves out labelled @handles, which a pipeline never takes for names.
	NoHandles bool

	asTagged bool // the found spans are another system's tags, and are taken exactly as they are
}

// Score compares the names found in each post with its labels. A CoNLL corpus is compared by its
// own tokens, any other by characters.
func Score(posts []corpus.Post, found [][]corpus.Span, options Options) *Report {
	r := newReport()
	name := naming(corpus.Types(posts), options.Translate)
	for i, p := range posts {
		if p.Strings != nil {
			r.addStrings(i, p, found[i])
			continue
		}
		names := rename(found[i], name)
		tokens, gold := p.Tokens, corpus.Chunks(Tags(p))
		if tokens == nil {
			tokens = corpus.Tokenize(p.Text, slices.Concat(p.Spans, names))
			gold = corpus.Cover(tokens, p.Spans)
		}
		if names = corpus.Cover(tokens, names); !options.asTagged {
			alignSigns(p.Text, tokens, names, gold)
		}
		if options.NoHandles {
			isHandle := func(c corpus.Span) bool {
				start := tokens[c.Start].Start
				return p.Text[start] == '@' || strings.HasSuffix(p.Text[:start], "@")
			}
			gold, names = slices.DeleteFunc(gold, isHandle), slices.DeleteFunc(names, isHandle)
		}
		r.add(comparison{i, p.Text, tokens, rename(gold, name), names})
	}
	return r
}

// alignSigns takes a lone '#' out of a found hashtag, unless the corpus has it in a longer span too.
func alignSigns(text string, tokens, found, gold []corpus.Span) {
	for i, c := range found {
		sign := tokens[c.Start]
		isLonger := func(g corpus.Span) bool { return g.Start == c.Start && g.End > c.Start+1 }
		if text[sign.Start:sign.End] == "#" && c.End > c.Start+1 && !slices.ContainsFunc(gold, isLonger) {
			found[i].Start++
		}
	}
}

// Tags returns the tags of a post from CoNLL.
func Tags(p corpus.Post) []string {
	tags := make([]string, len(p.Tokens))
	for i, t := range p.Tokens {
		tags[i] = t.Type
	}
	return tags
}
