package post

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A DateOrder says how to read a date such as 03/01/2024. With none, such a date is rejected.
type DateOrder string

// The orders of a date's parts.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// The spellings that plainDate leaves. Libraries that guess the layout also guess at what they
// do not know: they take 12:10:04 for a date, and Europe/Paris for UTC.
var (
	dayLayouts = []string{
		"2006-1-2", "1/2/2006", "1/2/06", "2006/1/2", "2006.1.2",
		"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2-Jan-2006", "2-Jan-06",
	}
	clockLayouts = []string{
		"15:04:05", "15:04:05Z07:00", "15:04:05Z0700", "15:04:05Z07", "15:04", "15:04Z07:00", "15:04Z0700",
		"3:04:05PM", "3:04:05PMZ07:00", "3:04:05PMZ0700", "3:04PM", "3:04PMZ07:00", "3:04PMZ0700",
	}
	wholeLayouts = []string{"Jan 2 15:04:05 -0700 2006", "Jan 2 15:04:05 2006", "20060102T150405Z0700"}
)

// zones holds the abbreviations that have one common meaning. CST, IST and BST have several.
var zones = map[string]string{
	"UTC": "+0000", "GMT": "+0000", "WET": "+0000", "WEST": "+0100", "CET": "+0100", "CEST": "+0200",
	"EET": "+0200", "EEST": "+0300", "JST": "+0900", "KST": "+0900", "EDT": "-0400", "EST": "-0500",
	"CDT": "-0500", "MDT": "-0600", "MST": "-0700", "PDT": "-0700", "PST": "-0800",
}

var fillers = strings.Fields("MON TUE WED THU FRI SAT SUN MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY AT ·")

// plainDate puts a time in capitals, with offsets for zones and without the words that add nothing.
func plainDate(s string) string {
	s, _, _ = strings.Cut(strings.ToUpper(s), " (") // JavaScript names the zone after its offset
	var words []string
	hasOffset := false
	for word := range strings.FieldsSeq(s) {
		word = strings.TrimSuffix(word, ",")
		if offset, ok := zones[word]; ok {
			if hasOffset {
				continue
			}
			word = offset
		}
		if !slices.Contains(fillers, word) {
			word = strings.TrimPrefix(word, "GMT")
			words = append(words, word)
			hasOffset = strings.HasPrefix(word, "+") || strings.HasPrefix(word, "-")
		}
	}
	return strings.Join(words, " ")
}

// numericDate matches a date whose day and month could be either way round.
var numericDate = regexp.MustCompile(`^(\d\d?)([./-])(\d\d?)[./-](\d{4}|\d\d)\b`)

func parseDate(s string, order DateOrder) (time.Time, *Rejection) {
	date := plainDate(s)
	if parts := numericDate.FindStringSubmatch(date); parts != nil {
		month, _ := strconv.Atoi(parts[1])
		day, _ := strconv.Atoi(parts[3])
		yearMayLead := parts[2] == "-" && len(parts[4]) == 2 // 24-03-14
		if order == "" && (yearMayLead || day != month && max(day, month) <= 12) {
			return time.Time{}, reject(AmbiguousDate,
				"the date %.40q is ambiguous: say whether the day or the month is first with --date-order dmy or mdy", s)
		}
		if order == DayFirst || order == "" && month > 12 {
			day, month = month, day
		}
		date = strconv.Itoa(month) + "/" + strconv.Itoa(day) + "/" + parts[4] + date[len(parts[0]):]
	}
	if t, ok := parseDayAndClock(date); ok {
		return t, nil
	}
	if t, ok := parseAs(wholeLayouts, date); ok {
		return t, nil
	}
	return time.Time{}, unreadableTime(s)
}

func parseDayAndClock(s string) (time.Time, bool) {
	beforeColon, _, hasClock := strings.Cut(s, ":")
	seam := strings.LastIndexAny(beforeColon, " T")
	if !hasClock || seam < 0 {
		return parseAs(dayLayouts, s)
	}
	day, isDay := parseAs(dayLayouts, s[:seam])
	clock, isClock := parseAs(clockLayouts, strings.ReplaceAll(s[seam+1:], " ", ""))
	dayOfClock := time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC)
	return day.Add(clock.Sub(dayOfClock)), isDay && isClock
}

func parseAs(layouts []string, s string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, s); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
