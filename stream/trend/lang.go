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
	for _, code := range strings.Fields(strings.Join(codes, " ")) {
		base, err := language.ParseBase(primaryLanguage(code))
		if err != nil {
			return nil, fmt.Errorf("%q is not a language code such as en or pt", code)
		}
		langs = append(langs, primaryLanguage(code), base.String()) // "eng" also means "en"
	}
	slices.Sort(langs)
	return slices.Compact(langs), nil
}

// Keeps reports whether a post with this label is counted. A post with no label always is.
func (l Langs) Keeps(label string) bool {
	return len(l) == 0 || label == "" || slices.Contains(l, primaryLanguage(label))
}

func primaryLanguage(label string) string {
	if i := strings.IndexAny(label, "-_"); i >= 0 {
		label = label[:i]
	}
	return strings.ToLower(label)
}
