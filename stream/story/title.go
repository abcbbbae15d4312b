package story

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	titleParts, titleLetters = 3, 60
	// A longer phrase stands for one of its words if it has this share of the word's voices.
	standsFor = 0.25
	// To be in the title, a second name or phrase needs a merit of this share of the first's unusual
	// voices. The first phrase says what happened to the name, and needs less.
	secondPart, secondPhrase, firstPhrase = 0.25, 0.3, 0.05
	leastMerit                            = 3 // of any part but the first
	leastAuthors                          = 3 // of a member, in the story
	// titleHabit favours the parts of the last title, so that it changes only for a better one.
	titleHabit = 1.5
)

// chooseTitle picks the parts of a group's title from the terms that no other title has, and adds them to those.
func (g *group) chooseTitle(lastTitle string, titling map[*Term]bool) {
	terms := slices.DeleteFunc(slices.Concat(g.terms, g.guests), func(t *term) bool { return titling[t.Term] || len(t.inStory) == 0 })
	for _, t := range terms {
		share := t.share
		if t.isName() { // its posts outside the core tell the story too, if less surely
			share = (share + float64(len(t.inStory))/float64(len(t.Posts))) / 2
		}
		t.merit = (t.Voices - t.Expected) * share * cmp.Or(t.Clarity, 1)
		if strings.Contains(strings.ToLower(", "+lastTitle+", "), strings.ToLower(", "+t.Name+", ")) {
			t.merit *= titleHabit
		}
	}
	poolForms(terms)
	g.distinct = distinctTerms(terms)
	g.parts = titleOf(g.distinct)
	for _, t := range g.parts {
		titling[t.Term] = true
	}
}

// poolForms gives the commonest form of a word the merit of the others, as "flood" and "floods" share theirs.
func poolForms(terms []*term) {
	words := slices.DeleteFunc(slices.Clone(terms), func(t *term) bool { return t.Kind != Phrase || strings.Contains(t.Key, " ") })
	slices.SortStableFunc(words, byMerit)
	words = words[:min(len(words), 2*MaxMembers)]
	for i, t := range words {
		if at := slices.IndexFunc(words[:i], t.repeats); at >= 0 {
			words[at].merit += t.merit
		}
	}
}

func byMerit(a, b *term) int { return cmp.Compare(b.merit, a.merit) }

// leastScore returns what a group needs to be told, in scores that a name needs to lead. More is asked
// of a title that hardly says what happened: names alone, or one plain word.
func (g *group) leastScore() float64 {
	switch first := g.parts[0]; {
	case g.parts[len(g.parts)-1].isName():
		return 2
	case len(g.parts) == 1 && first.Kind == Phrase && first.Clarity <= 1:
		return 1.5 * phraseFactor
	}
	return 0
}

// describe returns a group's title and members. Those in the title come first, in its order.
func (g *group) describe(titling map[*Term]bool, crowd func([]int32) Crowd) (title string, members []Member) {
	parts, others := g.parts, slices.DeleteFunc(g.distinct, func(t *term) bool { return titling[t.Term] || t.isGuest })
	for i, t := range slices.Concat(parts, others) {
		if len(members) == MaxMembers {
			break
		}
		member := t.Member
		if member.Authors = crowd(t.inStory).Authors; i < len(parts) || member.Authors >= leastAuthors {
			members = append(members, member)
		}
	}
	if members[0].Kind == Phrase {
		first, size := utf8.DecodeRuneInString(members[0].Name)
		members[0].Name = string(unicode.ToTitle(first)) + members[0].Name[size:]
	}
	names := make([]string, len(parts))
	for i := range parts {
		names[i] = members[i].Name
	}
	return strings.Join(names, ", "), members
}

// distinctTerms returns the terms from the most telling down, less the words of longer ones.
func distinctTerms(terms []*term) []*term {
	sorted := terms
	if terms[0].isName() { // it stays first
		sorted = terms[1:]
	}
	slices.SortStableFunc(sorted, byMerit)
	terms = terms[:min(len(terms), 4*MaxMembers)]
	var distinct []*term
	for _, t := range terms {
		for _, longer := range terms {
			if !t.isName() && len(longer.Key) > len(t.Key) && longer.Voices >= standsFor*t.Voices && hasWords(longer.Key, t.Key) {
				t = longer
			}
		}
		if !slices.ContainsFunc(distinct, func(other *term) bool { return other.Term == t.Term }) {
			distinct = append(distinct, t)
		}
	}
	return distinct
}

func hasWords(key, words string) bool { return strings.Contains(" "+key+" ", " "+words+" ") }

// titleOf says who, and then what: a name or two, and a phrase. A story with no name may have two phrases.
func titleOf(terms []*term) []*term {
	lead := terms[0]
	parts, letters := []*term{lead}, utf8.RuneCountInString(lead.Name)
	add := func(least float64, wanted func(*term) bool) {
		for _, t := range terms {
			length := letters + len(", ") + utf8.RuneCountInString(t.Name)
			if wanted(t) && len(parts) < titleParts && length <= titleLetters && t.merit >= max(leastMerit, least*(lead.Voices-lead.Expected)) && !slices.ContainsFunc(parts, t.repeats) {
				parts, letters = append(parts, t), length
				return
			}
		}
	}
	isPhrase := func(t *term) bool { return t.Kind == Phrase }
	if lead.isName() {
		add(firstPhrase, isPhrase)
	}
	add(secondPart, (*term).isName)
	if !lead.isName() {
		add(secondPhrase, func(t *term) bool { return isPhrase(t) && cmp.Or(t.Clarity, 1) >= 1 })
	}
	if len(parts) == 1 {
		add(secondPart/2, func(t *term) bool { return t.Kind != lead.Kind })
	}
	slices.SortStableFunc(parts, func(a, b *term) int { return titleOrder[a.Kind] - titleOrder[b.Kind] })
	return parts
}

var titleOrder = map[string]int{Entity: 0, Hashtag: 1, Phrase: 2}

// repeats reports whether two terms share a word, or forms of one, as "goal" and "goals" are.
func (t *term) repeats(other *term) bool {
	const stem = 4 // bytes
	stemOf := func(word string) string { return word[:max(stem, len(word)-2)] }
	for word := range strings.FieldsSeq(t.Key) {
		for theirs := range strings.FieldsSeq(other.Key) {
			if word == theirs || min(len(word), len(theirs)) >= stem && (strings.Contains(word, stemOf(theirs)) || strings.Contains(theirs, stemOf(word))) {
				return true
			}
		}
	}
	return false
}

// lettersOf makes "hat trick" and "hattrick" the same.
func lettersOf(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) {
			return -1
		}
		return r
	}, key)
}
