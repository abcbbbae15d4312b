package ner

import "slices"

// The types that the shipped model gives to names.
const (
	Person       = "person"
	Location     = "location"
	Organization = "organization"
	Product      = "product"
	Work         = "work"
	Other        = "other"
)

// A Span is a piece of a post's text, in bytes, end exclusive.
type Span struct{ Start, End int }

// A Mention is one place where a post names an entity.
type Mention struct {
	Span
	Entity     int // index into Result.Entities
	Type       string
	Confidence float64
}

// An Entity is one thing that a window names, with its variants merged.
type Entity struct {
	Key        string   // the folded form of its fullest name
	Name       string   // a spelling that people used
	Type       string   // the majority type of its mentions
	Subtype    string   // refines Type where the model is fairly sure; often empty
	Aliases    []string // the keys of its other names, sorted
	Confidence float64
}

// A Result is what a window's posts say. Posts keep the indexes that Recognize was given.
type Result struct {
	Entities []Entity // sorted by key
	Rounds   int      // rounds of pseudo-feedback

	window   *window
	mentions []Mention
}

// Mentions returns a post's mentions in text order. The caller must not change them.
func (r *Result) Mentions(post int) []Mention {
	d := r.window.docOf[post]
	return slices.Clip(r.mentions[r.window.starts[d]:r.window.starts[d+1]])
}

// Segments returns a post's segments in text order. Punctuation, links and handles are in none.
func (r *Result) Segments(post int) []Span {
	d := r.window.docOf[post]
	doc := r.window.docs[d]
	spans := make([]Span, 0, len(doc.units))
	for s := range r.window.split.Segments(int(d)) {
		spans = append(spans, doc.span(s.Start, s.Len))
	}
	for _, l := range doc.listings {
		spans = append(spans, doc.span(int(l.start), int(l.len)))
	}
	if len(doc.listings) > 0 {
		slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	}
	return spans
}

// sortFound orders the findings by doc and start. Most are in order already.
func (w *window) sortFound() {
	ends := make([]int32, len(w.docs)+1)
	for _, f := range w.found {
		ends[f.doc+1]++
	}
	for d := range w.docs {
		ends[d+1] += ends[d]
	}
	w.starts = slices.Clone(ends)
	sorted := make([]finding, len(w.found))
	for _, f := range w.found {
		sorted[ends[f.doc]] = f
		ends[f.doc]++
	}
	for d := range w.docs {
		slices.SortFunc(sorted[w.starts[d]:w.starts[d+1]], func(a, b finding) int { return int(a.start - b.start) })
	}
	w.found = sorted
}

func (w *window) result() *Result {
	w.sortFound()
	entities, variantOf := w.entities()
	r := &Result{
		Entities: entities, Rounds: w.split.Rounds,
		window: w, mentions: make([]Mention, len(w.found)),
	}
	for i, f := range w.found {
		span := w.docs[f.doc].span(int(f.start), int(f.len))
		v := variantOf[f.name]
		r.mentions[i] = Mention{span, v.entity, w.types[f.kind], float64(f.confidence)}
		if v.retyped && w.config.Recognizer != Tagger {
			r.mentions[i].Type = w.types[slices.Index(w.kinds, Person)]
		}
	}
	return r
}
