package post

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/araddon/dateparse"
)

// A DateOrder says how to read a date such as 03/01/2024. With none, such a date is rejected.
type DateOrder string

// The orders of a date's parts.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// Times must fit an int64 of nanoseconds since the Unix epoch.
var earliestTime, latestTime = time.Unix(0, 0), time.Unix(0, math.MaxInt64)

// zoneHours holds the zone abbreviations that have one common meaning. CST, IST and BST have several.
var zoneHours = map[string]int{
	"": 0, "UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9, "KST": 9,
	"EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
}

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
	return reject(BadTime, "cannot read the time %.40q: write it like 2024-03-01T12:00:00Z", s)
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

// numericDate matches a date whose day and month could be either way round, and what follows it.
var numericDate = regexp.MustCompile(`^(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)\b,?(.*)$`)

func parseDate(s string, order DateOrder) (time.Time, *Rejection) {
	date := strings.Join(strings.Fields(s), " ") // spreadsheets put a no-break space before "PM"
	if parts := numericDate.FindStringSubmatch(date); parts != nil {
		month, _ := strconv.Atoi(parts[1])
		day, _ := strconv.Atoi(parts[2])
		if order == "" && day != month && max(day, month) <= 12 {
			return time.Time{}, reject(BadTime,
				"the date %.40q is ambiguous, day first or month first: say which with --date-order dmy or mdy", s)
		}
		if order == DayFirst || order == "" && month > 12 {
			day, month = month, day
		}
		date = strconv.Itoa(month) + "/" + strconv.Itoa(day) + "/" + parts[3] + parts[4]
	}
	t, err := dateparse.ParseIn(date, time.UTC)
	if err != nil {
		return time.Time{}, unreadableTime(s)
	}
	// Go reads a zone's abbreviation as UTC, whatever it is.
	if zone, offset := t.Zone(); offset == 0 {
		hours, known := zoneHours[zone]
		if !known {
			return time.Time{}, reject(BadTime, "the zone of %.40q is ambiguous: write it as an offset, like +01:00", s)
		}
		t = t.Add(-time.Duration(hours) * time.Hour)
	}
	return t, nil
}
