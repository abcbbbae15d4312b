package post

import (
	"regexp"
	"strconv"
	"strings"
)

// Ids and times that have passed through a spreadsheet or a data frame come back as floats.
var (
	number = regexp.MustCompile(`^-?\d+([.,]\d+)?([eE][+-]?\d+)?$`)
	// A bare "12e34" is more likely a hexadecimal id.
	scientific = regexp.MustCompile(`^\d([.,]\d+[eE]\+?|[eE]\+)\d+$`)
)

// floatDigits is how many digits of a whole number a float64 or a spreadsheet is sure to keep.
const floatDigits = 15

func isDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}

func isNumber(s string) bool { return isDigits(s) || number.MatchString(s) }

// roundedBySpreadsheet reports whether s is like 1.76353E+18, as a spreadsheet shows a long number.
func roundedBySpreadsheet(s string) bool {
	exponent := strings.Index(s, "E+")
	return exponent > 0 && exponent <= len("1.76353") && scientific.MatchString(s)
}

func trimPointZero(s string) string {
	if whole, fraction, ok := strings.Cut(s, "."); ok && isDigits(whole) && (fraction == "0" || fraction == "00") {
		return whole
	}
	return s
}

// exactID returns an id, or nothing if it was rounded: different posts would then share it.
func exactID(id string) string {
	if id == "" || isDigits(id) || !strings.ContainsAny(id, ".,+") {
		return id
	}
	whole := trimPointZero(id)
	if scientific.MatchString(id) || whole != id && len(whole) > floatDigits && fitsFloat(whole) {
		return ""
	}
	return whole
}

// objectID finds the id in a user that Python has printed as an object, as in User(id=1, followers=2).
var objectID = regexp.MustCompile(`^(?:\w+\(|[<{]|\w+=).*?\b(?:id|did)['"]?[=:] ?['"]?([\w:.]*\w)`)

// authorID returns an author, or nothing if it was rounded: that would make many authors one.
func authorID(author string) string {
	if isDigits(author) {
		return author
	}
	if strings.ContainsAny(author, "={") {
		if parts := objectID.FindStringSubmatch(author); parts != nil {
			return parts[1]
		}
	}
	if roundedBySpreadsheet(author) {
		return ""
	}
	return trimPointZero(author)
}

func fitsFloat(digits string) bool {
	n, _ := strconv.ParseFloat(digits, 64)
	return strconv.FormatFloat(n, 'f', 0, 64) == digits
}

// isMissing reports whether s is how a data frame or a database writes that there is no value.
func isMissing(s string) bool {
	switch s {
	case "NaN", "nan", "NaT", "NA", "<NA>", "N/A", "n/a", "#N/A", "NULL", "null", "None", `\N`:
		return true
	}
	return false
}
