package training

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"hybridseg/ner/link"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A claim is a subject's to a name.
type claim struct {
	by *subject
	link.Alias
}

// foldRedirects finds the pairs of titles that are one article, as "United States of America" and
// "United States" are, and keeps the current one. Else one thing would have two links.
func foldRedirects(subjects []*subject) {
	strongest, bySpelling := map[string]claim{}, map[string]*subject{}
	plain := strings.NewReplacer(". ", ".", "-", " ", ", jr", " jr", ", sr", " sr")
	for _, s := range subjects {
		for _, a := range s.aliases {
			if a.Sources&link.Title == 0 && a.Weight > strongest[a.Name].Weight {
				strongest[a.Name] = claim{s, a}
			}
		}
		if spelling := plain.Replace(token.Fold(s.Title)); strings.Contains(s.Title, " ") && !s.endsInLowerCase() {
			if other := bySpelling[spelling]; other != nil {
				s.join(other)
			}
			bySpelling[spelling] = s
		}
	}
	for _, s := range subjects {
		if c := strongest[token.Fold(s.Title)]; c.by != nil && (!s.onTheWeb && c.by.wasCalled(s, c.Alias) || c.by.wasMovedFrom(s, c.Alias)) {
			s.join(c.by)
		}
	}
	for _, s := range subjects {
		if into := s.last(); into != s {
			for _, a := range s.aliases {
				a.Sources = a.Sources&^(link.Title|link.BareTitle) | link.Redirect
				into.aliases = append(into.aliases, a)
			}
			into.QID, into.Kind, into.Description = cmp.Or(into.QID, s.QID), cmp.Or(into.Kind, s.Kind), cmp.Or(into.Description, s.Description)
			into.popularity, into.onTheWeb, s.aliases = max(into.popularity, s.popularity), into.onTheWeb || s.onTheWeb, nil
		}
	}
}

// wasCalled reports whether an alias of s shows that a title which the web of 2011 lacked is its too.
func (s *subject) wasCalled(newer *subject, a link.Alias) bool {
	weight, isInitials := newer.titleWeight(), newer.Title == strings.ToUpper(newer.Title)
	switch {
	case strings.Contains(newer.Title, "("), newer.Kind == link.Person && newer.popularity >= 2*s.popularity: // a younger namesake
		return false
	case a.Sources&link.BareTitle != 0: // "Dallas, Texas"
		return s.onTheWeb && a.Links > 0 && a.Weight >= weight && newer.Kind != link.Unknown && (s.Kind == newer.Kind || s.Kind == link.Unknown)
	case isInitials: // "National Public Radio"
		return newer.popularity >= wellKnown && s.popularity >= wellKnown && a.Links > 1 && a.Weight >= weight/3
	}
	return strings.Contains(newer.Title, " ") && a.Sources&(link.Redirect|link.Curated) != 0 && a.Weight >= weight/2 &&
		(newer.Kind != link.Person || s.popularity >= 2*newer.popularity || s.recentRank == 0)
}

// wasMovedFrom reports whether Wikidata gives s as an alias a title that is no longer much read.
func (s *subject) wasMovedFrom(older *subject, a link.Alias) bool {
	isFaded := older.topic == "" && (older.recentRank == 0 || older.recentRank > 10*s.recentRank)
	return s.QID != 0 && s.recentRank > 0 && older.QID == 0 && isFaded && a.Sources&link.Curated != 0 &&
		strings.Contains(older.Title, " ") && !older.endsInLowerCase() && !strings.Contains(s.Title, "(") && older.popularity >= s.popularity/4
}

func (s *subject) join(other *subject) {
	if s, other = s.last(), other.last(); s.compareCurrency(other) > 0 {
		s, other = other, s
	}
	if s != other && !s.standsApartFrom(other) && s.Kind != link.Ambiguous && other.Kind != link.Ambiguous {
		s.sameAs = other
	}
}

// standsApartFrom reports whether a title is an article's today, beside a more current one. A model
// or a sequel is often a redirect to its series first, and an article later.
func (s *subject) standsApartFrom(other *subject) bool {
	isArticle := s.QID != 0 || s.topic != "" && (other.QID == 0 || s.readRank() < other.readRank())
	return isArticle || isVersion(s.Title, other.Title) || isVersion(other.Title, s.Title)
}

var version = regexp.MustCompile(`^ (\d\w*|[IVXL]+)$`)

func isVersion(title, series string) bool {
	rest, starts := strings.CutPrefix(title, series)
	return starts && version.MatchString(rest)
}

func (s *subject) readRank() float64 { return cmp.Or(s.recentRank, math.Inf(1)) }

// compareCurrency says which of two titles the article has now: the one that Wikidata or the list of
// vital articles gives, or else the one that is read. A faint one may be a redirect, or of another
// language, while an old one still leads to the article.
func (s *subject) compareCurrency(other *subject) int {
	const faint = 6 // times less popular
	return cmp.Or(
		cmp.Compare(min(s.QID, 1), min(other.QID, 1)),
		cmp.Compare(min(len(s.topic), 1), min(len(other.topic), 1)),
		cmp.Compare(math.Floor(s.popularity/(faint*other.popularity+1)), math.Floor(other.popularity/(faint*s.popularity+1))),
		cmp.Compare(other.readRank(), s.readRank()),
		cmp.Compare(s.popularity, other.popularity))
}

func (s *subject) last() *subject {
	for s.sameAs != nil {
		s = s.sameAs
	}
	return s
}

func (s *subject) titleWeight() float64 {
	for _, a := range s.aliases {
		if a.Sources&link.Title != 0 {
			return a.Weight
		}
	}
	return 0
}

// dropStrayTitles drops those that only the list of 2024 vouches for, and that seem to be redirects or
// titles of other languages' Wikipedias, which that list mixes in.
func dropStrayTitles(subjects []*subject, lex *lexicon.Lexicon) {
	const leastShare = 0.1
	weights, greatest := map[string]float64{}, map[string]float64{} // by name; the second is the popularity of those that have a share
	for _, s := range subjects {
		for _, a := range s.aliases {
			weights[a.Name] += a.Weight
		}
	}
	for _, s := range subjects {
		for _, a := range s.aliases {
			if a.Sources&^(link.Guessed|link.BareTitle) != 0 && a.Weight >= leastShare*weights[a.Name] {
				greatest[a.Name] = max(greatest[a.Name], s.popularity)
			}
		}
	}
	isForeign := func(word string) bool { return lex.Word(lexicon.HashWord(token.Fold(word))).English < 0 }
	isSmallForeign := func(word string) bool { return word == strings.ToLower(word) && len(word) > 3 && isForeign(word) }
	for _, s := range subjects {
		if s.QID != 0 || s.topic != "" || s.Kind != link.Unknown {
			continue
		}
		words, rival := strings.Fields(s.Title), greatest[token.Fold(s.Title)]
		isUnlinked := !s.onTheWeb && s.inlinks == 0
		if !s.onTheWeb && rival >= 4*s.popularity || s.inlinks <= 1 && s.recentRank > 0 && rival >= 20*s.popularity ||
			isUnlinked && (len(words) == 1 && isForeign(s.Title) || slices.ContainsFunc(words, isSmallForeign)) {
			s.aliases = nil
		}
	}
}
