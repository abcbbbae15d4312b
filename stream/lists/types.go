package lists

import (
	"fmt"
	"slices"
	"strings"

	"hybridseg/ner"
)

var shippedTypes = []string{ner.Person, ner.Location, ner.Organization, ner.Product, ner.Work, ner.Other}

var typeSynonyms = map[string]string{
	"per": ner.Person, "people": ner.Person,
	"loc": ner.Location, "place": ner.Location, "city": ner.Location, "country": ner.Location,
	"org": ner.Organization, "organisation": ner.Organization, "company": ner.Organization,
	"misc": ner.Other,
}

func foldType(word string) string {
	return strings.TrimSuffix(strings.ToLower(strings.TrimSpace(word)), "s")
}

// ShippedType returns the shipped type that a word stands for, such as "Person", "ORG" or "places".
// It returns "" for any other word.
func ShippedType(word string) string {
	if word = foldType(word); slices.Contains(shippedTypes, word) {
		return word
	}
	return typeSynonyms[word]
}

// MeansType reports whether a word that somebody wrote asks for a type: by its own name, in any case
// or plural, or by one that stands for it. So "org" means organization, and "organization" means a
// model's ORG, but "city" does not mean a model's COUNTRY.
func MeansType(word, entityType string) bool {
	word, entityType = foldType(word), foldType(entityType)
	return word == entityType || word != "" && (typeSynonyms[word] == entityType || word == typeSynonyms[entityType])
}

// parseType prefers a model's own types, so that its records do not spell one type in two ways.
func parseType(word string, modelTypes []string) (string, error) {
	if slices.Contains(modelTypes, word) {
		return word, nil
	}
	if i := slices.IndexFunc(modelTypes, func(t string) bool { return foldType(t) == foldType(word) }); i >= 0 {
		return modelTypes[i], nil
	}
	if meant := slices.DeleteFunc(slices.Clone(modelTypes), func(t string) bool { return !MeansType(word, t) }); len(meant) == 1 {
		return meant[0], nil
	}
	if shipped := ShippedType(word); shipped != "" {
		return shipped, nil
	}
	return "", fmt.Errorf("%q is not a type; use one of %s", word, strings.Join(slices.Concat(modelTypes, shippedTypes), ", "))
}
