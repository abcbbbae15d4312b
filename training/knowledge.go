package training

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"hybridseg/ner/link"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A subject is a title of the data folder's knowledge base, which is noisy and mostly obscure.
type subject struct {
	link.Thing
	popularity float64
	recentRank float64 // among the most read of 2024, or 0
	inlinks    float64
	topic      string // under which Wikipedia lists it as vital, if it does
	onTheWeb   bool   // it was linked to in 2011, so it was an article then, and no redirect
	aliases    []link.Alias
	sameAs     *subject
}

const wellKnown = 40 // a popularity that one title in eight has

var (
	kindsByName = map[string]link.Kind{
		"person": link.Person, "place": link.Place, "organisation": link.Organization, "product": link.Product,
		"work": link.Work, "event": link.Event, "concept": link.Concept, "ambiguous": link.Ambiguous,
	}
	sourcesByLetter = map[rune]link.Sources{
		'w': link.Anchor, 'r': link.Redirect, 'd': link.Curated, 'f': link.Curated, 'n': link.Curated, 'g': link.Guessed,
		't': link.Title, 'b': link.BareTitle,
	}
	cutClause   = regexp.MustCompile(` (produced|directed|written|created|developed)( and)?$`) // the data's descriptions may end so
	casesByName = map[string]link.Case{"upper": link.Upper, "lower": link.Lower}
)

// CompileKnowledge returns the shipped knowledge base.
func CompileKnowledge(data string, lex *lexicon.Lexicon) ([]byte, error) {
	subjects, err := readSubjects(data)
	if err != nil {
		return nil, err
	}
	foldRedirects(subjects)
	dropStrayTitles(subjects, lex)
	addCountryNames(subjects)
	var builder link.Builder
	for _, s := range subjects {
		var kept []link.Alias
		for _, a := range s.aliases {
			if !s.isWorthKeeping() {
				builder.LeaveOut(a)
			} else if s.goesBy(a) {
				kept = append(kept, a)
			}
		}
		if kept != nil {
			s.Kind = s.listedKind(lex)
			builder.Add(s.Thing, s.popularity, kept)
		}
	}
	return builder.Bytes()
}

func readSubjects(data string) ([]*subject, error) {
	f, byTitle := &folder{path: data}, map[string]*subject{}
	var all []*subject
	f.rows("kb/entities.tsv.gz", 10, func(row []string) {
		if row[3] == "popularity" {
			return
		}
		qid, _ := strconv.ParseUint(strings.TrimPrefix(row[1], "Q"), 10, 32) // most have none
		s := &subject{
			Thing:      link.Thing{Title: row[0], QID: uint32(qid), Kind: kindsByName[row[2]], Description: link.Shorten(cutClause.ReplaceAllString(row[4], ""))},
			popularity: f.number(row[3]), recentRank: f.number(row[6]), inlinks: f.number(row[9]), onTheWeb: f.number(row[8]) > 0,
		}
		all, byTitle[s.Title] = append(all, s), s
	})

	f.rows("lexical/wikipedia/vital_articles.tsv.gz", 3, func(row []string) {
		if s := byTitle[row[0]]; s != nil {
			s.topic, _, _ = strings.Cut(row[2], "/")
		}
	})

	// Priors are shares within one spelling. Spellings that fold together are weighed by their use.
	uses := map[string]float64{}
	f.rows("kb/aliases.tsv.gz", 6, func(row []string) {
		s := byTitle[row[1]]
		if s == nil || row[2] == "prior" {
			return
		}
		a := link.Alias{Name: row[0], Weight: f.number(row[2]), Links: int(f.number(row[3])), Case: casesByName[row[5]]}
		for _, letter := range row[4] {
			a.Sources |= sourcesByLetter[letter]
		}
		s.aliases = append(s.aliases, a)
		backing := len(row[4])
		if a.Sources&link.Title != 0 {
			backing++
		}
		uses[a.Name] += float64(a.Weight * float64(float64(a.Links+backing*backing)*(s.popularity+1)))
	})
	for _, s := range all {
		for i := range s.aliases {
			s.aliases[i].Weight *= uses[s.aliases[i].Name]
		}
	}
	return all, f.err
}

