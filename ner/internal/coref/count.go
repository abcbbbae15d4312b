package coref

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"hybridseg/internal/intern"
	"hybridseg/internal/slab"
	"hybridseg/ner/internal/mention"
)

const (
	repeatWeight    = 1.0 / 64 // what a mention in a repeat counts for
	confidenceSteps = 1 << 16  // coarse enough for sums to be exact, and so the same in any order
)

type variants struct {
	all    []*variant
	byHash intern.Map[*variant]
}

// gatherVariants gives each name of each summary its variant, which has the fullest of their forms
// and all their spellings.
func gatherVariants(summaries []*mention.Summary, types int) (found variants, variantOf [][]*variant) {
	most := 0
	for _, s := range summaries {
		most = max(most, len(s.Names))
	}
	found.byHash = intern.NewMap[*variant](2 * most)
	var variantRoom slab.Slab[variant]
	var typeRoom slab.Slab[float64]
	variantRoom.Reset(most)
	typeRoom.Reset(most * types)
	for _, s := range summaries {
		own := make([]*variant, len(s.Names))
		for i := range s.Names {
			name := &s.Names[i]
			if own[i] = found.byHash.Get(uint64(name.Hash)); own[i] != nil {
				own[i].absorb(name)
				continue
			}
			own[i] = &variantRoom.Take(1)[0]
			own[i].FoundName, own[i].types = *name, typeRoom.Take(types)
			own[i].Spellings = slices.Clip(name.Spellings)
			found.all = append(found.all, own[i])
			found.byHash.Add(uint64(name.Hash), own[i])
		}
		variantOf = append(variantOf, own)
	}
	for _, v := range found.all {
		if v.inSeveralParts {
			v.Spellings = addUp(v.Spellings)
		}
	}
	return found, variantOf
}

// absorb adds what another part knows of the same name. It changes no summary: other windows share them.
func (v *variant) absorb(name *mention.FoundName) {
	if name.Fuller(&v.Form) {
		v.Form, v.Words, v.Letters = name.Form, name.Words, name.Letters
	}
	v.Capitals, v.inSeveralParts = v.Capitals || name.Capitals, true
	v.Spellings = append(v.Spellings, name.Spellings...)
}

// addUp makes one spelling of those with the same text and key.
func addUp(spellings []mention.Spelling) []mention.Spelling {
	slices.SortFunc(spellings, func(a, b mention.Spelling) int {
		if a.Text != b.Text {
			return strings.Compare(a.Text, b.Text)
		}
		return strings.Compare(a.Key, b.Key)
	})
	sums := spellings[:1]
	for _, s := range spellings[1:] {
		if last := &sums[len(sums)-1]; last.Text == s.Text && last.Key == s.Key {
			last.Count, last.Quality = last.Count+s.Count, max(last.Quality, s.Quality)
		} else {
			sums = append(sums, s)
		}
	}
	return sums
}

// countMentions adds each summary's mentions to their variants. A wording counts in full only once.
func countMentions(summaries []*mention.Summary, variantOf [][]*variant) []Part {
	texts := 0
	for _, s := range summaries[:max(0, len(summaries)-1)] {
		texts += len(s.Texts)
	}
	parts, heard := make([]Part, len(summaries)), intern.NewMap[bool](texts)
	for i, s := range summaries {
		parts[i] = Part{Summary: s, Repeats: make([]bool, len(s.Texts))}
		for text, occurrences := range s.Occurrences {
			if len(occurrences) == 0 {
				continue
			}
			t, weight := &s.Texts[text], 1.0
			if t.Silent || i > 0 && heard.Get(uint64(t.Wording)) {
				parts[i].Repeats[text], weight = true, repeatWeight
			} else if i < len(summaries)-1 { // within a summary, a wording has one speaker already
				heard.Add(uint64(t.Wording), true)
			}
			for _, o := range occurrences {
				v := variantOf[i][o.Name]
				v.mentions += weight
				v.confidence += float64(weight * math.Round(float64(o.Confidence)*confidenceSteps))
				v.types[o.Type] += weight
				if t.Language != "" {
					v.hearIn(t.Language, weight)
				}
			}
		}
	}
	return parts
}

func sortCommonestFirst(all []*variant) {
	slices.SortFunc(all, func(a, b *variant) int {
		if a.mentions != b.mentions {
			return cmp.Compare(b.mentions, a.mentions)
		}
		return cmp.Compare(a.Hash, b.Hash)
	})
}
