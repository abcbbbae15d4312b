package lang

import "maps"

// A Vocabulary holds the few words that the rules of recognition and coreference know, in lower
// case and with accents folded.
type Vocabulary struct {
	IndefiniteArticles []string                   // seldom come before a name
	DefiniteArticles   []string                   // may start a name, or be left off
	PlacePrepositions  []string                   // come before a town, and not before its team
	Connectives        []string                   // are left out of a name's initials
	AlwaysCapitalised  []string                   // have a capital, and are no names
	Titles             []string                   // come before a person's name
	LegalForms         []string                   // come after a firm's name
	FunctionWords      string                     // say nothing of what a post is about; with white space between
	IsFunctionWord     func(spelling string) bool // for those that are too many to list; may be nil
	Contractions       map[string]string          // of a name's last word, with the whole word
}

// Join returns the words of several languages together, but for their function words.
func Join(languages []*Language) *Vocabulary {
	all := &Vocabulary{Contractions: map[string]string{}}
	for _, language := range languages {
		v := &language.Vocabulary
		all.IndefiniteArticles = append(all.IndefiniteArticles, v.IndefiniteArticles...)
		all.DefiniteArticles = append(all.DefiniteArticles, v.DefiniteArticles...)
		all.PlacePrepositions = append(all.PlacePrepositions, v.PlacePrepositions...)
		all.Connectives = append(all.Connectives, v.Connectives...)
		all.AlwaysCapitalised = append(all.AlwaysCapitalised, v.AlwaysCapitalised...)
		all.Titles = append(all.Titles, v.Titles...)
		all.LegalForms = append(all.LegalForms, v.LegalForms...)
		maps.Copy(all.Contractions, v.Contractions)
	}
	return all
}
