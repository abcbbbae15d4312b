package trend

import (
	"slices"
	"strings"

	"hybridseg/ner"
	"hybridseg/stream/internal/unfit"
)

// isUnfit reports whether a thing must be kept off screens: for its name, or because only marked posts name it.
func (c *Count) isUnfit(t *tally) bool {
	if c.engine.Unfiltered {
		return false
	}
	for _, name := range [...]string{t.Name, t.Wikipedia} {
		if name != "" && !strings.EqualFold(name, t.Key) && c.hides(t, ner.Key(name)) {
			return true
		}
	}
	return t.weight == 0 || c.hides(t, t.Key)
}

// hides reports whether one of a thing's names, or some words about it, may not be shown.
func (c *Count) hides(t *tally, key string) bool {
	return !c.engine.Unfiltered && unfit.Name(key, t.lang, t.Wikipedia != "") == unfit.Sensitive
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
	if t.Description != "" && c.hides(t, ner.Key(t.Description)) {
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
