package ner

import (
	"slices"

	"hybridseg/ner/internal/coref"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/internal/subtyping"
	"hybridseg/ner/link"
	"hybridseg/ner/subtype"
)

// A Candidate is a segment that the hybrid recogniser judges, as training a judge needs to see it.
type Candidate struct {
	Post int
	Span
	Type     string
	Evidence []float32
}

// Candidates returns the segments of a window that would be judged. It needs no judge.
func (p *Pipeline) Candidates(posts []*Analysis) []Candidate {
	group := NewGroup(posts)
	var candidates []Candidate
	for number, part := range group.parts {
		w := p.segment(part, nil)
		postOf := map[*mention.Post]int{}
		for post, home := range group.homes {
			if int(home.part) == number {
				postOf[&w.Posts[part.textOf[home.index]]] = post
			}
		}
		for m, evidence := range mention.Cases(w) {
			candidates = append(candidates, Candidate{postOf[m.Post], Span(m.Post.Span(m.Run)), w.Types.Names[m.Type], evidence[:]})
		}
		p.release(w)
	}
	return candidates
}

// PooledMentions is how many of an entity's mentions decide its subtype.
const PooledMentions = subtyping.PooledMentions

// Profiles pools up to so many mentions of each of Entities, as training a typer needs. The profile
// of a name without words, or of a user's type, has no Words.
func (r *Result) Profiles(mentions int) []subtype.Profile {
	texts := make([][]mention.Text, len(r.parts))
	for i, part := range r.parts {
		texts[i] = part.texts
	}
	return subtyping.Profiles(r.resolution, texts, mentions)
}

// LinkFeatures returns those of the Evidence of LinkOptions.
func LinkFeatures() []link.Feature { return slices.Clone(coref.Features[:]) }

// LinkOptions returns, for each mention of each post, the senses that its link was chosen from. A
// mention has none if it took the link of a fuller name.
func (r *Result) LinkOptions() [][][]link.Option {
	summaries := make([]*mention.Summary, len(r.parts))
	for i, part := range r.parts {
		summaries[i] = part.summary
	}
	ofNames, all := coref.Options(summaries, r.pipeline.knowledge), make([][][]link.Option, len(r.homes))
	for post := range all {
		part, text := r.locate(post)
		for _, o := range summaries[part].Occurrences[text] {
			all[post] = append(all[post], ofNames[part][o.Name])
		}
	}
	return all
}
