package coref

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"hybridseg/internal/intern"
	"hybridseg/segment/lexicon"
)

const (
	shortestTypo, longestTypo = 4, 40 // letters
	timesCommoner             = 5     // a name is than its typo
	longName                  = 13    // letters; two such names are seldom a letter apart by chance
	leastMisspelled           = 3     // mentions
)

// mergeTypos joins a name to a commoner one that is a letter away. Two names are that close if
// dropping at most a letter from each makes them equal.
func mergeTypos(n *names) {
	byRemainder := intern.NewMap[*variant](4 * len(n.all))
	for _, v := range n.all {
		if v.isMerged() || !isPlainSpelling(v.Letters) {
			continue
		}
		mayHaveTypos := v.mentions >= leastMisspelled && len(v.Letters) > shortestTypo || len(v.Letters) >= longName
		for remainder := range remainders(v.Letters) {
			if common := byRemainder.Get(uint64(remainder)); common == nil && mayHaveTypos {
				byRemainder.Add(uint64(remainder), v)
			} else if common != nil && common != v && n.isTypo(v, common) {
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

// isTypo takes a commoner name that is a letter away. A rare name that nobody knows needs no more
// evidence. Any other must be long or far rarer, and be used in the same company but not in the same posts.
func (n *names) isTypo(v, common *variant) bool {
	const shortestByCompany, leastLikeness, mostOverlap = 7, 0.45, 0.1
	if len(common.Words) < len(v.Words) || len(v.lastWord()) <= 2 || v.isOtherThan(common) { // "Xbox S" is no typo of "Xbox X"
		return false
	}
	isUnknown := !v.isKnown() || v.Frequency == 0 && len(v.Words) == 1 // the gazetteers list nearly any short string
	if isUnknown && (len(v.Letters) >= longName && !n.mayBeRelatives(v, common) || common.mentions >= timesCommoner*v.mentions || isReordered(v.Letters, common.Letters)) {
		return true
	}
	isSlight := len(v.Letters) >= shortestByCompany || common.mentions >= timesCommoner*v.mentions
	return isSlight && v.commonestType() == common.commonestType() && !v.isSure() &&
		n.company.likeness(v, common) >= leastLikeness && n.company.overlap(v, common) <= mostOverlap
}

// mayBeRelatives reports whether two names start with different first names, as "Maria" and "Mario" are.
func (n *names) mayBeRelatives(a, b *variant) bool {
	isFirstName := func(v *variant) bool {
		return n.Lexicon.Word(lexicon.HashWord(v.Words[0])).Lists&lexicon.FirstName != 0
	}
	return a.Words[0] != b.Words[0] && isFirstName(a) && isFirstName(b)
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
