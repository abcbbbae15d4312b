package ner

import (
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/namekey"
)

// The types that the shipped model gives to names.
const (
	Person       = entitytype.Person
	Location     = entitytype.Location
	Organization = entitytype.Organization
	Product      = entitytype.Product
	Work         = entitytype.Work
	Other        = entitytype.Other
)

// KindOf returns the shipped type that a corpus's type stands for, as PER does for person, or "".
func KindOf(label string) string { return entitytype.KindOf(label) }

// Key returns the key of a name as a user would type it: in lower case, with Latin accents folded,
// single spaces and no '#'.
func Key(name string) string { return namekey.Of(name) }
