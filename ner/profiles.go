package ner

import (
	"slices"
	"sort"

	"hybridseg/internal/slab"
	"hybridseg/internal/vec"
	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A sampled mention has its post's hashes beside it, to spare a visit.
type sampled struct {
	post       *Analysis
	wording    lexicon.Hash
	checksum   uint32
	start, end int32
}

// samples returns each entity's mentions whose wordings have the lowest hashes, which are a fair
// sample in any order of posts. It is nil for an entity whose type has fewer than leastLabels.
func (r *Result) samples(mentions, leastLabels int) [][]sampled {
	samples := r.emptySamples(mentions, leastLabels)
	for _, s := range r.shares {
		for d, t := range s.texts {
			for _, f := range s.foundIn(int32(d)) {
				entity := r.meaningOf(&s, f).entity
				sample := samples[entity]
				if s.repeats[d] || sample == nil || len(sample) == mentions && t.wording >= sample[mentions-1].wording {
					continue
				}
				at := sort.Search(len(sample), func(i int) bool { return sample[i].wording > t.wording })
				samples[entity] = slices.Insert(sample[:min(len(sample), mentions-1)], at, sampled{t.Analysis, t.wording, t.checksum, f.start, f.end})
			}
		}
	}
	return samples
}

func (r *Result) emptySamples(mentions, leastLabels int) [][]sampled {
	sizes, total := make([]int32, len(r.Entities)), 0
	for _, s := range r.shares {
		for _, f := range s.found {
			sizes[r.meaningOf(&s, f).entity]++
		}
	}
	for i := range r.Entities {
		if sizes[i] = min(sizes[i], int32(mentions)); len(subtype.Within(r.Entities[i].Type)) < leastLabels {
			sizes[i] = 0
		}
		total += int(sizes[i])
	}
	var room slab.Slab[sampled]
	room.Reset(total)
	samples := make([][]sampled, len(r.Entities))
	for i, size := range sizes {
		if size > 0 {
			samples[i] = room.Take(int(size))[:0]
		}
	}
	return samples
}

// A profiler makes one profile at a time.
type profiler struct {
	subtype.Profile
	unpacker unpacker
	post     details
	long     map[*Analysis]*details
}

// unpack keeps a long post, which may be a sample of thousands of entities. Any other lasts until the next call.
func (p *profiler) unpack(a *Analysis) *details {
	const longest = 4096 // stored bytes
	if len(a.stored) <= longest {
		p.unpacker.reset(0)
		p.unpacker.unpack(&p.post, a)
		return &p.post
	}
	if p.long == nil {
		p.long = map[*Analysis]*details{}
	}
	if p.long[a] == nil {
		p.long[a] = &details{}
		new(unpacker).unpack(p.long[a], a)
	}
	return p.long[a]
}

func (p *profiler) profile(e *Entity, sample []sampled) *subtype.Profile {
	p.Profile = subtype.Profile{Name: e.Name, Type: e.Type, Words: p.Words[:0], Context: p.Context[:0]}
	for _, key := range token.Keys(e.Key) {
		p.Words = append(p.Words, lexicon.HashWord(key))
	}
	for _, s := range sample {
		vec.PrefetchString(s.post.stored)
	}
	for _, s := range sample {
		p.Context = p.unpack(s.post).appendContext(p.Context, Span{int(s.start), int(s.end)})
	}
	return &p.Profile
}

func (d *details) appendContext(context []lexicon.Hash, name Span) []lexicon.Hash {
	start := sort.Search(len(d.units), func(i int) bool { return int(d.units[i].start) >= name.Start })
	length := sort.Search(len(d.units)-start, func(i int) bool { return int(d.units[start+i].start) >= name.End })
	for i := max(0, start-subtype.Reach); i < min(len(d.words), start+length+subtype.Reach); i++ {
		word := d.words[i].Hash
		if word != 0 && (i < start || i >= start+length) {
			context = append(context, word)
		}
		if u := d.units[i]; i == start-1 && u.kind == token.Punct {
			word = lexicon.HashWord(d.text[u.start:u.end])
		}
		if i == start-1 && word != 0 {
			context = append(context, subtype.Before(word))
		}
	}
	return context
}
