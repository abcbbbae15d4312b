package web_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"hybridseg/cmd/hybridseg/internal/web"
	"hybridseg/ner"
	"hybridseg/stream"
	"hybridseg/stream/post"
	"hybridseg/stream/story"
	"hybridseg/stream/timeline"
	"hybridseg/stream/trend"
)

func TestMain(m *testing.M) {
	// The compressor makes a channel at its first use, which must not belong to one virtual clock.
	_, _ = timeline.Pack(trend.Report{}, 0, timeline.MaxBytes)
	m.Run()
}

// A source is a group whose windows a test sets.
type source struct {
	mu       sync.Mutex
	overview stream.Overview
	err      error
	delay    time.Duration // of each call
	reads    int
	revision int64
	posts    map[string]post.Post
	learned  *ner.Context
}

func (s *source) change(edit func()) {
	s.mu.Lock()
	edit()
	s.mu.Unlock()
	time.Sleep(time.Second + time.Millisecond) // for the last reading to expire, on a virtual clock
}

// publish adds windows, in their stored form.
func (s *source) publish(t *testing.T, summaries ...trend.Summary) {
	s.change(func() {
		for _, summary := range summaries {
			s.revision++
			records := summary.Top
			summary.Top = records[:min(len(records), trend.SummaryTop)]
			packed, err := timeline.Pack(trend.Report{Summary: summary, Records: records}, s.revision, timeline.MaxBytes)
			must(t, err)
			w, err := timeline.Unpack(packed, nil)
			must(t, err)
			s.overview.Timeline = timeline.Of(append(s.overview.Timeline, w))
		}
		s.overview.Step, s.overview.Published = s.overview.Step+"+", time.Now()
	})
}

func (s *source) Overview(context.Context) (stream.Overview, error) {
	s.mu.Lock()
	s.reads++
	overview, err, delay := s.overview, s.err, s.delay
	s.mu.Unlock()
	time.Sleep(delay)
	overview.Now = time.Now()
	return overview, err
}

func (s *source) Posts(context.Context, []string) (map[string]post.Post, error) {
	s.mu.Lock()
	posts, err, delay := s.posts, s.err, s.delay
	s.mu.Unlock()
	time.Sleep(delay)
	return posts, err
}

func (s *source) Learned(context.Context) (*ner.Context, int, error) { return s.learned, 7, s.err }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var sharedPipeline = sync.OnceValues(func() (*ner.Pipeline, error) { return ner.New(ner.Config{}) })

func newHandler(t *testing.T, s *source) http.Handler { return newHandlerFor(t, s, web.Loopback) }

func newHandlerFor(t *testing.T, s *source, text web.Audience) http.Handler {
	pipeline, err := sharedPipeline()
	must(t, err)
	return web.New(web.Site{
		Source: s, Engine: &trend.Engine{Pipeline: pipeline, Windows: trend.Windows{Length: 5 * time.Minute, Slide: time.Minute}},
		Text: text, Input: &web.Input{Brokers: []string{"broker:9092"}, Topic: "posts"},
	})
}

func at(minute int) time.Time { return time.Date(2024, time.March, 1, 12, minute, 0, 0, time.UTC) }

func entity(name, entityType string, authors int) trend.Record {
	key := ner.Key(name)
	return trend.Record{
		ID: strings.ReplaceAll(key, " ", "-"), Key: key, Name: name, Type: entityType, Authors: authors, Posts: authors, Expected: 1,
		Languages: map[string]int{"en": authors}, Aliases: []string{}, Related: []string{}, SampleIDs: []string{},
	}
}

func window(minute int, records ...trend.Record) trend.Summary {
	for i := range records {
		records[i].Rank, records[i].WindowEnd = i+1, at(minute)
	}
	return trend.Summary{
		WindowStart: at(minute - 5), WindowEnd: at(minute), Final: true, WindowPosts: 90, WindowEntities: len(records),
		Top: append([]trend.Record{}, records...), Stories: []story.Story{},
	}
}

// newsday returns a group in which two spellings merge at 12:06, and become a story with a name from below the top 50.
func newsday(t *testing.T) *source {
	crowd := func(records ...trend.Record) []trend.Record {
		for i := range 60 {
			records = append(records, entity("Filler "+strings.Repeat("x", i+1), "other", 3))
		}
		return records
	}
	lisbon := entity("Lisbon", "location", 70)
	lisbon.Description, lisbon.Wikipedia, lisbon.Languages = "capital of Portugal", "Lisbon", map[string]int{"pt": 68, "en": 2}
	before := window(5, append(crowd(entity("Quill", "person", 30), entity("Dára Quill", "person", 4)), lisbon)...)

	quill := entity("Dára Quill", "person", 45)
	quill.FormerIDs, quill.Aliases, quill.Related, quill.TrendingSince = []string{"quill"}, []string{"quill"}, []string{"lisbon"}, at(5)
	quill.SampleIDs, lisbon.Authors = []string{"held"}, 75
	after := window(6, append(crowd(quill), lisbon)...)
	after.Stories = []story.Story{{
		WindowEnd: at(6), ID: "s1", Rank: 1, Title: "Dára Quill, Lisbon", Status: story.Rising, StartedAt: at(5), Authors: 50,
		Languages: map[string]int{"en": 50}, SampleIDs: []string{"held", "deleted", "gone", "marked"},
		Members: []story.Member{
			{Kind: story.Entity, ID: quill.ID, Key: quill.Key, Name: quill.Name, Type: quill.Type},
			{Kind: story.Entity, ID: lisbon.ID, Key: lisbon.Key, Name: lisbon.Name, Type: lisbon.Type},
		},
	}}
	s := &source{posts: map[string]post.Post{
		"held": {ID: "held", Time: at(5), Text: "Dára is here"}, "deleted": {Retracts: post.OnePost}, "marked": {Sensitive: true},
	}}
	s.publish(t, before, after)
	return s
}

// call asks from loopback. headers are names and values in turn.
func call(h http.Handler, method, target, body string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, "http://localhost:9464"+target, strings.NewReader(body))
	request.RemoteAddr = "127.0.0.1:5000"
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := httptest.NewRecorder()
	h.ServeHTTP(response, request)
	return response
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	must(t, json.Unmarshal(data, &value))
	return value
}
