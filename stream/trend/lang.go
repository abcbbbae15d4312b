package trend

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// Langs are the languages to keep, as lower-case codes with no region. Empty keeps all.
type Langs []string

// ParseLangs reads codes such as "en", "EN" and "pt-BR". Regions are ignored.
func ParseLangs(codes []string) (Langs, error) {
	var langs Langs
	for _, label := range strings.Fields(strings.Join(codes, " ")) {
		code, known := usualCode(label)
		if !known {
			return nil, fmt.Errorf("%q is not a language code such as en or pt", label)
		}
		langs = append(langs, code)
	}
	slices.Sort(langs)
	return slices.Compact(langs), nil
}

// Keeps reports whether a post with this label is counted. A post with no label always is.
func (l Langs) Keeps(label string) bool {
	if len(l) == 0 || label == "" || slices.Contains(l, label) {
		return true
	}
	code, known := usualCode(label)
	return known && slices.Contains(l, code)
}

// usualCode gives one code for all that a language goes by. X still writes in for id and iw for he,
// and platforms differ on tl or fil, and no or nb.
func usualCode(label string) (code string, known bool) {
	if i := strings.IndexAny(label, "-_"); i >= 0 {
		label = label[:i]
	}
	tag, err := language.All.Parse(label)
	base, _, _ := tag.Raw()
	return base.String(), err == nil && len(label) <= len("eng")
}
