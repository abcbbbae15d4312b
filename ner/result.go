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

	pipeline *Pipeline
	shares   []share
	homes    []home    // for each post, among shares
	meanings []meaning // for each variant
}

// newResult merges what was found in some groups.
func (p *Pipeline) newResult(groups []*Group) *Result {
	names, shares := p.newRoster(groups)
	r := &Result{Entities: names.entities(), pipeline: p, shares: shares}
	r.meanings = names.meanings()
	for _, s := range shares {
		r.Rounds = max(r.Rounds, s.rounds)
	}
	posts, parts := 0, int32(0)
	for _, g := range groups {
		posts += len(g.homes)
	}
	r.homes = make([]home, 0, posts)
	for _, g := range groups {
		for _, h := range g.homes {
			r.homes = append(r.homes, home{parts + h.part, h.index})
		}
		parts += int32(len(g.parts))
	}
	return r
}

// find returns a post's part, and the index of its doc there.
func (r *Result) find(post int) (*share, int32) {
	home := r.homes[post]
	return &r.shares[home.part], r.shares[home.part].docOf[home.index]
}

func (r *Result) meaningOf(s *share, f find) meaning { return r.meanings[s.variantOf[f.name]] }

// Mentions returns a post's mentions in text order.
func (r *Result) Mentions(post int) []Mention { return r.AppendMentions(nil, post) }

// AppendMentions appends them to a slice.
func (r *Result) AppendMentions(mentions []Mention, post int) []Mention {
	s, d := r.find(post)
	found := s.foundIn(d)
	mentions = slices.Grow(mentions, len(found))
	for _, f := range found {
		m := r.meaningOf(s, f)
		if m.retyped {
			f.kind = m.kind
		}
		mentions = append(mentions, Mention{Span{int(f.start), int(f.end)}, int(m.entity), r.pipeline.types[f.kind], float64(f.confidence)})
	}
	return mentions
}

// Segments returns a post's segments in text order. Punctuation, links and handles are in none.
func (r *Result) Segments(post int) []Span { return r.AppendSegments(nil, post) }

// AppendSegments appends them to a slice.
func (r *Result) AppendSegments(spans []Span, post int) []Span {
	part, d := r.find(post)
	if part.segmentStarts == nil {
		return spans
	}
	segments := part.segments[part.segmentStarts[d]:part.segmentStarts[d+1]]
	spans = slices.Grow(spans, len(segments))
	for _, s := range segments {
		spans = append(spans, Span{int(s[0]), int(s[1])})
	}
	return spans
}
