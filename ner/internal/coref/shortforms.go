package coref

import (
	"slices"

	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/link"
	"hybridseg/segment/lexicon"
)

// A shortening is a way to cut a name. Its numbers say how many mentions of the short form one
// mention of the full name can account for.
type shortening struct {
	alone     float64 // with no other evidence
	inCompany float64 // more, if the two are used with the very same names
	anyType   bool    // the tagger cannot tell what the short form is
	apart     bool    // a post with both names shows that they are two things
}

var (
	surname      = &shortening{alone: 25, inCompany: 100}
	firstName    = &shortening{alone: 5, inCompany: 40}
	initials     = &shortening{alone: 3, inCompany: 50, anyType: true}   // "NYC"
	twoInitials  = &shortening{alone: 1, inCompany: 5}                   // "NZ"
	clippedStart = &shortening{alone: 25, inCompany: 25, apart: true}    // "Man City"
	lastWords    = &shortening{alone: 1, inCompany: 10, apart: true}     // "Villa" for "Aston Villa"
	firstWords   = &shortening{inCompany: 25, apart: true}               // "West Ham" for "West Ham United"
	nickname     = &shortening{inCompany: 4, anyType: true, apart: true} // "Orlo"
)

// A tie says that a name may be short for another.
type tie struct {
	full *variant
	how  *shortening
}

// mergeShortForms joins each name to the fuller one that accounts for it best, if that accounts for
// it better than a stranger would, and far better than any other does.
func mergeShortForms(n *names) {
	ties := map[*variant][]tie{}
	for _, full := range n.all {
		n.shorten(full, func(short *variant, how *shortening) {
			if short != nil && !short.isMerged() && short != full.root() {
				ties[short] = append(ties[short], tie{full, how})
			}
		})
	}
	// Longer names go first, so that "Van Quill" is no rival of "Dara Van Quill" for "Quill". Single
	// words get a second turn, when a full name has the mentions and the company of its surname.
	for _, several := range []bool{true, false, false} {
		var chosen [][2]*variant // and merged at the end, so that one does not sway the next
		for _, short := range n.all {
			if len(short.Words) > 1 == several && !short.isMerged() {
				if full := n.bestTie(short, ties[short]); full != nil {
					chosen = append(chosen, [2]*variant{short, full})
				}
			}
		}
		for _, pair := range chosen {
			pair[0].becomeShortFor(pair[1], pair[1].root().commonestType())
		}
		n.company.refresh()
	}
}

// shorten offers each name of the window that is a short form of v.
func (n *names) shorten(v *variant, offer func(*variant, *shortening)) {
	const leastNicknamed, shortestCut, longestClipped = 5, 3, 4
	words, kind := v.Words, n.kindOf(v.root())
	if stem := v.lastWord(); v.own >= leastNicknamed && (len(words) == 1 || kind == entitytype.Person) {
		for end := shortestCut; end < len(stem)-1; end++ {
			offer(n.spelled(stem[:end]), nickname)
		}
	}
	if len(words) == 1 || !v.Written {
		return
	}
	n.offerInitials(v, kind, offer)
	for cut := 1; cut < len(words); cut++ {
		switch kind {
		case entitytype.Person:
			offer(n.spelled(words[cut:]...), surname)
		case entitytype.Location: // "Korea" is not "North Korea"
			offer(n.spelled(words[:cut]...), firstWords)
		default:
			offer(n.spelled(words[cut:]...), lastWords)
			offer(n.spelled(words[:cut]...), firstWords)
		}
	}
	if kind == entitytype.Person {
		offer(n.spelled(words[0]), firstName)
		return
	}
	clipped := append(make([]string, 0, lexicon.MaxWords), words...)
	for end := shortestCut; end <= longestClipped && end+2 < len(words[0]); end++ {
		clipped[0] = words[0][:end]
		offer(n.spelled(clipped...), clippedStart)
	}
}

func (n *names) offerInitials(v *variant, kind string, offer func(*variant, *shortening)) {
	letters := make([]byte, 0, 2*lexicon.MaxWords)
	for _, word := range v.Words {
		if word != "" && word != "&" && !slices.Contains(n.Vocabulary().Connectives, word) {
			letters = append(letters, word[0])
		}
	}
	if short := n.spelled(string(letters)); short != nil && short.Capitals && len(letters) > 2 {
		offer(short, initials)
	} else if short != nil && short.Capitals && len(letters) == 2 {
		offer(short, twoInitials)
	}
	if kind == entitytype.Organization && len(letters) > 1 {
		offer(n.spelled(string(letters), "fc"), initials)
	}
}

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
	if full == short || full.isOtherThan(short) && len(short.Words) > 1 {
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
	if short.link != nil && (full.link == nil || full.link.Thing != short.link.Thing) {
		ownMeaning = (short.chance * short.chance) * (short.chance * short.chance) * max(0, 1-float64(4*short.priorOf(full.link)))
		if short.link.thing.Kind == link.Concept || short.link.thing.Kind == link.Ambiguous {
			ownMeaning /= 4
		}
	}
	return float64(short.mentions*(1+float64(ofOwnMeaning*ownMeaning))) + float64(ofUsual*n.usualMentions(short))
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
