package ner

import "hybridseg/ner/internal/entitytype"

// KindOf returns the shipped type that a corpus's type stands for, as PER does for person, or "".
func KindOf(label string) string { return entitytype.KindOf(label) }
