package table

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe replaces whatever could command a terminal, break a line or reverse the text after it.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case isCommand(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// SafeJSON escapes the control characters that compact JSON may hold bare. Its meaning stays.
func SafeJSON(value []byte) []byte {
	safe := make([]byte, 0, len(value))
	for _, r := range string(value) {
		if isCommand(r) {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	return safe
}

func isCommand(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}
