package post

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Times must fit an int64 of nanoseconds since the Unix epoch.
var earliestTime, latestTime = time.Unix(0, 0), time.Unix(0, math.MaxInt64)

// parseTime reads a time as collectors and spreadsheets write it. No zone means UTC.
func parseTime(s string, order DateOrder) (time.Time, *Rejection) {
	t, rejection := parseAnyTime(s, order)
	switch {
	case rejection != nil || t.IsZero():
		return time.Time{}, rejection
	case t.Before(earliestTime) || t.After(latestTime):
		return time.Time{}, reject(BadTime, "the time %.40q is not between %d and %d", s, 1970, latestTime.Year())
	}
	return t.UTC(), nil
}

func parseAnyTime(s string, order DateOrder) (time.Time, *Rejection) {
	const longestTime = 80
	if len(s) > longestTime {
		return time.Time{}, unreadableTime(s)
	}
	if t, err := time.Parse(time.RFC3339, s); err == nil || isMissing(s) {
		return t, nil
	}
	if isNumber(s) {
		return parseNumericTime(s)
	}
	if t, err := time.Parse(time.RubyDate, s); err == nil {
		return t, nil
	}
	return parseDate(s, order)
}

func unreadableTime(s string) *Rejection {
	return reject(BadTime, "cannot read the time %.40q: write it like 2024-03-01T12:00:00Z, with any zone as an offset", s)
}

// parseNumericTime reads seconds to nanoseconds since the Unix epoch, told apart by their size.
func parseNumericTime(s string) (time.Time, *Rejection) {
	if roundedBySpreadsheet(s) {
		return time.Time{}, reject(BadTime, "a spreadsheet has rounded the time %q: export it with all its digits", s)
	}
	if strings.HasPrefix(s, "20") && (len(s) == len("20060102") || len(s) == len("20060102150405")) {
		if t, err := time.Parse("20060102150405"[:len(s)], s); err == nil {
			return t, nil
		}
	}
	n, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	if err != nil || n < 0 || n > math.MaxInt64 {
		return time.Time{}, unreadableTime(s)
	}
	micros := 1e6
	for limit := 1e11; n >= limit; limit *= 1000 { // 1e11 is the year 5138 in seconds, 1973 in milliseconds
		micros /= 1000
	}
	return time.UnixMicro(int64(math.Round(n * micros))), nil
}

// fromSerialDate rewrites a spreadsheet's count of days, such as 45352.5, and leaves all else.
// As seconds since the Unix epoch such a number would be on the first day of 1970.
func fromSerialDate(cell string) string {
	const unixEpoch, daySeconds = 25569, 24 * 60 * 60
	whole, fraction, _ := strings.Cut(strings.Replace(cell, ",", ".", 1), ".")
	if len(whole) != len("45352") || !isDigits(whole+fraction) {
		return cell
	}
	days, _ := strconv.ParseFloat(whole+"."+fraction, 64)
	if days < unixEpoch {
		return cell
	}
	precision := time.Second
	if len(fraction) > 8 { // the eighth decimal is about a millisecond
		precision = time.Millisecond
	}
	return time.UnixMicro(int64((days - unixEpoch) * daySeconds * 1e6)).Round(precision).UTC().Format(time.RFC3339Nano)
}
