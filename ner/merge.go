package ner

import (
	"slices"
	"strings"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// merge joins the variants that the window shows to be one thing. Case, accents, spacing and
// hashtags are already one name.
func (p *Pipeline) merge(all []*variant) {
	variants := slices.DeleteFunc(slices.Clone(all), func(v *variant) bool { return v.listed != nil || v.squashed == "" })
	bySpelling := make(map[string]*variant, len(variants))
	for _, v := range variants {
		bySpelling[v.squashed] = v
	}
	mergeRespellings(variants)
	mergeTypos(variants)
	p.mergePeople(variants, bySpelling)
	p.mergeAbbreviations(variants, bySpelling)
	p.mergeLastWords(variants, bySpelling)
}

// isKnown reports whether the lexicon has the name, which then is no slip for another.
func (v *variant) isKnown() bool {
	return v.Frequency > 0 || v.Lists&(lexicon.Typed|lexicon.Popular) != 0
}

// mergeRespellings joins possessives, and stretched spellings that the lexicon could not undo, to
// a commoner form. Here and below, variants is ordered commonest first.
func mergeRespellings(variants []*variant) {
	const shortest = 4 // "AA" is not "A"
	bySkeleton := make(map[string]*variant, len(variants))
	for _, v := range variants {
		stem, possessive := v.squashed, len(v.words) > 1 && v.words[len(v.words)-1] == "'s"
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

// mergeTypos joins an unknown name to a far commoner one that is a letter away. Two names are
// that close if dropping at most a letter from each makes them equal.
func mergeTypos(variants []*variant) {
	const (
		shortest, longest = 4, 40
		commoner          = 5 // times
	)
	byRemainder := map[string]*variant{}
	for _, v := range variants {
		name := v.squashed
		known := v.isKnown() && (v.Frequency > 0 || len(v.words) > 1) // the gazetteers list nearly any short string
		offered := v.mentions >= commoner && len(name) > shortest
		if v.parent != nil || len(name) < shortest || len(name) > longest || !offered && (known || len(byRemainder) == 0) ||
			strings.ContainsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }) { // "iPhone 6" is no typo of "iPhone 7"
			continue
		}
		for i := 1; i <= len(name) && v.parent == nil; i++ {
			remainder := name[:i] + name[min(i+1, len(name)):]
			switch common := byRemainder[remainder]; {
			case common == nil && offered:
				byRemainder[remainder] = v
			case common != nil && !known && (common.mentions >= commoner*v.mentions || isReordered(name, common.squashed)) && len(common.words) >= len(v.words) &&
				len(v.words[len(v.words)-1]) > 2: // nor "Xbox S" of "Xbox X"
				v.mergeInto(common)
			}
		}
	}
}

// isReordered reports whether two long words have the same letters, which is seldom by chance.
func isReordered(a, b string) bool {
	const shortest = 6
	return len(a) >= shortest && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}

// mergeLastWords joins "Mail" to "Daily Mail": a word that is no well-known name by itself, to the
// one organisation in the window that ends with it.
func (p *Pipeline) mergeLastWords(variants []*variant, bySpelling map[string]*variant) {
	const (
		leastMentions   = 3
		mostOutnumbered = 3
	)
	bearers := map[*variant][]*variant{}
	for _, v := range variants {
		if len(v.words) > 1 && v.written {
			if short := bySpelling[v.words[len(v.words)-1]]; short != nil {
				bearers[short] = append(bearers[short], v)
			}
		}
	}
	for _, v := range variants {
		if bearers[v] == nil || v.parent != nil || v.Q() >= 0.2 && v.Frequency > 0 || v.Lists&lexicon.FirstName != 0 {
			continue
		}
		full := soleBearer(bearers[v], v)
		if full != nil && p.kinds[full.kind()] == Organization && full.mentions >= leastMentions && v.mentions <= mostOutnumbered*full.mentions {
			v.becomeShortFor(full, full.kind())
		}
	}
}

// mergeAbbreviations joins "Man City" to "Manchester City", "NYC" to "New York City" and "The
// Who" to "Who", where the window has one such name and it is of the same type.
func (p *Pipeline) mergeAbbreviations(variants []*variant, bySpelling map[string]*variant) {
	const (
		clipped        = 3 // letters that a clipped word keeps at least
		longestClipped = 4
		mostRivals     = 16 // names with the same start worth comparing
	)
	start := func(v *variant) lexicon.Hash {
		return lexicon.HashWord(v.words[0][:min(clipped, len(v.words[0]))]).Then(lexicon.HashWords(v.words[1:]))
	}
	// Few names can be short forms, so only their groups are gathered.
	byStart, byInitials := map[lexicon.Hash][]*variant{}, map[string][]*variant{}
	for _, v := range variants {
		if len(v.words) > 1 && len(v.words[0]) <= longestClipped {
			byStart[start(v)] = nil
		} else if len(v.words) == 1 && v.capitals {
			byInitials[v.squashed] = nil
		}
	}
	for _, v := range variants {
		if len(v.words) > 1 && v.written {
			join(byStart, start(v), v)
			join(byInitials, initials(v.words), v)
		}
	}
	for _, v := range variants {
		var fuller []*variant
		switch {
		case v.parent != nil:
		case len(v.words) > 1 && v.words[0] == "the":
			if bare := bySpelling[strings.TrimPrefix(v.squashed, "the")]; bare != nil {
				fuller = append(fuller, bare)
			}
		case len(v.words) > 1 && p.kinds[v.kind()] == Organization && p.isLegalForm(v.words[len(v.words)-1]):
			if bare := bySpelling[joined(v.words[:len(v.words)-1])]; bare != nil && bare.kind() == v.kind() {
				v.unite(bare)
			}
		case len(v.words) > 1 && contractions[v.words[len(v.words)-1]] != "":
			last := len(v.words) - 1
			if full := bySpelling[joined(v.words[:last])+contractions[v.words[last]]]; full != nil {
				fuller = append(fuller, full)
			}
		case len(v.words) > 1 && p.kinds[v.kind()] != Person && len(byStart[start(v)]) <= mostRivals:
			for _, other := range byStart[start(v)] {
				if len(v.words[0]) <= longestClipped && len(other.words[0]) > len(v.words[0])+2 && strings.HasPrefix(other.words[0], v.words[0]) {
					fuller = append(fuller, other)
				}
			}
		case len(v.words) == 1 && v.capitals && (len(v.squashed) > 2 || p.kinds[v.kind()] == Location):
			fuller = byInitials[v.squashed]
			// A tagger takes any initials for an organisation's.
			if len(fuller) == 1 && p.kinds[fuller[0].root().kind()] == Person && v.mentions <= fuller[0].root().mentions {
				v.becomeShortFor(fuller[0], fuller[0].root().kind())
			}
		}
		if len(fuller) == 1 && fuller[0].root().kind() == v.kind() && v.mentions <= mostOutnumbered*fuller[0].root().mentions {
			v.mergeInto(fuller[0])
		}
	}
}

// join adds a variant to a group, if there is one.
func join[K comparable](groups map[K][]*variant, key K, v *variant) {
	if group, wanted := groups[key]; wanted {
		groups[key] = append(group, v)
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

// mostOutnumbered is how many times commoner a short form may be than the full name that takes it.
// Beyond that the full name is more likely a stray than what everyone means.
const mostOutnumbered = 25

func initials(words []string) string {
	var letters []byte
	for _, word := range words {
		if word != "" && word != "of" && word != "the" && word != "and" {
			letters = append(letters, word[0])
		}
	}
	return string(letters)
}
