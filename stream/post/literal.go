package post

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"hybridseg/internal/jsontext"

	"github.com/tidwall/gjson"
)

// literalAsJSON reads a dict or a list as JSON or Python writes it. What JSON has no form for,
// such as datetime(2024, 3, 14), becomes a string.
func literalAsJSON(s string) (string, bool) {
	if len(s) < 2 || s[0] != '{' && s[0] != '[' || !literalStart.MatchString(s[:min(len(s), 64)]) {
		return "", false
	}
	if !nestsTooDeep(s) && gjson.Valid(s) {
		return s, true
	}
	var out []byte
	for s != "" {
		if text, rest, ok := cutPythonString(s); ok {
			out, s = jsontext.AppendString(out, text), rest
		} else if end := expressionEnd(s); end == 0 {
			out, s = append(out, s[0]), s[1:]
		} else {
			out, s = appendExpression(out, s[:end]), s[end:]
		}
	}
	return string(out), !nestsTooDeep(string(out)) && gjson.ValidBytes(out)
}

// withNullForNaN respells what Python's json module writes for a data frame's missing values.
func withNullForNaN(text string) string {
	if !strings.Contains(text, "NaN") && !strings.Contains(text, "Infinity") {
		return text
	}
	return stringOrNaN.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '"' {
			return match
		}
		return "null"
	})
}

// An unclosed string matches too, or the search would start again at each of its quotes.
var stringOrNaN = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"?|NaN|-?Infinity`)

var literalStart = regexp.MustCompile(`^[{\[]\s*(u?['"]|[{}\]\d])`)

// expressionEnd returns the end of the bare word or call that starts s, or 0 at punctuation.
func expressionEnd(s string) int {
	if strings.IndexByte("{}[]:, \t\r\n", s[0]) >= 0 {
		return 0
	}
	depth := 0
	for i := range len(s) {
		switch s[i] {
		case '(', '<':
			depth++
		case ')', '>':
			depth--
		case ',', '}', ']':
			if depth <= 0 {
				return i
			}
		}
	}
	return len(s)
}

func appendExpression(out []byte, expression string) []byte {
	switch expression {
	case "True", "False", "true", "false":
		return append(out, strings.ToLower(expression)...)
	}
	if isMissing(expression) {
		return append(out, "null"...)
	}
	if isDigits(strings.TrimSuffix(expression, "L")) { // Python 2 marks a long number
		return append(out, strings.TrimSuffix(expression, "L")...)
	}
	return jsontext.AppendString(out, expression)
}

// cutPythonString reads the string or bytes literal that starts s.
func cutPythonString(s string) (text, rest string, ok bool) {
	isBytes := strings.HasPrefix(s, "b")
	if isBytes || strings.HasPrefix(s, "u") {
		s = s[1:]
	}
	if s == "" || s[0] != '\'' && s[0] != '"' {
		return "", "", false
	}
	var out []byte
	for quote, s := s[0], s[1:]; s != ""; {
		if s[0] == quote {
			return string(out), s[1:], true
		}
		r, wide, tail, err := strconv.UnquoteChar(s, quote)
		switch {
		case err != nil:
			out, s = append(out, s[0]), s[1:]
		case isBytes && !wide:
			out, s = append(out, byte(r)), tail
		default:
			out, s = utf8.AppendRune(out, r), tail
		}
	}
	return "", "", false
}

// unescapeCell undoes how Python and R write a cell's text when they fear for its characters.
func unescapeCell(cell string) string {
	if strings.HasPrefix(cell, "b") || strings.HasPrefix(cell, "u") {
		if text, rest, ok := cutPythonString(cell); ok && rest == "" {
			return text
		}
	}
	if strings.Contains(cell, "<") {
		return rEscapes.ReplaceAllStringFunc(cell, decodeREscapes)
	}
	return cell
}

// rEscapes matches a run of characters, as in <U+0141>, or of bytes, as in <f0><U+009F><U+008E><U+0089>.
var rEscapes = regexp.MustCompile(`(<U\+[0-9A-F]{4,8}>)+|<[c-f][0-9a-f]>(<[89ab][0-9a-f]>|<U\+00[89AB][0-9A-F]>)+`)

func decodeREscapes(run string) string {
	var units []uint16
	var bytes []byte
	for code := range strings.SplitSeq(run[1:len(run)-1], "><") {
		n, _ := strconv.ParseInt(strings.TrimPrefix(code, "U+"), 16, 32)
		if bytes = append(bytes, byte(n)); utf16.IsSurrogate(rune(n)) {
			units = append(units, uint16(n))
		} else {
			units = utf16.AppendRune(units, rune(n))
		}
	}
	if run[1] == 'U' {
		return string(utf16.Decode(units))
	}
	return strings.ToValidUTF8(string(bytes), "\uFFFD")
}
