package coref

import (
	"hybridseg/ner/internal/entitytype"
	"hybridseg/segment/lexicon"
)

// mergeLastWords joins "Mail" to "Daily Mail": a word that is no well-known name by itself, to the
// one organisation in the window that ends with it.
func mergeLastWords(n *names) {
	const leastMentions, mostCommoner = 3, 3
	endings := antecedents{}
	for _, v := range n.several {
		endings.add(n.spelled(v.lastWord()), v)
	}
	for _, v := range n.all {
		if isWellKnown := v.Q() >= 0.2 && v.Frequency > 0; v.isMerged() || isWellKnown || v.Lists&lexicon.FirstName != 0 {
			continue
		}
		full := endings.dominant(v)
		if full != nil && n.kindOf(full) == entitytype.Organization && full.mentions >= leastMentions && v.mentions <= mostCommoner*full.mentions {
			v.becomeShortFor(full, full.commonestType())
		}
	}
}
