package mention

import (
	"slices"

	"hybridseg/ner/feature"
	"hybridseg/ner/value"
	"hybridseg/segment/lexicon"
)

// dropValues drops the mentions that are only a value or a part of one, as "Friday" is. Types that a
// user's tagger has added stay, since they may be its own dates and amounts.
func dropValues(w *Window, mentions Mentions) {
	for i := range w.Posts {
		if len(w.Posts[i].Values) > 0 {
			mentions[i] = slices.DeleteFunc(mentions[i], func(m Mention) bool { return w.Types.Kinds[m.Type] != "" && m.isValue() })
		}
	}
}

func (c *Candidate) isValue() bool {
	values, span := c.Post.Values, c.Post.Span(c.Run)
	at, _ := slices.BinarySearchFunc(values, span.End, func(v value.Value, end int) int { return v.End - end })
	return at < len(values) && values[at].Start <= span.Start && !c.isTitle(values[at])
}

// isTitle reports whether an amount is written and listed as a title, as "60 Minutes" is.
func (c *Candidate) isTitle(v value.Value) bool {
	return v.Type != value.Date && v.Type != value.Time && c.Len > 1 && c.Post.Style == feature.Normal &&
		c.last().Case == feature.Capitalised && c.Name.Lists&lexicon.Popular != 0
}
