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
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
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
	if !strings.ContainsAny(id, ".,+") {
		return id
	}
	whole := trimPointZero(id)
	if scientific.MatchString(id) || whole != id && len(whole) > floatDigits && fitsFloat(whole) {
		return ""
	}
	return whole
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
