package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"hybridseg/stream/lists"
	"hybridseg/stream/story"
	"hybridseg/stream/timeline"
	"hybridseg/stream/trend"
)

// A query is a request's parameters. One that is empty is taken to be absent.
type query struct {
	id        string
	at, after time.Time
	limit     int // 0 if absent
	text      string

	entityType, lang, status string
	bursting                 *bool
}

const maxQueryBytes = 2048

var endOfTime = time.UnixMilli(math.MaxInt64)

func parseQuery(r *http.Request, known []string) (query, error) {
	q := query{id: r.PathValue("id"), at: endOfTime}
	if len(r.URL.Path)+len(r.URL.RawQuery) > maxQueryBytes {
		return q, fmt.Errorf("the address is over %d bytes", maxQueryBytes)
	}
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return q, fmt.Errorf("the query cannot be read: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch value := values[name]; {
		case !slices.Contains(known, name):
			return q, fmt.Errorf("unknown parameter %q: this route takes %s", name, cmp.Or(strings.Join(known, ", "), "none"))
		case len(value) > 1:
			return q, fmt.Errorf("%s is given more than once", name)
		case value[0] != "":
			if err := q.set(name, value[0]); err != nil {
				return q, fmt.Errorf("%s %w", name, err)
			}
		}
	}
	if at := r.PathValue("time"); at != "" && at != "latest" {
		if err := q.set("at", at); err != nil {
			return q, fmt.Errorf("the window %w, or latest", err)
		}
	}
	return q, nil
}

func (q *query) set(name, value string) (err error) {
	switch name {
	case "at":
		q.at, err = parseTime(value)
	case "after":
		q.after, err = parseTime(value)
	case "limit":
		if q.limit, err = strconv.Atoi(value); err != nil || q.limit < 1 {
			return errors.New("must be a whole number from 1 up")
		}
	case "q":
		q.text = value
	case "type":
		q.entityType = value
	case "lang":
		langs, err := trend.ParseLangs([]string{value})
		if err != nil || len(langs) != 1 {
			return errors.New("must be one language code, such as en or pt")
		}
		q.lang = langs[0]
	case "status":
		statuses := []string{story.New, story.Rising, story.Steady, story.Fading}
		if q.status = value; !slices.Contains(statuses, value) {
			return errors.New("must be one of " + strings.Join(statuses, ", "))
		}
	case "bursting":
		if q.bursting = new(value == "true"); value != "true" && value != "false" {
			return errors.New("must be true or false")
		}
	}
	return err
}

func parseTime(text string) (time.Time, error) {
	t, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+")) // an offset's sign, unescaped
	if err != nil {
		return t, errors.New("must be a time such as 2024-03-01T12:05:00Z")
	}
	return t, nil
}

func (q query) filters() bool {
	return q.limit > 0 || q.entityType != "" || q.lang != "" || q.bursting != nil
}

func (q query) speaks(languages map[string]int) bool {
	return q.lang == "" || timeline.IsIn(languages, q.lang)
}

func (q query) isType(entityType string) bool {
	return q.entityType == "" || lists.MeansType(q.entityType, entityType)
}

// filter keeps what the query asks for of a summary, whose lists it changes.
func (q query) filter(s trend.Summary) trend.Summary {
	s.Top = slices.DeleteFunc(s.Top, func(r trend.Record) bool {
		return !q.isType(r.Type) || !q.speaks(r.Languages) || q.bursting != nil && *q.bursting == r.TrendingSince.IsZero()
	})
	s.Stories = slices.DeleteFunc(s.Stories, func(told story.Story) bool {
		hasType := slices.ContainsFunc(told.Members, func(m story.Member) bool { return q.isType(m.Type) })
		return !hasType || !q.speaks(told.Languages) || q.status != "" && told.Status != q.status
	})
	s.Top, s.Stories = first(s.Top, min(cmp.Or(q.limit, trend.SummaryTop), trend.SummaryTop)), first(s.Stories, q.limit)
	return s
}

// first returns up to n items, or all if n is 0. It is never nil, so that its JSON is a list.
func first[T any](items []T, n int) []T {
	return append([]T{}, items[:min(cmp.Or(n, len(items)), len(items))]...)
}

// last is like first.
func last[T any](items []T, n int) []T {
	return append([]T{}, items[max(0, len(items)-cmp.Or(n, len(items))):]...)
}
