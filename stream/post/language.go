package post

import (
	"cmp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/unicode/norm"
)

// languageCodes gives the two-letter code for itself, its three-letter form and its English name.
var languageCodes = sync.OnceValue(func() map[string]string {
	codes := map[string]string{}
	for _, base := range language.Supported.BaseLanguages() {
		if code := base.String(); len(code) == 2 {
			name := strings.ToLower(display.English.Languages().Name(base))
			for _, spelling := range []string{code, base.ISO3(), name} {
				codes[spelling] = cmp.Or(codes[spelling], code)
			}
		}
	}
	return codes
})

// languageCode turns a label such as "English (US)", as monitoring tools export it, into its code.
// It leaves tags such as pt-BR, lists, and labels that it does not know.
func languageCode(label string) string {
	if len(label) <= 2 || strings.ContainsAny(label, "-_,") {
		return label
	}
	name, _, _ := strings.Cut(strings.ToLower(norm.NFKC.String(label)), "(")
	name = strings.TrimFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	if name == "" {
		return label
	}
	return cmp.Or(languageCodes()[name], label)
}