// addCountryNames gives countries and continents the names that the Unicode CLDR has for them.
func addCountryNames(subjects []*subject) {
	regions := map[string]language.Region{}
	for _, region := range language.Supported.Regions() {
		regions[strings.ReplaceAll(token.Fold(display.English.Regions().Name(region)), "&", "and")] = region
	}
	strongest := map[string]claim{}
	for _, s := range subjects {
		for _, a := range s.aliases {
			if _, isRegion := regions[a.Name]; isRegion && s.Kind == link.Place && a.Weight > strongest[a.Name].Weight {
				strongest[a.Name] = claim{s, a}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(strongest)) {
		c := strongest[name]
		for _, code := range []string{"es", "pt", "fr", "de", "ja", "hi", "ta", "ml"} {
			if own := token.Fold(display.Regions(language.Make(code)).Name(regions[name])); own != name {
				c.by.aliases = append(c.by.aliases, link.Alias{Name: own, Weight: c.Weight, Sources: link.Curated, Language: code})
			}
		}
	}
}

// scriptsRead are those in which names are found.
var scriptsRead = []*unicode.RangeTable{
	unicode.Latin, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Common, unicode.Devanagari, unicode.Tamil, unicode.Malayalam,
}

func (s *subject) endsInLowerCase() bool {
	name, _ := s.Split()
	last := strings.LastIndexByte(name, ' ')
	return last > 0 && last+1 < len(name) && unicode.IsLower(rune(name[last+1]))
}

func (s *subject) isCommonNoun() bool {
	return slices.ContainsFunc(s.aliases, func(a link.Alias) bool { return a.Sources&link.Title != 0 && a.Case == link.Lower })
}

// isWorthKeeping asks more of a title that ends in lower case, which is seldom a name.
func (s *subject) isWorthKeeping() bool {
	const least, leastOfPhrase = 7, 40
	return s.QID != 0 || s.popularity >= leastOfPhrase || !s.endsInLowerCase() && (s.popularity >= least || s.recentRank > 0)
}

// goesBy drops the long aliases, and those that only one weak source gives to a little-known subject.
// Names in other languages mostly rest on one anchor, so well-known subjects keep theirs.
func (s *subject) goesBy(a link.Alias) bool {
	const famous, mostWords = 150, 6
	words := strings.Count(a.Name, " ") + 1
	isWeak := a.Links == 0 && a.Sources&^(link.Anchor|link.Redirect) == 0
	switch {
	case strings.ContainsFunc(a.Name, func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, scriptsRead...) }):
		return false
	case !isWeak:
		return words <= mostWords || s.popularity >= wellKnown
	case strings.ContainsFunc(a.Name, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsLetter(r) }):
		return s.popularity >= wellKnown/4 && words == 1
	case s.endsInLowerCase():
		return words <= 2 && s.popularity >= famous
	case a.Sources == link.Anchor|link.Redirect:
		return words <= 3 && s.popularity >= wellKnown/3
	}
	return words <= 2 && s.popularity >= wellKnown || words <= 3 && s.popularity >= famous
}

// listedKind takes a kind that the data lacks from the gazetteers, if they agree on one.
func (s *subject) listedKind(lex *lexicon.Lexicon) link.Kind {
	name, qualifier := s.Split()
	if s.Kind != link.Unknown && s.Kind != link.Organization || qualifier != "" || s.endsInLowerCase() || s.isCommonNoun() {
		return s.Kind
	}
	keys := token.Keys(name)
	switch lists := lex.Find(keys).Lists & lexicon.Typed; {
	case lists&lexicon.Team != 0 && lists&^(lexicon.Team|lexicon.Organization|lexicon.Company) == 0 && len(keys) > 1:
		return link.Team
	case s.Kind != link.Unknown:
		return s.Kind
	case lists == 0 && s.seemsPerson(keys, lex):
		return link.Person
	case len(keys) == 1 && lists&lexicon.Company != 0 && lists&^(lexicon.Company|lexicon.Organization) == 0 && lex.Find(keys).Capitalised.Or(1) > 0.9:
		return link.Organization
	case lists == 0 || len(keys) < 2:
		if _, region, found := strings.Cut(name, ", "); found && lex.Find(token.Keys(region)).Lists&lexicon.Location != 0 {
			return link.Place
		}
	case lists&lexicon.Person != 0 && lists&(lexicon.Location|lexicon.Facility|lexicon.Company|lexicon.Movie|lexicon.Show) == 0:
		return link.Person
	case lists&^(lexicon.Location|lexicon.Facility) == 0 && !strings.Contains(name, "University") && !strings.Contains(name, "College"):
		return link.Place
	case lists&^(lexicon.Company|lexicon.Organization) == 0:
		return link.Organization
	case lists&^(lexicon.Movie|lexicon.Show|lexicon.Work) == 0 && (s.topic == "arts" || s.topic == "" && s.popularity < 2*wellKnown): // films are named after all that is famous
		return link.Work
	}
	return link.Unknown
}

// seemsPerson reports whether a title is a first name and then a word that is only ever a name.
func (s *subject) seemsPerson(keys []string, lex *lexicon.Lexicon) bool {
	if len(keys) != 2 || s.endsInLowerCase() || strings.ContainsAny(s.Title, ",:0123456789") {
		return false
	}
	first, last := lex.Word(lexicon.HashWord(keys[0])), lex.Word(lexicon.HashWord(keys[1]))
	return first.Lists&lexicon.FirstName != 0 && min(first.Capitalised.Or(1), last.Capitalised.Or(1)) > 0.9
}
