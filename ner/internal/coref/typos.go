package coref

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"hybridseg/segment/lexicon"
)

const (
	shortestTypo, longestTypo = 4, 40 // letters
	timesCommoner             = 5     // a name is than its typo
)

// mergeTypos joins an unknown name to a far commoner one that is a letter away. Two names are that
// close if dropping at most a letter from each makes them equal.
func mergeTypos(n *names) {
	byRemainder := map[lexicon.Hash]*variant{}
	for _, v := range n.all {
		mayBeTypo := !v.isKnown() || v.Frequency == 0 && len(v.Words) == 1 // the gazetteers list nearly any short string
		mayHaveTypos := v.mentions >= timesCommoner && len(v.Letters) > shortestTypo
		if v.isMerged() || !mayHaveTypos && !mayBeTypo || !isPlainSpelling(v.Letters) {
			continue
		}
		for remainder := range remainders(v.Letters) {
			if common := byRemainder[remainder]; common == nil && mayHaveTypos {
				byRemainder[remainder] = v
			} else if common != nil && common != v && mayBeTypo && v.isTypoOf(common) {
				v.mergeInto(common)
				break
			}
		}
	}
}

// isPlainSpelling leaves out digits, since "iPhone 6" is no typo of "iPhone 7".
func isPlainSpelling(letters string) bool {
	return shortestTypo <= len(letters) && len(letters) <= longestTypo &&
		!strings.ContainsFunc(letters, func(r rune) bool { return r < 'a' || r > 'z' })
}

// isTypoOf takes a commoner name that is a letter away.
func (v *variant) isTypoOf(common *variant) bool {
	return (common.mentions >= timesCommoner*v.mentions || isReordered(v.Letters, common.Letters)) &&
		len(common.Words) >= len(v.Words) && len(v.lastWord()) > 2 // "Xbox S" is no typo of "Xbox X"
}

// isReordered reports whether two long words have the same letters, which is seldom by chance.
func isReordered(a, b string) bool {
	const shortest = 6
	return len(a) >= shortest && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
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
