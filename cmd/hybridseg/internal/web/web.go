// Package web serves the trends page and the JSON behind it.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"io/fs"
	"net/http"

	"hybridseg/stream/trend"
)

// History is how many windows a Source should keep.
const History = 60

// A Source supplies the latest windows of a consumer group.
type Source interface {
	// Recent returns a marshalled trend.Summary for each window, in any order.
	Recent(ctx context.Context) ([]json.RawMessage, error)
}

//go:embed page
var files embed.FS

// New returns a handler for the page, /api/trends and /api/tag. Past its limits it answers 429.
func New(source Source, engine *trend.Engine) http.Handler {
	page, _ := fs.Sub(files, "page") // fails only for a malformed name
	others := http.NewServeMux()
	others.Handle("GET /", http.FileServerFS(page))
	busy := &busyHandler{prompt: newLimiter(promptRefusalsPerSecond)}
	trends := trendsHandler{&historyCache{source: source}, newLimiter(trendBytesPerSecond), busy}
	tag := tagHandler{engine, newLimiter(tagBytesPerSecond), busy}

	mux := http.NewServeMux()
	mux.Handle("GET /api/trends", limit(trendsPerSecond, trends, busy))
	mux.Handle("POST /api/tag", limit(tagsPerSecond, http.NewCrossOriginProtection().Handler(tag), busy))
	mux.Handle("/", limit(filesPerSecond, others, busy))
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
