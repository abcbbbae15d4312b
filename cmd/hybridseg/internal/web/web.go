// Package web serves the page and the API behind it, which openapi.json describes.
//
// A watcher (watcher.go) reads the group at most once a second. A route (route.go) parses a query,
// and has a view render it from that reading into an answer (answer.go), which all who ask alike share.
package web

import (
	"context"
	"encoding/json"
	"net/http"

	"hybridseg/ner"
	"hybridseg/stream"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// A Source is a consumer group, as a [stream.Consumer] shows it.
type Source interface {
	Overview(ctx context.Context) (stream.Overview, error)
	Posts(ctx context.Context, ids []string) (map[string]post.Post, error)
	Learned(ctx context.Context) (learned *ner.Context, posts int, err error)
}

// A Site is what [New] serves.
type Site struct {
	Source Source
	Engine *trend.Engine
	Input  *Input // nil if visitors are not to send posts
	Text   Audience
}

// An Input is where posts are to be sent.
type Input struct {
	Brokers []string `json:"brokers"`
	Topic   string   `json:"topic"`
}

// New returns a handler for the page and /api. Past its limits it answers 429.
func New(site Site) http.Handler {
	watcher := &watcher{source: site.Source}
	busy := &busyHandler{prompt: newLimiter(promptRefusalsPerSecond)}
	api := route{Site: &site, watcher: watcher, bytes: newLimiter(answerBytesPerSecond), busy: busy}
	filters := []string{"type", "lang", "limit"}

	mux := http.NewServeMux()
	serve := func(perSecond int, routes map[string]route) {
		group, work := http.NewServeMux(), newWorkLimiter()
		limited := limit(perSecond, group, busy)
		for pattern, r := range routes {
			r.work = work
			group.Handle("GET "+pattern, r)
			mux.Handle("GET "+pattern, limited)
		}
	}
	serve(viewsPerSecond, map[string]route{
		"/api/trends":         api.to(trends, append(filters, "bursting", "after")...),
		"/api/windows":        api.to(windowList, "after", "at", "limit"),
		"/api/windows/{time}": api.to(oneWindow, append(filters, "bursting")...),
		"/api/stories":        api.to(storyList, append(filters, "status", "at")...),
		"/api/stories/{id}":   api.to(storyCourse, "at", "after", "limit"),
		"/api/things/{id}":    api.to(thingCourse, "at", "after", "limit"),
		"/api/search":         api.to(search, "q", "limit"),
	})
	serve(pollsPerSecond, map[string]route{
		"/api/status":             api.to(status).passing().evenInTrouble(),
		"/api/stories/{id}/posts": api.to(storyPosts, "at").passing().withText(),
		"/api/things/{id}/posts":  api.to(thingPosts, "at").passing().withText(),
	})
	stream := api.to(nil, append(filters, "bursting")...)
	stream.work = newWorkLimiter()
	mux.Handle("GET /api/events", limit(maxStreams, events{stream}, busy))
	tag := tagHandler{&site, watcher, newLimiter(tagBytesPerSecond), busy}
	mux.Handle("POST /api/tag", limit(tagsPerSecond, http.NewCrossOriginProtection().Handler(tag), busy))
	mux.Handle("/", limit(filesPerSecond, http.HandlerFunc(serveFile), busy))

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; require-trusted-types-for 'script'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	})
}

func respond(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the client has gone, and there is nobody to tell
}

func refuse(w http.ResponseWriter, status int, reason string) {
	respond(w, status, map[string]string{"error": reason})
}
