package post

import (
	"cmp"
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

// orderShown returns the order of a date that can be read only one way round.
func orderShown(date string) DateOrder {
	parts := numericDate.FindStringSubmatch(date)
	if parts == nil || parts[2] == "-" && len(parts[4]) == 2 { // in 24-03-14 the year may lead
		return ""
	}
	a, _ := strconv.Atoi(parts[1])
	b, _ := strconv.Atoi(parts[3])
	switch {
	case a > 12 && b <= 12:
		return DayFirst
	case b > 12 && a <= 12:
		return MonthFirst
	}
	return ""
}

func parseDate(s string, order DateOrder, zone *time.Location) (time.Time, *Rejection) {
	date := plainDate(s)
	if parts := numericDate.FindStringSubmatch(date); parts != nil {
		month, _ := strconv.Atoi(parts[1])
		day, _ := strconv.Atoi(parts[3])
		if order = cmp.Or(order, orderShown(date)); order == "" && (day != month || parts[2] == "-" && len(parts[4]) == 2) {
			return time.Time{}, reject(AmbiguousDate,
				"the date %.40q is ambiguous: say whether the day or the month is first with --date-order dmy or mdy", s)
		} else if order == DayFirst {
			day, month = month, day
		}
		date = strconv.Itoa(month) + "/" + strconv.Itoa(day) + "/" + parts[4] + date[len(parts[0]):]
	}
	layout, date := layoutOf(date)
	t, err := time.ParseInLocation(layout, date, zone)
	if err != nil || layout == "" {
		return time.Time{}, unreadableTime(s)
	}
	return t, nil
}

// layoutOf returns a layout, or none, and the date as that spells it.
func layoutOf(date string) (layout, respelled string) {
	beforeColon, _, hasClock := strings.Cut(date, ":")
	if seam := strings.LastIndexAny(beforeColon, " T"); hasClock && seam >= 0 {
		day, clock := date[:seam], strings.ReplaceAll(date[seam+1:], " ", "")
		if dayLayout, clockLayout := layoutAmong(dayLayouts, day), layoutAmong(clockLayouts, clock); dayLayout != "" && clockLayout != "" {
			return dayLayout + " " + clockLayout, day + " " + clock
		}
	}
	return cmp.Or(layoutAmong(dayLayouts, date), layoutAmong(wholeLayouts, date)), date
}

func layoutAmong(layouts []string, s string) string {
	for _, layout := range layouts {
		if _, err := time.Parse(layout, s); err == nil {
			return layout
		}
	}
	return ""
}
