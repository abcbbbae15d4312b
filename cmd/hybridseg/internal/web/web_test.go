package web_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"hybridseg/cmd/hybridseg/internal/web"
	"hybridseg/ner"
	"hybridseg/stream/trend"
)

type source struct {
	mu      sync.Mutex
	windows []trend.Summary
	err     error
	reads   int
}

func (s *source) set(err error, windows ...trend.Summary) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.windows, s.err = windows, err
}

func (s *source) Recent(context.Context) ([]json.RawMessage, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reads++
	summaries := make([]json.RawMessage, len(s.windows))
	for i, window := range s.windows {
		summaries[i], _ = json.Marshal(window)
	}
	return summaries, s.err
}

var sharedPipeline = sync.OnceValues(func() (*ner.Pipeline, error) { return ner.New(ner.Config{}) })

func newHandler(t *testing.T, s *source) http.Handler {
	pipeline, err := sharedPipeline()
	if err != nil {
		t.Fatal(err)
	}
	return web.New(s, &trend.Engine{Pipeline: pipeline})
}

const markup = `<img src=x onerror="document.title='run'">`

func entity(name, entityType string, authors int, aliases ...string) trend.Record {
	return trend.Record{
		Key: strings.ToLower(name), Name: name, Type: entityType, Authors: authors, Posts: authors, Expected: 1,
		Aliases: append([]string{}, aliases...), Related: []string{markup}, SampleIDs: []string{markup},
	}
}

func window(minute int, records ...trend.Record) trend.Summary {
	end := time.Date(2024, time.March, 1, 12, minute, 0, 0, time.UTC)
	for i := range records {
		records[i].Rank = i + 1
	}
	return trend.Summary{
		WindowStart: end.Add(-5 * time.Minute), WindowEnd: end, Final: true, WindowPosts: 90,
		Top: append([]trend.Record{}, records...),
	}
}

func call(h http.Handler, method, target, body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	h.ServeHTTP(response, httptest.NewRequest(method, target, strings.NewReader(body)))
	return response
}

func TestTrends(t *testing.T) { synctest.Test(t, testTrends) }

func testTrends(t *testing.T) {
	var s source
	handler := newHandler(t, &s)
	if got := call(handler, "GET", "/api/trends", "").Body.String(); got != `{"latest":null,"windows":[]}`+"\n" {
		t.Errorf("before any window: %s", got)
	}
	s.set(nil, window(7), window(5), window(6))
	time.Sleep(time.Second + time.Millisecond)
	for query, want := range map[string]string{
		"": "7 [5 6 7]", "?after=2024-03-01T12:05:00Z": "7 [6 7]", "?after=2024-03-01T12:07:00Z": "7 []",
	} {
		var body struct {
			Latest  trend.Summary
			Windows []trend.Summary
		}
		if err := json.NewDecoder(call(handler, "GET", "/api/trends"+query, "").Body).Decode(&body); err != nil {
			t.Fatal(err)
		}
		var minutes []int
		for _, w := range body.Windows {
			minutes = append(minutes, w.WindowEnd.Minute())
		}
		if got := fmt.Sprint(body.Latest.WindowEnd.Minute(), minutes); got != want {
			t.Errorf("%q: latest and windows = %s, want %s", query, got, want)
		}
	}
}

func TestTagCountsCodePoints(t *testing.T) {
	body := call(newHandler(t, &source{}), "POST", "/api/tag", `{"text": "🎉 we landed in Lisbon today"}`).Body.String()
	for _, want := range []string{`{"text":"Lisbon","start":15,"end":21}`, `{"text":"Lisbon","start":15,"end":21,"key":"lisbon"`} {
		if !strings.Contains(body, want) {
			t.Errorf("%s lacks %s", body, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	handler := newHandler(t, &source{err: errors.New("dial redis.internal: refused")})
	for _, c := range []struct {
		method, target, body string
		status               int
		want                 string
	}{
		{"GET", "/api/trends", "", 503, "cannot be read"},
		{"GET", "/api/trends?after=noon", "", 400, "must be a time"},
		{"POST", "/api/tag", "Lisbon", 400, "must be JSON"},
		{"POST", "/api/tag", "{}", 400, "must be JSON"},
		{"POST", "/api/tag", `{"text": "` + strings.Repeat("a", 16<<10) + `"}`, 413, "over 16 KiB"},
		{"PUT", "/api/trends", "", 405, "Not Allowed"},
		{"GET", "/nothing", "", 404, "not found"},
	} {
		response := call(handler, c.method, c.target, c.body)
		if body := response.Body.String(); response.Code != c.status || !strings.Contains(body, c.want) || strings.Contains(body, "redis.internal") {
			t.Errorf("%s %s: got %d %s, want %d %q", c.method, c.target, response.Code, body, c.status, c.want)
		}
	}
}
