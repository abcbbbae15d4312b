package coref

import (
	"math"
	"strings"

	"hybridseg/ner/internal/namekey"
	"hybridseg/ner/link"
)

// fitness says how well a linked name would serve as its entity's key: best if it is the thing's
// own, and else by its use, where whole words count for more.
func (v *variant) fitness() float64 {
	switch {
	case namekey.Hash(namekey.Of(nameOf(v.link.thing))) == v.Hash:
		return math.Inf(1)
	case v.Written && len(v.Words) > 1 && v.link.Sources&^link.Anchor != 0:
		return 16 * v.own
	case v.Written && v.link.Sources&(link.Title|link.BareTitle|link.TitleWords) != 0:
		return 4 * v.own
	}
	return v.own
}

// nameOf returns a thing's title, less its qualifier and any dotted legal form such as "F.C.".
func nameOf(t link.Thing) string {
	name, _ := t.Split()
	if last := strings.LastIndexByte(name, ' '); last > 0 && strings.HasSuffix(name, ".") && (t.Kind == link.Team || t.Kind == link.Organization) {
		return strings.TrimSuffix(name[:last], ",")
	}
	return name
}

// displayName returns the linked thing's name. A wrong one would be a wrong row, so the link must be
// very sure where the name is not spelled as the title is. Other languages keep their own names.
func (v *variant) displayName(spelled string) string {
	const renamingChance = 0.85
	name, sources := nameOf(v.link.thing), v.link.Sources
	switch {
	case sources&link.Title != 0 && v.link.thing.Kind == link.Place && len(name) < len(v.link.thing.Title): // "Paris, Texas"
		return spelled
	case sources&(link.Title|link.BareTitle) != 0:
	case v.language() != "" && sources&link.TitleWords == 0, v.chance < renamingChance:
		return spelled
	case sources&(link.TitleWords|link.Initials|link.Guessed|link.Curated) == 0 && v.Written && len(v.Words) > 1: // perhaps its newer name
		return spelled
	}
	return restoreSmallStart(name)
}

// restoreSmallStart undoes the capital that every title starts with, as in "IPhone".
func restoreSmallStart(name string) string {
	isLower := func(c byte) bool { return 'a' <= c && c <= 'z' }
	if len(name) > 3 && (name[0] == 'I' || name[0] == 'E') && 'A' <= name[1] && name[1] <= 'Z' && isLower(name[2]) && isLower(name[3]) {
		return strings.ToLower(name[:1]) + name[1:]
	}
	return name
}
