package coref

import (
	"slices"
	"strings"

	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/link"
	"hybridseg/segment/lexicon"
)

// bestTie returns the full name that short stands for, or nil.
func (n *names) bestTie(short *variant, ties []tie) (best *variant) {
	const dominance, mostTies = 0.8, 32
	if len(ties) == 0 {
		return nil
	}
	ties = ties[:min(len(ties), mostTies)] // those of the commonest names
	var room [mostTies]float64
	accounts := room[:len(ties)] // of each entity, at its first tie
	for _, t := range ties {
		first := slices.IndexFunc(ties, func(other tie) bool { return other.full.root() == t.full.root() })
		accounts[first] = max(accounts[first], n.accountedFor(short, t))
	}
	var total, most float64
	for i, account := range accounts {
		if total += account; account > most {
			best, most = ties[i].full.root(), account
		}
	}
	if best == nil || most < dominance*total || most < n.ofStrangers(short, best) {
		return nil
	}
	return best
}

// accountedFor returns how many mentions of a short form a full name can account for.
func (n *names) accountedFor(short *variant, t tie) float64 {
	const ofKnownSurname, ofUnknown, mostOverlap = 8, 5, 0.2
	full, alone, inCompany := t.full.root(), t.how.alone, t.how.inCompany
	if full == short || full.isOtherThan(short) && len(short.Words) > 1 && t.how != mainTitle {
		return 0
	}
	likeness, overlap := n.company.likeness(short, full), n.company.overlap(short, full)
	if t.how.apart && overlap > mostOverlap+1/min(short.mentions, full.mentions) { // one such post may be chance
		return 0
	} else if !t.how.apart {
		likeness = max(likeness, overlap)
	}
	if t.how == surname && full.isKnownPerson() {
		alone, inCompany = ofKnownSurname*alone, ofKnownSurname*inCompany
	}
	isEveryday := n.usualMentions(short) > short.mentions/5
	if t.how == firstName && (isEveryday || full.isKnownPerson()) || t.how == surname && isEveryday && short.Lists&lexicon.FirstName != 0 {
		alone = 0 // many people are called so
	}
	alone /= 1 + n.company.estrangement(short, full, likeness)
	reach := n.fit(short, t, likeness) * (alone + float64(inCompany*likeness*likeness))
	if !full.isKnownPerson() {
		reach = min(reach, ofUnknown*full.mentions) // one post may have made it up
	}
	return reach * full.mentions
}

// fit returns how far the types of a short form's mentions suit the full name. The tagger takes a word
// that it has never seen for anything, so company counts too. But a town is not its club.
func (n *names) fit(short *variant, t tie, likeness float64) float64 {
	const ofUnknownSurname, ofUnknownWord = 0.25, 0.5
	s, fit := t.how, short.types[t.full.root().commonestType()]/short.mentions
	if !short.isKnown() && short.link == nil && n.kindOf(t.full.root()) == entitytype.Organization {
		fit = max(fit, float64(ofUnknownWord*(1-n.shareOf(short, entitytype.Location))))
	}
	switch {
	case s.anyType:
		return 1
	case s == firstWords:
		return fit * fit
	case s == surname && !short.isSure():
		return max(fit, likeness, ofUnknownSurname)
	}
	return max(fit, likeness)
}

// ofStrangers returns how many mentions a full name must account for, to outweigh the others who may
// be meant: whoever makes the word common in any window, and what the short form means by itself.
func (n *names) ofStrangers(short, full *variant) float64 {
	const ofOwnMeaning, ofUsual = 60, 5
	var ownMeaning float64
	if short.link != nil && (full.link == nil || full.link.Thing != short.link.Thing && !isSequel(full.link.thing, short.link.thing)) {
		ownMeaning = (short.chance * short.chance) * (short.chance * short.chance) * max(0, 1-float64(4*short.priorOf(full.link)))
		if short.link.thing.Kind == link.Concept || short.link.thing.Kind == link.Ambiguous {
			ownMeaning /= 4
		} else if short.link.Sources&(link.Title|link.BareTitle) == 0 { // only the famous own a part of their name
			ownMeaning *= min(1, max(0.1, 2*(float64(popularityOf(short.link))-1)))
		}
	}
	return float64(short.mentions*(1+float64(ofOwnMeaning*ownMeaning))) + float64(ofUsual*n.usualMentions(short))
}

// isSequel reports whether a work has another's name and then a subtitle.
func isSequel(work, first link.Thing) bool {
	name, _ := first.Split()
	return work.Kind == link.Work && strings.HasPrefix(work.Title, name+": ")
}

// usualMentions returns how often a name of one word would be in as many posts on any day.
func (n *names) usualMentions(v *variant) float64 {
	const wordsInPost = 15
	if len(v.Words) > 1 {
		return 0
	}
	word := n.Lexicon.Word(lexicon.HashWord(v.Words[0]))
	return word.PostFrequency.Probability() * word.PostCapitalised.Or(1) * wordsInPost * n.texts
}
