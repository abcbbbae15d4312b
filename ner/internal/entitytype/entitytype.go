// Package entitytype names the types of entities.
package entitytype

import "strings"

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
