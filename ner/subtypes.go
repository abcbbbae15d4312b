package ner

import (
	_ "embed"
	"runtime"
	"sync"
	"sync/atomic"

	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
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
	samples, cores := r.samples(PooledMentions, 2), min(1+len(r.homes)/PartPosts, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for core := range cores {
		workers.Go(func() {
			var scratch profiler
			for i := core * len(samples) / cores; i < (core+1)*len(samples)/cores; i++ {
				if e := &r.Entities[i]; samples[i] != nil {
					e.Subtype = r.pipeline.subtypes.get(e, samples[i], func() subtype.Label {
						if p := scratch.profile(e, samples[i]); len(p.Words) > 0 {
							return typer.Label(r.pipeline.config.Lexicon, p)
						}
						return subtype.Other
					}).Subtype()
				}
			}
		})
	}
	workers.Wait()
	return r
}

// recentSubtypes holds labels by a hash of all that they were worked out from. Most of a window's
// entities have the same sample of mentions as in the window before.
type recentSubtypes [1 << 17]atomic.Uint64

func (r *recentSubtypes) get(e *Entity, sample []sampled, label func() subtype.Label) subtype.Label {
	const labelBits = 4
	h := lexicon.HashWord(e.Key).Then(lexicon.HashWord(e.Name)).Then(lexicon.HashWord(e.Type))
	for _, s := range sample {
		h = h.Then(s.wording + lexicon.Hash(s.checksum)).Then(lexicon.Hash(s.start)<<32 | lexicon.Hash(s.end))
	}
	slot, key := &r[uint64(h)%uint64(len(r))], uint64(h)>>labelBits
	held := slot.Load()
	if held>>labelBits != key {
		held = key<<labelBits | uint64(label())
		slot.Store(held)
	}
	return subtype.Label(held % (1 << labelBits))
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
	var scratch profiler
	for i, sample := range r.samples(mentions, 1) {
		if sample != nil {
			profiles[i] = *scratch.profile(&r.Entities[i], sample)
			scratch.Profile = subtype.Profile{} // its memory is the result's now
		}
	}
	return profiles
}
