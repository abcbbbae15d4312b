// Package subtype refines the type of an entity from its pooled mentions.
//
// A topic model (LabeledLDA) learns each label's words from gazetteers and unlabelled posts. A
// classifier learns from labelled posts what a name's own form says. A Typer multiplies their
// answers by how often a reference work uses the name in each sense.
package subtype

import "hybridseg/segment/lexicon"

// A Label is one of the ten types of Ritter et al.
type Label uint8

// The labels.
const (
	Person Label = iota
	Place
	Facility
	Company
	Team
	Band
	Product
	Movie
	Show
	Other
	labelCount
)

// CorpusNames gives each label's name in Ritter's corpus.
var CorpusNames = []string{"person", "geo-loc", "facility", "company", "sportsteam", "musicartist", "product", "movie", "tvshow", "other"}

var subtypes = [labelCount]string{
	Facility: "facility", Company: "company", Team: "sports_team", Band: "band", Movie: "movie", Show: "tv_show",
}

// Subtype is empty for a label that adds nothing to a type.
func (l Label) Subtype() string { return subtypes[l] }

// Within returns the labels that agree with an entity's type. The first is the one that refines
// nothing. The caller must not change them.
func Within(entityType string) []Label { return within[entityType] }

var within = map[string][]Label{
	"person": {Person}, "location": {Place, Facility}, "organization": {Other, Company, Team, Band},
	"product": {Product}, "work": {Other, Movie, Show}, "other": {Other},
}

// listsOf gives the gazetteers that speak for each label.
var listsOf = [labelCount]lexicon.Lists{
	Person: lexicon.Person, Place: lexicon.Location, Facility: lexicon.Facility, Company: lexicon.Company, Team: lexicon.Team,
	Band: lexicon.Band, Product: lexicon.Product, Movie: lexicon.Movie, Show: lexicon.Show,
	Other: lexicon.Organization | lexicon.Event | lexicon.Work,
}

// shares holds a number for each label.
type shares [labelCount]float32
