package coref

import (
	"strings"

	"hybridseg/segment/token"
)

// mergeRespellings joins possessives, and stretched spellings that the lexicon could not undo, to
// a commoner form.
func mergeRespellings(n *names) {
	const shortest = 4 // "AA" is not "A"
	bySkeleton := make(map[string]*variant, len(n.all))
	for _, v := range n.all {
		stem, possessive := v.Letters, len(v.Words) > 1 && v.lastWord() == "'s"
		if possessive {
			stem = strings.TrimSuffix(stem, "s")
		}
		skeleton := token.Shorten(stem, 1)
		if common := bySkeleton[skeleton]; common == nil {
			bySkeleton[skeleton] = v
		} else if possessive || !v.isKnown() && len(skeleton) >= shortest {
			v.mergeInto(common)
		}
	}
}
