package eval

import (
	"maps"
	"slices"
	"strings"

	"hybridseg/ner/corpus"
)

// A Tally counts entities.
type Tally struct{ Right, Found, Labelled int }

// A Row holds the scores of one type, or an average. A ratio of nothing is 0.
type Row struct {
	Name      string  `json:"name"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	Support   int     `json:"support"`
}

// Row returns the tally's scores.
func (t Tally) Row(name string) Row {
	r := Row{Name: name, Support: t.Labelled}
	if t.Right > 0 {
		r.Precision, r.Recall = float64(t.Right)/float64(t.Found), float64(t.Right)/float64(t.Labelled)
		r.F1 = 2 * r.Precision * r.Recall / (r.Precision + r.Recall)
	}
	return r
}

// F1 returns the harmonic mean of precision and recall.
func (t Tally) F1() float64 { return t.Row("").F1 }

// A Report is the outcome of a comparison.
type Report struct {
	Types   map[string]Tally // empty for a corpus of untyped strings
	Typed   Tally            // all types together
	Untyped Tally            // whatever the types
	Errors  []Error          // in the order of the posts

	comparisons []comparison
}

// An Error is a name that was missed, or found wrongly. Where both sides are set, they overlap.
type Error struct {
	Post         int    `json:"post"` // from 1
	Kind         string `json:"kind"` // missed, spurious, type or boundary
	Labelled     string `json:"labelled,omitempty"`
	LabelledType string `json:"labelled_type,omitempty"`
	Found        string `json:"found,omitempty"`
	FoundType    string `json:"found_type,omitempty"`
	Text         string `json:"text"`
}

// A comparison is one post, with its spans counted in tokens.
type comparison struct {
	post                int
	text                string
	tokens, gold, found []corpus.Span
}

func (c comparison) spelling(s corpus.Span) string {
	return c.text[c.tokens[s.Start].Start:c.tokens[s.End-1].End]
}

func newReport() *Report { return &Report{Types: map[string]Tally{}} }

// Plus returns the sum of two tallies.
func (t Tally) Plus(other Tally) Tally {
	return Tally{t.Right + other.Right, t.Found + other.Found, t.Labelled + other.Labelled}
}

func (r *Report) count(kind string, t Tally) {
	r.Types[kind], r.Typed, r.Untyped = r.Types[kind].Plus(t), r.Typed.Plus(t), r.Untyped.Plus(t)
}

func (r *Report) add(c comparison) {
	r.comparisons = append(r.comparisons, c)
	paired := make([]bool, len(c.found))
	next := 0
	for _, g := range c.gold {
		r.count(g.Type, Tally{Labelled: 1})
		e := Error{Post: c.post + 1, Kind: "missed", Labelled: c.spelling(g), LabelledType: g.Type, Text: c.text}
		for next < len(c.found) && c.found[next].End <= g.Start {
			next++
		}
		if next < len(c.found) && c.found[next].Start < g.End {
			f := c.found[next]
			paired[next], e.Found, e.FoundType, e.Kind = true, c.spelling(f), f.Type, "boundary"
			if f == g {
				r.count(g.Type, Tally{Right: 1})
				continue
			} else if f.Start == g.Start && f.End == g.End {
				r.Untyped.Right++
				e.Kind = "type"
			}
		}
		r.Errors = append(r.Errors, e)
	}
	for i, f := range c.found {
		if r.count(f.Type, Tally{Found: 1}); !paired[i] {
			r.Errors = append(r.Errors, Error{Post: c.post + 1, Kind: "spurious", Found: c.spelling(f), FoundType: f.Type, Text: c.text})
		}
	}
}

// addStrings matches names in any case. Such corpora do not label hashtags, so those are left out.
func (r *Report) addStrings(post int, p corpus.Post, found []corpus.Span) {
	r.Untyped.Labelled += len(p.Strings)
	unmatched := slices.Clone(p.Strings)
	for _, s := range found {
		name := p.Text[s.Start:s.End]
		if name[0] == '#' {
			continue
		}
		r.Untyped.Found++
		if at := slices.IndexFunc(unmatched, func(other string) bool { return strings.EqualFold(name, other) }); at >= 0 {
			r.Untyped.Right++
			unmatched = slices.Delete(unmatched, at, at+1)
		} else {
			r.Errors = append(r.Errors, Error{Post: post + 1, Kind: "spurious", Found: name, FoundType: s.Type, Text: p.Text})
		}
	}
	for _, name := range unmatched {
		r.Errors = append(r.Errors, Error{Post: post + 1, Kind: "missed", Labelled: name, Text: p.Text})
	}
}

// Rows returns the rows of seqeval's classification report, and then the scores without types.
func (r *Report) Rows() []Row {
	var rows []Row
	for _, name := range slices.Sorted(maps.Keys(r.Types)) {
		rows = append(rows, r.Types[name].Row(name))
	}
	if len(rows) > 0 {
		rows = append(rows, r.Typed.Row("micro avg"),
			average("macro avg", rows, func(Row) int { return 1 }),
			average("weighted avg", rows, func(row Row) int { return row.Support }))
	}
	return append(rows, r.Untyped.Row("untyped"))
}

func average(name string, rows []Row, weightOf func(Row) int) Row {
	mean := Row{Name: name}
	var total float64
	for _, row := range rows {
		weight := float64(weightOf(row))
		total += weight
		mean.Precision += float64(weight * row.Precision)
		mean.Recall += float64(weight * row.Recall)
		mean.F1 += float64(weight * row.F1)
		mean.Support += row.Support
	}
	total = max(total, 1)
	mean.Precision, mean.Recall, mean.F1 = mean.Precision/total, mean.Recall/total, mean.F1/total
	return mean
}

// AppendCoNLL appends what was compared, as conlleval reads it: a token, its label and its found tag.
func (r *Report) AppendCoNLL(b []byte) []byte {
	for _, c := range r.comparisons {
		b = corpus.AppendColumns(b, c.text, c.tokens, corpus.BIO(len(c.tokens), c.gold), corpus.BIO(len(c.tokens), c.found))
	}
	return b
}
