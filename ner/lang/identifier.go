package lang

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner/tagger"
)

// Unknown is the Identifier's label for all the languages that it does not tell apart.
const Unknown = "und"

// An Identifier tells apart languages in Latin letters, by a post's words and their letters.
type Identifier struct{ *tagger.Model }

// How far a label is believed, in nats.
const (
	labelLead   = 5
	englishLead = 3 // in a post with no label
)

// Identify returns one of the model's labels.
func (id Identifier) Identify(p *Post) string {
	var room [mostLetters + mostLetters/2]tagger.Feature
	features, namesOnly := AppendLetterFeatures(room[:0], p)
	scores, codes := make(tagger.Scores, id.Width()), id.Labels()
	id.Add(scores, features)
	best, bestScore := "", 0
	for i, code := range codes {
		score := int(scores[i])
		if namesOnly {
			score /= 3
		}
		switch {
		case len(p.Labels) == 0 && code == "en":
			score += englishLead * tagger.StepsPerNat
		case p.Labelled(code), code == Unknown && len(p.Labels) > 0 && !slices.Contains(codes, p.Labels[0]):
			score += labelLead * tagger.StepsPerNat
		}
		if best == "" || score > bestScore {
			best, bestScore = code, score
		}
	}
	return best
}

const mostLetters = 120 // that are read of a post

// AppendLetterFeatures appends a post's first words, and each run of three letters in them. Words with a
// capital may be names from any language, and are read only for want of others. It reports if they
// were few enough to be nothing but names.
func AppendLetterFeatures(features []tagger.Feature, p *Post) (_ []tagger.Feature, namesOnly bool) {
	const enoughWords, longestName = 3, 4
	plain, all := 0, 0
	for _, capitals := range [...]bool{false, true} {
		for _, t := range p.Text.Tokens {
			word := t.In(p.Text.Text)
			if initial := p.initial(t); p.tells(t) && IsLatin(initial) && unicode.IsLower(initial) != capitals && len(features)+len(word) < mostLetters {
				features, all = appendWord(features, word), all+1
			}
		}
		if !capitals {
			if plain = all; plain >= enoughWords {
				break
			}
		}
	}
	return features, plain == 0 && all <= longestName
}

func appendWord(features []tagger.Feature, word string) []tagger.Feature {
	const letterBits, threeLetters = 16, 1<<48 - 1
	feature := func(h uint64) tagger.Feature { return tagger.Feature(h*0x9e3779b97f4a7c15>>32 | 1) }
	last, whole := uint64(' '), uint64(1)
	for i, r := range word {
		if r >= utf8.RuneSelf || r < 'a' {
			r = unicode.ToLower(r)
		}
		last, whole = (last<<letterBits|uint64(uint16(r)))&threeLetters, (whole^uint64(r))*0x100000001b3
		if i > 0 {
			features = append(features, feature(last))
		}
	}
	return append(features, feature((last<<letterBits|' ')&threeLetters), feature(whole^whole>>29))
}
