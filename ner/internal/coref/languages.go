package coref

import (
	"cmp"
	"slices"
	"strings"
)

// A usage is a name's mentions in one language.
type usage struct {
	language string
	mentions float64
}

func (v *variant) hearIn(language string, mentions float64) {
	at := slices.IndexFunc(v.abroad, func(u usage) bool { return u.language == language })
	if at < 0 {
		at, v.abroad = len(v.abroad), append(v.abroad, usage{language: language})
	}
	v.abroad[at].mentions += mentions
}

// abroadShare returns the share of a name's own mentions that are not in English.
func (v *variant) abroadShare() (share float64) {
	for _, u := range v.abroad {
		share += u.mentions
	}
	return share / v.own
}

// language returns the one in which a name is to be looked up, or "" for English.
func (v *variant) language() string {
	if v.abroadShare() <= 0.5 {
		return ""
	}
	return slices.MaxFunc(v.abroad, func(a, b usage) int {
		return cmp.Or(cmp.Compare(a.mentions, b.mentions), strings.Compare(b.language, a.language))
	}).language
}
