package trend

import (
	"hash/maphash"
	"slices"
	"strings"

	"hybridseg/internal/memo"
	"hybridseg/ner"
	"hybridseg/stream/internal/unfit"
)

// isUnfit reports whether a thing must be kept off screens: for its name, or because only marked posts name it.
func (c *Count) isUnfit(t *tally) bool {
	if c.engine.Unfiltered {
		return false
	}
	return t.weight == 0 || c.hides(t, t.Key) || !strings.EqualFold(t.Name, t.Key) && c.hides(t, t.Name) || c.hides(t, t.Wikipedia)
}

var grades memo.Table

// hides reports whether one of a thing's names, or some words about it, may not be shown.
func (c *Count) hides(t *tally, text string) bool {
	if c.engine.Unfiltered || text == "" {
		return false
	}
	linked := t.Wikipedia != ""
	question := maphash.Comparable(hashSeed, struct {
		text   uint64
		lang   langCode
		linked bool
	}{hashLabel(text), t.lang, linked})
	return unfit.Grade(grades.Get(question, func() uint8 { return uint8(unfit.Name(ner.Key(text), t.lang.String(), linked)) })) == unfit.Sensitive
}

// shownAliases leaves out what a thing that is fit to show has been called in abuse.
func (c *Count) shownAliases(t *tally) []string {
	isHidden := func(alias string) bool { return !t.sensitive && c.hides(t, alias) }
	if !slices.ContainsFunc(t.Aliases, isHidden) {
		return t.Aliases
	}
	return slices.DeleteFunc(slices.Clone(t.Aliases), isHidden)
}

func (c *Count) shownDescription(t *tally) string {
	if c.hides(t, t.Description) {
		return ""
	}
	return t.Description
}

// MarkUnfit sets Sensitive on those of a post's mentions whose words may not be shown. lang is the code of its language.
func MarkUnfit(mentions []Mention, lang string) {
	for i := range mentions {
		mentions[i].Sensitive = unfit.Name(mentions[i].Key, lang, false) == unfit.Sensitive
	}
}

// Shown returns those of a window's records, in rank order, that are fit for a screen.
func Shown(records []Record) []Record {
	if first := slices.IndexFunc(records, func(r Record) bool { return r.Sensitive }); first >= 0 {
		return records[:first]
	}
	return records
}
