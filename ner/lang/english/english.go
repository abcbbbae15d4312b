// Package english describes English, which is also the language of a post that gives no sign.
package english

import (
	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
)

// Language is English.
var Language = &lang.Language{
	Tag:     "en",
	Matches: func(post *lang.Post) bool { return LabelAllows(post) && CouldBe(post) },
	Vocabulary: lang.Vocabulary{
		IndefiniteArticles: []string{"a", "an"},
		DefiniteArticles:   []string{"the"},
		PlacePrepositions:  []string{"in", "at", "to", "from", "of"},
		Connectives:        []string{"of", "the", "and"},
		AlwaysCapitalised:  []string{"i"},
		FunctionWords:      functionWords,
		Titles: []string{
			"mr", "mrs", "ms", "miss", "dr", "sir", "prof", "sen", "gov", "rep", "gen", "pres", "president", "senator", "governor", "pm", "lord",
			"cpl", "sgt", "lt", "capt", "col", "rev", "mayor", "chancellor", "secretary", "minister", "congressman", "congresswoman",
		},
		LegalForms: []string{"inc", "corp", "co", "ltd", "llc", "plc", "gmbh"},
		Contractions: map[string]string{
			"utd": "united", "intl": "international", "univ": "university", "uni": "university", "dept": "department", "assn": "association",
			"st": "street", "rd": "road", "ave": "avenue", "sq": "square", "hosp": "hospital", "ctr": "center",
		},
	},
}

// LabelAllows reports whether a post's label names English or no language.
func LabelAllows(post *lang.Post) bool {
	return len(post.Labels) == 0 || post.Labelled("en", "english")
}

// CouldBe reports whether a post's words are at least as likely to be English as not.
func CouldBe(post *lang.Post) bool { return post.MostlyLatin() && odds(post) >= 0 }

// CannotBe reports whether a post has no word with English odds in its favour, and one that English
// posts never have. Names such as Madrid lean to other languages too, but less.
func CannotBe(post *lang.Post) (foreign bool) {
	for _, w := range post.English() {
		if lang.IsWord(w.Kind) && w.English > 0 {
			return false
		}
		foreign = foreign || lang.IsWord(w.Kind) && w.English <= otherScriptOdds
	}
	return foreign
}

// Log odds that a post is English, in quarters of a bit, as the lexicon gives them for its words.
const (
	unknownWordOdds = -8
	otherScriptOdds = -24
)

func odds(post *lang.Post) (sum int) {
	for _, w := range post.English() {
		switch {
		case !lang.IsWord(w.Kind):
		case !lang.IsLatin(w.Initial):
			sum += otherScriptOdds
		case w.English != 0:
			sum += int(w.English)
		case w.Case == feature.Lower && w.Frequency == 0 && w.Lists == 0:
			sum += unknownWordOdds
		}
	}
	return sum
}
