package ner

import (
	"slices"
	"strings"

	"hybridseg/segment/lexicon"
)

// mergeLastWords joins "Mail" to "Daily Mail": a word that is no well-known name by itself, to the
// one organisation in the window that ends with it.
func (m merger) mergeLastWords() {
	const leastMentions, mostCommoner = 3, 3
	endings := bearers{}
	for _, v := range m.several {
		if v.written {
			endings.add(m.named(v.words[len(v.words)-1]), v)
		}
	}
	for _, v := range m.all {
		if !v.borne || v.parent != nil || v.Q() >= 0.2 && v.Frequency > 0 || v.Lists&lexicon.FirstName != 0 {
			continue
		}
		full := endings.sole(v)
		if full != nil && m.kinds[full.kind()] == Organization && full.mentions >= leastMentions && v.mentions <= mostCommoner*full.mentions {
			v.becomeShortFor(full, full.kind())
		}
	}
}

// mergeAbbreviations joins "Man City" to "Manchester City", "NYC" to "New York City" and "The
// Who" to "Who", where the window has one such name and it is of the same type.
func (m merger) mergeAbbreviations() {
	// Few names can be short forms, so only their groups are gathered.
	byStart, byInitials := groups{}, groups{}
	for _, v := range m.all {
		if v.mayBeClipped() {
			byStart[v.clippedHash()] = nil
		} else if len(v.words) == 1 && v.capitals {
			byInitials[v.hash] = nil
		}
	}
	for _, v := range m.several {
		if v.written {
			byStart.join(v.clippedHash(), v)
			byInitials.join(initialsHash(v.words), v)
		}
	}
	for _, v := range m.all {
		var full *variant
		switch {
		case v.parent != nil:
		case len(v.words) > 1:
			full = m.spelledOut(v, byStart)
		case v.capitals && len(byInitials[v.hash]) == 1 && (len(v.squashed) > 2 || m.kinds[v.kind()] == Location):
			full = byInitials[v.hash][0]
			// A tagger takes any initials for an organisation's.
			if root := full.root(); m.kinds[root.kind()] == Person && v.mentions <= root.mentions {
				v.becomeShortFor(full, root.kind())
			}
		}
		if full != nil && full.root().kind() == v.kind() && v.mentions <= mostOutnumbered*full.root().mentions {
			v.mergeInto(full)
		}
	}
}

// spelledOut returns the usual form of a name of several words, if the window has exactly one.
// It unites a firm with its bare name at once, since either may be the usual one.
func (m merger) spelledOut(v *variant, byStart groups) *variant {
	head, last := v.words[:len(v.words)-1], v.words[len(v.words)-1]
	switch kind := m.kinds[v.kind()]; {
	case v.words[0] == "the":
		return m.named(v.words[1:]...)
	case kind == Organization && m.isLegalForm(strings.ReplaceAll(last, ".", "")):
		if bare := m.named(head...); bare != nil && bare.kind() == v.kind() {
			v.unite(bare)
		}
	case contractions[last] != "":
		return m.named(append(slices.Clip(head), contractions[last])...)
	case kind != Person && v.mayBeClipped():
		return v.unclippedAmong(byStart[v.clippedHash()])
	}
	return nil
}

func (v *variant) mayBeClipped() bool {
	const longestClipped = 4
	return len(v.words) > 1 && len(v.words[0]) <= longestClipped
}

// clippedHash is the same for a name and for that name with its first word clipped.
func (v *variant) clippedHash() lexicon.Hash {
	const kept = 3 // letters, at least
	return lexicon.HashWord(v.words[0][:min(kept, len(v.words[0]))]).Then(lexicon.HashWords(v.words[1:]))
}

// unclippedAmong returns the one name whose first word v's is cut from, or nil.
func (v *variant) unclippedAmong(rivals []*variant) (full *variant) {
	const mostRivals = 16 // that are worth comparing
	if len(rivals) > mostRivals {
		return nil
	}
	for _, other := range rivals {
		if len(other.words[0]) > len(v.words[0])+2 && strings.HasPrefix(other.words[0], v.words[0]) {
			if full != nil {
				return nil
			}
			full = other
		}
	}
	return full
}

type groups map[lexicon.Hash][]*variant

// join adds a variant to a group, if there is one.
func (g groups) join(key lexicon.Hash, v *variant) {
	if group, wanted := g[key]; wanted {
		g[key] = append(group, v)
	}
}

// contractions are those that often end a name.
var contractions = map[string]string{
	"utd": "united", "intl": "international", "univ": "university", "uni": "university", "dept": "department", "assn": "association",
	"st": "street", "rd": "road", "ave": "avenue", "sq": "square", "hosp": "hospital", "ctr": "center",
}

var legalForms = []string{"inc", "corp", "co", "ltd", "llc", "plc", "gmbh"}

// isLegalForm reports whether a last word only says what kind of body an organisation is: a known
// one, or two capitals that the gazetteers mostly have in the names of firms and clubs.
func (p *Pipeline) isLegalForm(key string) bool {
	if len(key) != 2 {
		return slices.Contains(legalForms, key)
	}
	word := p.config.Lexicon.Word(lexicon.HashWord(key))
	inBodies := word.PartOf > 0 && 1<<(word.PartOf-1)&(lexicon.Team|lexicon.Company) != 0
	return inBodies && word.AllCapitals.Or(0) > 0.8 && word.PostFrequency.Probability() < 1e-4 || key == "co"
}

func initialsHash(words []string) lexicon.Hash {
	letters := make([]byte, 0, lexicon.MaxWords)
	for _, word := range words {
		if word != "" && word != "of" && word != "the" && word != "and" {
			letters = append(letters, word[0])
		}
	}
	return lexicon.HashWord(string(letters))
}
