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
	Subtype    string   // refines Type where the model is fairly sure; often empty
	Aliases    []string // the keys of its other names, sorted
	Confidence float64
}

// A Result is what a window's posts say. Posts keep the indexes that Recognize was given.
type Result struct {
	Entities []Entity // sorted by key
	Rounds   int      // rounds of pseudo-feedback

	pipeline *Pipeline
	parts    []*part
	homes    []home // for each post
}

// find returns a post's part, and the index of its doc there.
func (r *Result) find(post int) (*part, int32) {
	home := r.homes[post]
	return r.parts[home.part], r.parts[home.part].docOf[home.index]
}

// Mentions returns a post's mentions in text order. The caller must not change them.
func (r *Result) Mentions(post int) []Mention {
	part, d := r.find(post)
	return part.mentionsOf(d)
}

// Segments returns a post's segments in text order. Punctuation, links and handles are in none.
func (r *Result) Segments(post int) []Span {
	part, d := r.find(post)
	if part.segmentStarts == nil {
		return nil
	}
	segments := part.segments[part.segmentStarts[d]:part.segmentStarts[d+1]]
	spans := make([]Span, len(segments))
	for i, s := range segments {
		spans[i] = Span{int(s[0]), int(s[1])}
	}
	return spans
}
