package ner

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"hybridseg/internal/intern"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A firsts table holds the first variant that was offered under each hash.
type firsts struct {
	numbers  intern.Table
	variants []*variant
}

func (f *firsts) find(h lexicon.Hash) *variant {
	if id, found := f.numbers.Find(uint64(h)); found {
		return f.variants[id]
	}
	return nil
}

func (f *firsts) add(h lexicon.Hash, v *variant) {
	f.numbers.Add(uint64(h))
	f.variants = append(f.variants, v)
}

// mergeRespellings joins possessives, and stretched spellings that the lexicon could not undo, to
// a commoner form.
func (m merger) mergeRespellings() {
	const shortest = 4 // "AA" is not "A"
	bySkeleton := firsts{intern.New(len(m.all)), make([]*variant, 0, len(m.all))}
	for _, v := range m.all {
		stem, possessive := v.squashed, len(v.words) > 1 && v.words[len(v.words)-1] == "'s"
		if possessive {
			stem = strings.TrimSuffix(stem, "s")
		}
		skeleton := token.Shorten(stem, 1)
		h := lexicon.HashWord(skeleton)
		if common := bySkeleton.find(h); common == nil {
			bySkeleton.add(h, v)
		} else if possessive || !v.isKnown() && len(skeleton) >= shortest {
			v.mergeInto(common)
		}
	}
}

const shortestTypo, longestTypo = 4, 40 // letters

// mergeTypos joins an unknown name to a far commoner one that is a letter away. Two names are
// that close if dropping at most a letter from each makes them equal.
func (m merger) mergeTypos() {
	const commoner = 5 // times
	byRemainder := firsts{numbers: intern.New(len(m.all))}
	for _, v := range m.all {
		name := v.squashed
		known := v.isKnown() && (v.Frequency > 0 || len(v.words) > 1) // the gazetteers list nearly any short string
		offered := v.mentions >= commoner && len(name) > shortestTypo
		if v.parent != nil || len(name) < shortestTypo || len(name) > longestTypo || !offered && (known || byRemainder.variants == nil) ||
			strings.ContainsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }) { // "iPhone 6" is no typo of "iPhone 7"
			continue
		}
		for remainder := range remainders(name) {
			switch common := byRemainder.find(remainder); {
			case v.parent != nil:
			case common == nil && offered:
				byRemainder.add(remainder, v)
			case common != nil && !known && (common.mentions >= commoner*v.mentions || isReordered(name, common.squashed)) && len(common.words) >= len(v.words) &&
				len(v.words[len(v.words)-1]) > 2: // nor "Xbox S" of "Xbox X"
				v.mergeInto(common)
			}
		}
	}
}

// remainders yields the hash of a name without each letter but the first, and then of all of it.
// A hash is a sum of letters weighted by their places, so each follows from the last.
func remainders(name string) iter.Seq[lexicon.Hash] {
	return func(yield func(lexicon.Hash) bool) {
		h := lexicon.Hash(name[0]) * placeWeights[0]
		for i := 2; i < len(name); i++ {
			h += lexicon.Hash(name[i]) * placeWeights[i-1]
		}
		for dropped := 1; yield(h) && dropped < len(name); dropped++ {
			if h += lexicon.Hash(name[dropped]) * placeWeights[dropped]; dropped+1 < len(name) {
				h -= lexicon.Hash(name[dropped+1]) * placeWeights[dropped]
			}
		}
	}
}

var placeWeights = func() (weights [longestTypo]lexicon.Hash) {
	for i := range weights {
		weights[i] = lexicon.HashWord(strconv.Itoa(i))
	}
	return weights
}()

// isReordered reports whether two long words have the same letters, which is seldom by chance.
func isReordered(a, b string) bool {
	const shortest = 6
	return len(a) >= shortest && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
