package coref

import (
	"slices"
	"strings"

	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/namekey"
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
	initials     = &shortening{alone: 3, inCompany: 50, anyType: true}              // "NYC"
	twoInitials  = &shortening{alone: 1, inCompany: 5}                              // "NZ"
	clippedStart = &shortening{alone: 25, inCompany: 25, apart: true}               // "Man City"
	lastWords    = &shortening{alone: 1, inCompany: 10, apart: true}                // "Villa" for "Aston Villa"
	firstWords   = &shortening{inCompany: 25, apart: true}                          // "West Ham" for "West Ham United"
	titleStart   = &shortening{inCompany: 10, anyType: true, apart: true}           // "Twelve Years"
	mainTitle    = &shortening{alone: 1, inCompany: 15, anyType: true, apart: true} // "Mad Max" for "Mad Max: Fury Road"
	nickname     = &shortening{inCompany: 4, anyType: true, apart: true}            // "Orlo"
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
	n.offerMainTitle(v, offer)
	if len(words) == 1 || !v.Written {
		return
	}
	n.offerInitials(v, kind, offer)
	for cut := 1; cut < len(words); cut++ {
		switch {
		case kind == entitytype.Work && cut > 1:
			offer(n.spelled(words[cut:]...), lastWords)
			offer(n.spelled(words[:cut]...), titleStart)
		case kind == entitytype.Person:
			offer(n.spelled(words[cut:]...), surname)
		case kind == entitytype.Location: // "Korea" is not "North Korea"
			offer(n.spelled(words[:cut]...), firstWords)
		default:
			offer(n.spelled(words[cut:]...), lastWords)
			offer(n.spelled(words[:cut]...), firstWords)
		}
	}
	if kind == entitytype.Person {
		if v.parent == nil || v.parent != n.spelled(words[1:]...) { // else its first word only dresses it
			offer(n.spelled(words[0]), firstName)
		}
		return
	}
	clipped := append(make([]string, 0, lexicon.MaxWords), words...)
	for end := shortestCut; end <= longestClipped && end+2 < len(words[0]); end++ {
		clipped[0] = words[0][:end]
		offer(n.spelled(clipped...), clippedStart)
	}
}

// offerInitials offers those of all a name's words, and those that leave out its small words.
func (n *names) offerInitials(v *variant, kind string, offer func(*variant, *shortening)) {
	all, large := make([]byte, 0, 2*lexicon.MaxWords), make([]byte, 0, 2*lexicon.MaxWords)
	for _, word := range v.Words {
		if word == "" || word == "&" {
			continue
		}
		if all = append(all, word[0]); !slices.Contains(n.Vocabulary().Connectives, word) {
			large = append(large, word[0])
		}
	}
	for _, letters := range [][]byte{large, all} {
		switch short := n.spelled(string(letters)); {
		case short == nil:
		case len(letters) > 2 && (short.Capitals || short.Capitalised.Or(1) > 0.9): // and so no plain word
			offer(short, initials)
		case len(letters) == 2 && short.Capitals:
			offer(short, twoInitials)
		}
	}
	if kind == entitytype.Organization && len(large) > 1 {
		offer(n.spelled(string(large), "fc"), initials)
	}
}

// offerMainTitle offers what comes before a work's subtitle.
func (n *names) offerMainTitle(v *variant, offer func(*variant, *shortening)) {
	const leastMentions = 5
	if !v.isLinked() || v.link.thing.Kind != link.Work || v.root().mentions < leastMentions {
		return
	}
	if main, _, found := strings.Cut(v.link.thing.Title, ": "); found {
		offer(n.spelled(namekey.Of(main)), mainTitle)
	}
}
