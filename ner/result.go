package ner

import (
	"slices"

	"hybridseg/ner/internal/coref"
	"hybridseg/ner/subtype"
	"hybridseg/ner/value"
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
	Name       string   // its linked thing's, or else a spelling that people used
	Type       string   // its linked thing's, or else the majority type of its mentions
	Subtype    string   // refines Type where the model is fairly sure; often empty
	Aliases    []string // the keys of its other names, sorted
	Confidence float64

	Listed bool   // it is one of Config.Names
	ID     string // the user's own, from Config.Names; often empty
	// The English Wikipedia title, its QID and a few words about it. Each is empty unless it is
	// known, and all are unless the link is fairly sure.
	Wikipedia, Wikidata, Description string
}

// A Result is what a window's posts say. Posts keep the indexes that Recognize was given.
type Result struct {
	Entities []Entity // sorted by key
	Rounds   int      // rounds of pseudo-feedback

	pipeline   *Pipeline
	parts      []*part
	homes      []home // for each post, among parts
	resolution *coref.Resolution
}

func newResult(p *Pipeline, groups []*Group) *Result {
	posts := 0
	for _, g := range groups {
		posts += g.Len()
	}
	r := &Result{pipeline: p, homes: make([]home, 0, posts)}
	for _, g := range groups {
		for post := range int32(g.Len() - len(g.homes)) {
			r.homes = append(r.homes, home{int32(len(r.parts)), post})
		}
		for _, h := range g.homes {
			r.homes = append(r.homes, home{int32(len(r.parts)) + h.part, h.index})
		}
		r.parts = append(r.parts, g.parts...)
	}
	return r
}

func (r *Result) setEntities(labels []subtype.Label) {
	r.Entities = make([]Entity, len(labels))
	for i, e := range r.resolution.Entities {
		r.Entities[i] = Entity{
			Key: e.Key, Name: e.Name, Type: e.Type, Subtype: labels[i].Subtype(), Aliases: e.Aliases, Confidence: e.Confidence, Listed: e.Listed,
			ID: r.pipeline.listedIDs[e.Key], Wikipedia: e.Thing.Title, Wikidata: e.Thing.Wikidata(), Description: e.Thing.Description,
		}
	}
}

// locate returns the index of a post's part, and of its text there.
func (r *Result) locate(post int) (part, text int32) {
	home := r.homes[post]
	return home.part, r.parts[home.part].textOf[home.index]
}

// Mentions returns a post's mentions in text order.
func (r *Result) Mentions(post int) []Mention { return r.AppendMentions(nil, post) }

// AppendMentions appends them to a slice.
func (r *Result) AppendMentions(mentions []Mention, post int) []Mention {
	at, text := r.locate(post)
	part, types := &r.resolution.Parts[at], r.pipeline.knowledge.Types.Names
	for _, o := range part.Occurrences[text] {
		referent := part.Referents[o.Name]
		if referent.Retyped && !r.pipeline.recognizer.PostsAlone {
			o.Type = referent.Type
		}
		mentions = append(mentions, Mention{Span{int(o.Start), int(o.End)}, int(referent.Entity), types[o.Type], float64(o.Confidence)})
	}
	return mentions
}

// A Use is a mention as counting needs it.
type Use struct {
	Entity int32 // index into Result.Entities
	Alias  int32 // index into its Aliases, or -1 for its key and for a spelling too rare to be one
}

// AppendUses appends one for each of a post's mentions.
func (r *Result) AppendUses(uses []Use, post int) []Use {
	at, text := r.locate(post)
	part := &r.resolution.Parts[at]
	for _, o := range part.Occurrences[text] {
		use := Use{part.Referents[o.Name].Entity, -1}
		if entity := &r.Entities[use.Entity]; len(entity.Aliases) > 0 {
			if key := part.Names[o.Name].Spellings[o.Spelling].Key; key != entity.Key {
				use.Alias = int32(slices.Index(entity.Aliases, key))
			}
		}
		uses = append(uses, use)
	}
	return uses
}

// Subtype returns the subtype of a mention's entity, unless the mention has another type.
func (r *Result) Subtype(m Mention) string {
	if entity := &r.Entities[m.Entity]; entity.Type == m.Type {
		return entity.Subtype
	}
	return ""
}

// Segments returns a post's segments in text order. Punctuation, links and handles are in none.
func (r *Result) Segments(post int) []Span { return r.AppendSegments(nil, post) }

// AppendSegments appends them to a slice.
func (r *Result) AppendSegments(spans []Span, post int) []Span {
	part, text := r.locate(post)
	if segments := r.parts[part].segments; segments != nil {
		for _, s := range segments[text] {
			spans = append(spans, Span(s))
		}
	}
	return spans
}

// Values returns a post's dates, amounts and the like in text order, less those that overlap a name.
// A group from Judge has none, since it keeps no post: see ValuesIn.
func (r *Result) Values(post int) []value.Value {
	part, text := r.locate(post)
	if texts := r.parts[part].texts; texts != nil {
		return r.ValuesIn(post, &Analysis{texts[text].Stored})
	}
	return nil
}

// ValuesIn is Values for a post whose analysis the caller has.
func (r *Result) ValuesIn(post int, a *Analysis) []value.Value {
	part, text := r.locate(post)
	names := r.parts[part].summary.Occurrences[text]
	var values []value.Value
	for _, v := range a.stored.Values() {
		for len(names) > 0 && int(names[0].End) <= v.Start {
			names = names[1:]
		}
		if len(names) == 0 || int(names[0].Start) >= v.End {
			values = append(values, v)
		}
	}
	return values
}
