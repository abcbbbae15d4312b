package subtyping

import (
	"slices"
	"sort"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/coref"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A sampled mention has its post's wording beside it. Those with the lowest are a fair sample in any order of posts.
type sampled struct {
	*mention.Sample
	wording lexicon.Hash
}

func withLowest(sample []sampled, s sampled, most int) []sampled {
	if len(sample) == most && s.wording >= sample[most-1].wording {
		return sample
	}
	at := sort.Search(len(sample), func(i int) bool { return sample[i].wording > s.wording })
	return slices.Insert(sample[:min(len(sample), most-1)], at, s)
}

// Samples keeps the words around up to so many mentions of each of a summary's names, while its
// posts are still at hand. They are in the order of the texts.
func Samples(s *mention.Summary, most int, postOf func(text int32) *analysis.Post) []mention.Sample {
	counts, highest := make([]int32, len(s.Names)), map[int32][]sampled{}
	eachSpoken(s, func(_, _ int32, o mention.Occurrence) { counts[o.Name]++ })
	eachSpoken(s, func(text, _ int32, o mention.Occurrence) {
		if int(counts[o.Name]) > most {
			highest[o.Name] = withLowest(highest[o.Name], sampled{wording: s.Texts[text].Wording}, most)
		}
	})
	var samples []mention.Sample
	var words []lexicon.Hash
	var ends []int
	eachSpoken(s, func(text, at int32, o mention.Occurrence) {
		if int(counts[o.Name]) <= most || s.Texts[text].Wording <= highest[o.Name][most-1].wording {
			words = appendContext(words, postOf(text), o.Start, o.End)
			samples, ends = append(samples, mention.Sample{Text: text, Occurrence: at}), append(ends, len(words))
		}
	})
	samples, words = slices.Clone(samples), slices.Clone(words) // they last for a window, so leave no room to spare
	start := 0
	for i, end := range ends {
		samples[i].Context, start = words[start:end], end
	}
	return samples
}

func eachSpoken(s *mention.Summary, visit func(text, at int32, o mention.Occurrence)) {
	for text, occurrences := range s.Occurrences {
		for at := 0; at < len(occurrences) && !s.Texts[text].Silent; at++ {
			visit(int32(text), int32(at), occurrences[at])
		}
	}
}

// appendContext appends the words around the mention between two byte offsets.
func appendContext(context []lexicon.Hash, post *analysis.Post, from, to int32) []lexicon.Hash {
	start := sort.Search(len(post.Tokens), func(i int) bool { return post.Tokens[i].Start >= from })
	end := sort.Search(len(post.Tokens), func(i int) bool { return post.Tokens[i].Start >= to })
	for i := max(0, start-subtype.Reach); i < min(len(post.Words), end+subtype.Reach); i++ {
		word := post.Words[i].Hash
		if word != 0 && (i < start || i >= end) {
			context = append(context, word)
		}
		if i != start-1 {
			continue
		}
		if t := post.Tokens[i]; t.Kind == token.Punct {
			word = lexicon.HashWord(post.Text[t.Start:t.End])
		}
		if word != 0 {
			context = append(context, subtype.Before(word))
		}
	}
	return context
}

// pool gathers up to so many of the parts' samples for each entity. It gives nil to an entity whose
// type has fewer than leastLabels.
func pool(r *coref.Resolution, samplesOf func(part int) []mention.Sample, most, leastLabels int) [][]sampled {
	pools := make([][]sampled, len(r.Entities))
	for i := range r.Entities {
		if len(subtype.Within(r.Entities[i].Type)) >= leastLabels {
			pools[i] = []sampled{}
		}
	}
	for i, part := range r.Parts {
		samples := samplesOf(i)
		for at := range samples {
			s := &samples[at]
			if occurrences := part.Occurrences[s.Text]; len(occurrences) > 0 && !part.Repeats[s.Text] {
				if pool := &pools[part.Referents[occurrences[s.Occurrence].Name].Entity]; *pool != nil {
					*pool = withLowest(*pool, sampled{s, part.Texts[s.Text].Wording}, most)
				}
			}
		}
	}
	return pools
}

// profileOf makes an entity's profile, in the memory of an earlier one.
func profileOf(old subtype.Profile, e *coref.Entity, pool []sampled) subtype.Profile {
	p := subtype.Profile{Name: e.Name, Type: e.Type, Words: old.Words[:0], Context: old.Context[:0]}
	for _, key := range token.Keys(e.Key) {
		p.Words = append(p.Words, lexicon.HashWord(key))
	}
	for _, s := range pool {
		p.Context = append(p.Context, s.Context...)
	}
	return p
}
