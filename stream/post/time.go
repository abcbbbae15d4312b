package post

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Times must fit an int64 of nanoseconds since the Unix epoch.
var earliestTime, latestTime = time.Unix(0, 0), time.Unix(0, math.MaxInt64)

// timeOf returns a record's time, which may be split into a date, a time of day and a zone.
func (b *batch) timeOf(r *record) (time.Time, *Rejection) {
	if r.get(fieldTime) != "" {
		if t, rejection := b.timeFrom(r, fieldTime); rejection == nil || r.get(fieldDate) == "" || !r.has(fieldClock) {
			return t, rejection
		}
	}
	if r.get(fieldDate) != "" {
		return b.timeFrom(r, fieldDate)
	}
	return b.timeFrom(r, fieldClock)
}

func (b *batch) timeFrom(r *record, f field) (time.Time, *Rejection) {
	when, order := b.table.fromSerialDate(r, f), b.DateOrder
	if when == "" {
		return time.Time{}, nil
	}
	b.table.noteUse(r, f, fieldTime)
	if clock := b.table.fromSerialDate(r, fieldClock); f != fieldClock && strings.Contains(clock, ":") {
		if day, ok := asDay(when); ok {
			when = day + " " + clock
			b.table.noteUse(r, fieldClock, fieldTime)
		}
	}
	if t := b.table; t != nil && order == "" {
		shown := orderShown(when)
		if t.order = cmp.Or(t.order, shown); shown != "" && shown != t.order {
			return time.Time{}, reject(AmbiguousDate, "the date %.40q has its day and month the other way round from those before it", when)
		}
		order = t.order
	}
	if !r.has(fieldZone) || strings.HasSuffix(r.best(f).path.name, "_utc") {
		return parseTime(when, order, time.UTC)
	}
	inUTC, rejection := parseTime(when, order, time.UTC)
	if elsewhere, _ := parseTime(when, order, time.FixedZone("", 60)); rejection != nil || elsewhere.Equal(inUTC) {
		return inUTC, rejection // it has a zone of its own
	}
	zone := parseZone(r.get(fieldZone))
	if zone == nil {
		return time.Time{}, reject(BadTime, "cannot read the zone %.40q: write it like +05:30 or Asia/Kolkata", r.get(fieldZone))
	} else if zone != time.UTC {
		b.table.noteUse(r, fieldZone, fieldTime)
	}
	return parseTime(when, order, zone)
}

var midnight = regexp.MustCompile(`[ T]00:00(:00(\.0+)?)?Z?$`)

// asDay returns the day that a time names, if it names no more. A data frame makes that its midnight.
func asDay(when string) (day string, ok bool) {
	if !isNumber(when) {
		day = midnight.ReplaceAllString(when, "")
		return day, !strings.Contains(day, ":")
	}
	t, rejection := parseNumericTime(when, time.UTC)
	return t.UTC().Format(time.DateOnly), rejection == nil && t.Truncate(24*time.Hour).Equal(t)
}

// parseTime reads a time as collectors and spreadsheets write it. zone is for one that has none.
func parseTime(s string, order DateOrder, zone *time.Location) (time.Time, *Rejection) {
	t, rejection := parseAnyTime(s, order, zone)
	switch {
	case rejection != nil || t.IsZero():
		return time.Time{}, rejection
	case t.Before(earliestTime) || t.After(latestTime):
		return time.Time{}, reject(BadTime, "the time %.40q is not between %d and %d", s, 1970, latestTime.Year())
	}
	return t.UTC(), nil
}

func parseAnyTime(s string, order DateOrder, zone *time.Location) (time.Time, *Rejection) {
	const longestTime = 80
	if len(s) > longestTime {
		return time.Time{}, unreadableTime(s)
	}
	if isMissing(s) {
		return time.Time{}, nil
	}
	if !strings.Contains(s, ":") && isNumber(s) {
		return parseNumericTime(s, zone)
	}
	for _, layout := range [...]string{time.RFC3339, time.DateTime, time.RubyDate} { // the commonest, quickly
		if t, err := time.ParseInLocation(layout, s, zone); err == nil {
			return t, nil
		}
	}
	return parseDate(s, order, zone)
}

func unreadableTime(s string) *Rejection {
	return reject(BadTime, "cannot read the time %.40q: write it like 2024-03-01T12:00:00Z, with any zone as an offset", s)
}

// parseNumericTime reads seconds to nanoseconds since the Unix epoch, told apart by their size.
func parseNumericTime(s string, zone *time.Location) (time.Time, *Rejection) {
	if roundedBySpreadsheet(s) {
		return time.Time{}, reject(BadTime, "a spreadsheet has rounded the time %q: export it with all its digits", s)
	}
	if strings.HasPrefix(s, "20") && (len(s) == len("20060102") || len(s) == len("20060102150405")) {
		if t, err := time.ParseInLocation("20060102150405"[:len(s)], s, zone); err == nil {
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

// fromSerialDate returns a field, with a spreadsheet's count of days written out: 45352.5, or 0.5 for a
// time of day. As seconds since the Unix epoch such a number would be on the first day of 1970.
func (t *Table) fromSerialDate(r *record, f field) string {
	const unixEpoch, daySeconds, daysTo1904 = 25569, 24 * 60 * 60, 1462
	cell := r.get(f)
	if t == nil || strings.Contains(cell, ":") || !isNumber(cell) {
		return cell
	}
	days, _ := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	layout := "2006-01-02 15:04:05.999"
	switch {
	case f == fieldClock && 0 <= days && days < 1:
		layout, days = "15:04:05.999", days+unixEpoch
	case days < unixEpoch || days >= 1e5:
		return cell
	case t.From1904:
		days += daysTo1904
	}
	precision := time.Second
	if decimals := len(cell) - strings.IndexAny(cell, ".,") - 1; decimals > 8 { // the eighth is about a millisecond
		precision = time.Millisecond
	}
	return time.UnixMicro(int64((days - unixEpoch) * daySeconds * 1e6)).Round(precision).UTC().Format(layout)
}
