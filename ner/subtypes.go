package ner

import (
	_ "embed"
	"runtime"
	"slices"
	"sort"
	"sync"

	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

//go:embed shipped/subtypes.bin
var shippedSubtypes []byte

var openShippedTyper = sync.OnceValues(func() (*subtype.Typer, error) { return subtype.Open(shippedSubtypes) })

// PooledMentions bounds the cost of an entity's subtype. More mentions seldom change it.
const PooledMentions = 12

// withSubtypes refines the entities whose type has subtypes.
func (r *Result) withSubtypes() *Result {
	typer, err := openShippedTyper()
	if err != nil {
		return r // the pipeline must run while the file is rebuilt in a new format
	}
	samples, shares := r.samples(PooledMentions, 2), min(len(r.parts), runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for share := range shares {
		workers.Go(func() {
			for i := share * len(samples) / shares; i < (share+1)*len(samples)/shares; i++ {
				if profile := r.profile(i, samples[i]); profile.Words != nil {
					r.Entities[i].Subtype = typer.Label(r.pipeline.config.Lexicon, &profile).Subtype()
				}
			}
		})
	}
	workers.Wait()
	return r
}

// Subtype returns the subtype of a mention's entity, unless the mention has another type.
func (r *Result) Subtype(m Mention) string {
	if entity := &r.Entities[m.Entity]; entity.Type == m.Type {
		return entity.Subtype
	}
	return ""
}

// Profiles pools up to so many mentions of each of Entities, as training a typer needs. The profile
// of a name without words, or of a user's type, has no Words.
func (r *Result) Profiles(mentions int) []subtype.Profile {
	profiles := make([]subtype.Profile, len(r.Entities))
	for i, sample := range r.samples(mentions, 1) {
		profiles[i] = r.profile(i, sample)
	}
	return profiles
}

type sampled struct {
	wording lexicon.Hash
	post    *Analysis
	span    Span
}

// samples returns each entity's mentions whose wordings have the lowest hashes, which are a fair
// sample in any order of posts. It is nil for an entity whose type has fewer than leastLabels.
func (r *Result) samples(mentions, leastLabels int) [][]sampled {
	samples := make([][]sampled, len(r.Entities))
	for i := range r.Entities {
		if len(subtype.Within(r.Entities[i].Type)) >= leastLabels {
			samples[i] = []sampled{}
		}
	}
	for _, part := range r.parts {
		for d, doc := range part.docs {
			for _, m := range part.mentionsOf(int32(d)) {
				sample := samples[m.Entity]
				if doc.silent || sample == nil || len(sample) == mentions && doc.wording >= sample[mentions-1].wording {
					continue
				}
				at := sort.Search(len(sample), func(i int) bool { return sample[i].wording > doc.wording })
				samples[m.Entity] = slices.Insert(sample[:min(len(sample), mentions-1)], at, sampled{doc.wording, doc.Analysis, m.Span})
			}
		}
	}
	return samples
}

func (r *Result) profile(entity int, sample []sampled) subtype.Profile {
	if sample == nil {
		return subtype.Profile{}
	}
	e := &r.Entities[entity]
	p := subtype.Profile{Name: e.Name, Type: e.Type, Context: make([]lexicon.Hash, 0, len(sample)*(2*subtype.Reach+1))}
	for _, key := range token.Keys(e.Key) {
		p.Words = append(p.Words, lexicon.HashWord(key))
	}
	for _, s := range sample {
		p.Context = r.pipeline.unpacked(s.post).appendContext(p.Context, s.span)
	}
	return p
}

func (a *Analysis) appendContext(context []lexicon.Hash, name Span) []lexicon.Hash {
	start := sort.Search(len(a.units), func(i int) bool { return int(a.units[i].start) >= name.Start })
	length := sort.Search(len(a.units)-start, func(i int) bool { return int(a.units[start+i].start) >= name.End })
	for i := max(0, start-subtype.Reach); i < min(len(a.words), start+length+subtype.Reach); i++ {
		word := a.words[i].Hash
		if word != 0 && (i < start || i >= start+length) {
			context = append(context, word)
		}
		if u := a.units[i]; i == start-1 && u.kind == token.Punct {
			word = lexicon.HashWord(a.text[u.start:u.end])
		}
		if i == start-1 && word != 0 {
			context = append(context, subtype.Before(word))
		}
	}
	return context
}
