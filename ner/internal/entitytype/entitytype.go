// Package entitytype names the types of entities.
package entitytype

import (
	"slices"
	"strings"
)

// The shipped types.
const (
	Person       = "person"
	Location     = "location"
	Organization = "organization"
	Product      = "product"
	Work         = "work"
	Other        = "other"
)

// kinds gives the shipped type for the names that corpora commonly use.
var kinds = map[string]string{
	"person": Person, "per": Person, "pers": Person, "nep": Person,
	"location": Location, "loc": Location, "place": Location, "geo-loc": Location, "gpe": Location, "nel": Location,
	"facility": Location, "facilities": Location, "fac": Location,
	"organization": Organization, "organisation": Organization, "org": Organization, "neo": Organization,
	"company": Organization, "corporation": Organization, "group": Organization, "sportsteam": Organization,
	"musicartist": Organization, "band": Organization,
	"product": Product, "artifact": Product,
	"work": Work, "creative-work": Work, "work_of_art": Work, "movie": Work, "tvshow": Work, "entertainment": Work,
	"other": Other, "misc": Other, "event": Other,
}

// KindOf returns the shipped type that a corpus's type stands for, as PER does for person, or "".
func KindOf(label string) string { return kinds[strings.ToLower(label)] }

// An ID is a type's index in a Set.
type ID = uint8

// Most is how many types a Set can hold.
const Most = 255

// A Set holds the types that a pipeline gives to names. A user's tagger or list brings its own.
type Set struct {
	Names []string
	Kinds []string // for each of Names, the shipped type that it stands for, or ""
}

// NewSet returns the set of a tagger's types, in their order.
func NewSet(names []string) Set {
	s := Set{Names: names}
	for _, name := range names {
		s.Kinds = append(s.Kinds, KindOf(name))
	}
	return s
}

// Add returns the ID of a type, which it adds if it is new. It reports false if the set is full.
func (s *Set) Add(name string) (ID, bool) {
	if !slices.Contains(s.Names, name) {
		s.Names, s.Kinds = append(s.Names, name), append(s.Kinds, KindOf(name))
	}
	return ID(slices.Index(s.Names, name)), len(s.Names) <= Most
}

// OfKind returns the first type that stands for a shipped one, if there is one.
func (s *Set) OfKind(kind string) (ID, bool) {
	at := slices.Index(s.Kinds, kind)
	return ID(max(at, 0)), at >= 0
}
