package ner

import (
	"slices"

	"hybridseg/ner/feature"
	"hybridseg/ner/value"
	"hybridseg/segment/lexicon"
)

// Values returns a post's dates, amounts and the like in text order, less those that overlap a name.
func (r *Result) Values(post int) []value.Value {
	var values []value.Value
	part, d := r.find(post)
	found, stored := part.foundIn(d), part.texts[d].afterText()
	for _, v := range stored.values(make([]value.Value, stored.number())) {
		for len(found) > 0 && int(found[0].end) <= v.Start {
			found = found[1:]
		}
		if len(found) == 0 || int(found[0].start) >= v.End {
			values = append(values, v)
		}
	}
	return values
}

// yieldToValues drops the names that are only a value or a part of one, as "Friday" is. Types that
// a user's tagger has added stay, since they may be its own dates and amounts.
func (w *window) yieldToValues() {
	w.found = slices.DeleteFunc(w.found, func(f finding) bool {
		doc := &w.docs[f.doc]
		if len(doc.values) == 0 || w.kinds[f.kind] == "" {
			return false
		}
		span := doc.span(int(f.start), int(f.len))
		at, _ := slices.BinarySearchFunc(doc.values, span.End, func(v value.Value, end int) int { return v.End - end })
		return at < len(doc.values) && doc.values[at].Start <= span.Start && !w.isTitle(f, doc.values[at])
	})
}

// isTitle reports whether an amount is written and listed as a title, as "60 Minutes" is.
func (w *window) isTitle(f finding, v value.Value) bool {
	doc := &w.docs[f.doc]
	return v.Type != value.Date && v.Type != value.Time && f.len > 1 && doc.style == feature.Normal &&
		doc.units[f.start+f.len-1].casing == feature.Capitalised && w.names[f.name].Lists&lexicon.Popular != 0
}
