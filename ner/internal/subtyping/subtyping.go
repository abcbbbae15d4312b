// Package subtyping pools a sample of each entity's mentions into a profile, and has a
// subtype.Typer label it.
package subtyping

import (
	"runtime"
	"sync"

	"hybridseg/internal/memo"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/coref"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
)

// PooledMentions bounds the cost of an entity's subtype. More mentions seldom change it.
const PooledMentions = 12

// A Labeller gives entities their subtypes. It is safe for concurrent use.
type Labeller struct {
	Typer   func() (*subtype.Typer, error)
	Lexicon *lexicon.Lexicon
	recent  memo.Table
}

// Labels returns one for each entity. That of an entity whose type has no subtypes refines nothing.
func (l *Labeller) Labels(r *coref.Resolution) []subtype.Label {
	const perCore = 10_000 // entities that are worth another core
	labels := make([]subtype.Label, len(r.Entities))
	typer, err := l.Typer()
	if err != nil {
		return labels // the pipeline must run while the typer's file is rebuilt in a new format
	}
	samples := pool(r, func(part int) []mention.Sample { return r.Parts[part].Samples }, PooledMentions, 2)
	cores := min(1+len(samples)/perCore, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for core := range cores {
		workers.Go(func() {
			var p subtype.Profile
			for i := core * len(samples) / cores; i < (core+1)*len(samples)/cores; i++ {
				if e := &r.Entities[i]; samples[i] != nil {
					labels[i] = subtype.Label(l.recent.Get(digestOf(e, samples[i]), func() uint8 {
						if p = profileOf(p, e, samples[i]); len(p.Words) > 0 {
							return uint8(typer.Label(l.Lexicon, &p))
						}
						return uint8(subtype.Other)
					}))
				}
			}
		})
	}
	workers.Wait()
	return labels
}

// digestOf stands for all that a label depends on.
func digestOf(e *coref.Entity, sample []sampled) uint64 {
	h := lexicon.HashWord(e.Key).Then(lexicon.HashWord(e.Name)).Then(lexicon.HashWord(e.Type))
	for _, s := range sample {
		for _, word := range s.Context {
			h = h.Then(word)
		}
	}
	return uint64(h)
}

// Profiles pools up to so many mentions of each entity, from each part's texts. That of a user's type is empty.
func Profiles(r *coref.Resolution, texts [][]mention.Text, mentions int) []subtype.Profile {
	var decoder analysis.Decoder
	var post analysis.Post
	samplesOf := func(part int) []mention.Sample {
		return Samples(r.Parts[part].Summary, mentions, func(text int32) *analysis.Post {
			decoder.Reset(0)
			decoder.Decode(&post, texts[part][text].Stored)
			return &post
		})
	}
	profiles := make([]subtype.Profile, len(r.Entities))
	for i, sample := range pool(r, samplesOf, mentions, 1) {
		if sample != nil {
			profiles[i] = profileOf(subtype.Profile{}, &r.Entities[i], sample)
		}
	}
	return profiles
}
