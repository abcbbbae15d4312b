package ner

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
	Aliases    []string // the keys of its other names, sorted
	Confidence float64
}

// A Result is what a window's posts say. Posts keep the indexes that Recognize was given.
type Result struct {
	Entities []Entity // sorted by key
	Rounds   int      // rounds of pseudo-feedback

	mentions [][]Mention
}

// Mentions returns a post's mentions in text order. The caller must not change them.
func (r *Result) Mentions(post int) []Mention { return r.mentions[post] }

// Segments returns a post's segments in text order.
func (r *Result) Segments(post int) []Span {
	var spans []Span
	for _, m := range r.mentions[post] {
		spans = append(spans, m.Span)
	}
	return spans
}
