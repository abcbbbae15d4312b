package subtyping

import (
	"slices"
	"sort"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/coref"
	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
)

// A sampled mention has its post's wording beside it, by which samples are ordered.
type sampled struct {
	post       analysis.Stored
	wording    lexicon.Hash
	start, end int32
}

// sampleMentions returns each entity's mentions whose wordings have the lowest hashes, which are a
// fair sample in any order of posts. It is nil for an entity whose type has fewer than leastLabels.
func sampleMentions(r *coref.Resolution, most, leastLabels int) [][]sampled {
	samples := make([][]sampled, len(r.Entities))
	for i := range r.Entities {
		if len(subtype.Within(r.Entities[i].Type)) >= leastLabels {
			samples[i] = []sampled{}
		}
	}
	for _, part := range r.Parts {
		for text, occurrences := range part.Occurrences {
			for _, o := range occurrences {
				if sample := &samples[part.Referents[o.Name].Entity]; *sample != nil && !part.Repeats[text] {
					post := part.Texts[text].Stored
					*sample = withLowest(*sample, sampled{post, post.Wording(), o.Start, o.End}, most)
				}
			}
		}
	}
	return samples
}

func withLowest(sample []sampled, s sampled, most int) []sampled {
	if len(sample) == most && s.wording >= sample[most-1].wording {
		return sample
	}
	at := sort.Search(len(sample), func(i int) bool { return sample[i].wording > s.wording })
	return slices.Insert(sample[:min(len(sample), most-1)], at, s)
}
