package coref

import (
	"slices"
	"strings"

	"hybridseg/ner/internal/entitytype"
)

// mergeFormalities joins names of one type that differ by an article, a legal form or a contraction.
func mergeFormalities(n *names) {
	for _, v := range n.several {
		if v.isMerged() {
			continue
		}
		var plain *variant
		head, contracted := v.Words[:len(v.Words)-1], n.Vocabulary().Contractions[v.lastWord()]
		isLegal := n.kindOf(v) == entitytype.Organization && n.IsLegalForm(strings.ReplaceAll(v.lastWord(), ".", ""))
		switch {
		case slices.Contains(n.Vocabulary().DefiniteArticles, v.Words[0]):
			plain = n.spelled(v.Words[1:]...)
		case isLegal:
			plain = n.spelled(head...)
		case contracted != "":
			plain = n.spelled(append(slices.Clip(head), contracted)...)
		}
		switch {
		case plain == nil || plain.root().commonestType() != v.commonestType() || v.isOtherThan(plain):
		case isLegal: // either may be the usual name
			v.unite(plain)
		default:
			v.mergeInto(plain)
		}
	}
}
