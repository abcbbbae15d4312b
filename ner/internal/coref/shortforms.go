package coref

import (
	"slices"
	"strings"

	"hybridseg/ner/internal/entitytype"
	"hybridseg/segment/lexicon"
)

// mergeShortForms joins "Man City" to "Manchester City", "NYC" to "New York City" and "The Who" to
// "Who", where the window has one such name and it is of the same type.
func mergeShortForms(n *names) {
	byClipped, byInitials := map[lexicon.Hash][]*variant{}, antecedents{}
	for _, v := range n.several {
		clipped := v.clippedHash()
		byClipped[clipped] = append(byClipped[clipped], v)
		byInitials.add(n.byHash[initialsHash(v.Words, n.Vocabulary().Connectives)], v)
	}
	for _, v := range n.all {
		var full *variant
		switch {
		case v.isMerged():
		case len(v.Words) > 1:
			full = usualForm(n, v, byClipped)
		case v.Capitals && len(byInitials[v]) == 1 && (len(v.Letters) > 2 || n.kindOf(v) == entitytype.Location):
			full = byInitials[v][0]
			// A tagger takes any initials for an organisation's.
			if root := full.root(); n.kindOf(root) == entitytype.Person && v.mentions <= root.mentions {
				v.becomeShortFor(full, root.commonestType())
			}
		}
		if full != nil && full.root().commonestType() == v.commonestType() {
			v.mergeInto(full)
		}
	}
}

// usualForm returns the usual form of a name of several words, if the window has exactly one. It
// unites a firm with its bare name at once, since either may be the usual one.
func usualForm(n *names, v *variant, byClipped map[lexicon.Hash][]*variant) *variant {
	const longestClipped = 4 // letters
	head, contracted := v.Words[:len(v.Words)-1], n.Vocabulary().Contractions[v.lastWord()]
	switch kind := n.kindOf(v); {
	case slices.Contains(n.Vocabulary().DefiniteArticles, v.Words[0]):
		return n.spelled(v.Words[1:]...)
	case kind == entitytype.Organization && n.IsLegalForm(strings.ReplaceAll(v.lastWord(), ".", "")):
		if bare := n.spelled(head...); bare != nil && bare.commonestType() == v.commonestType() {
			v.unite(bare)
		}
	case contracted != "":
		return n.spelled(append(slices.Clip(head), contracted)...)
	case kind != entitytype.Person && len(v.Words[0]) <= longestClipped:
		return v.unclippedAmong(byClipped[v.clippedHash()])
	}
	return nil
}

// clippedHash is the same for a name and for that name with its first word clipped.
func (v *variant) clippedHash() lexicon.Hash {
	const kept = 3 // letters, at least
	return lexicon.HashWord(v.Words[0][:min(kept, len(v.Words[0]))]).Then(lexicon.HashWords(v.Words[1:]))
}

// unclippedAmong returns the one name whose first word v's is cut from, or nil.
func (v *variant) unclippedAmong(rivals []*variant) (full *variant) {
	const mostRivals = 16 // that are worth comparing
	if len(rivals) > mostRivals {
		return nil
	}
	for _, other := range rivals {
		if len(other.Words[0]) > len(v.Words[0])+2 && strings.HasPrefix(other.Words[0], v.Words[0]) {
			if full != nil {
				return nil
			}
			full = other
		}
	}
	return full
}

func initialsHash(words, connectives []string) lexicon.Hash {
	letters := make([]byte, 0, lexicon.MaxWords)
	for _, word := range words {
		if word != "" && !slices.Contains(connectives, word) {
			letters = append(letters, word[0])
		}
	}
	return lexicon.HashWord(string(letters))
}
