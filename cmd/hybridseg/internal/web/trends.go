package web

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"
)

const sourceTimeout = 5 * time.Second

type trendsHandler struct{ source Source }

type trendsResponse struct {
	Latest  json.RawMessage   `json:"latest"`  // null before the first window
	Windows []json.RawMessage `json:"windows"` // oldest first, ending with the latest
}

func (h trendsHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var after time.Time
	if text := r.FormValue("after"); text != "" && after.UnmarshalText([]byte(text)) != nil {
		refuse(w, http.StatusBadRequest, "after must be a time such as 2024-03-01T12:05:00Z")
		return
	}
	windows, err := h.recent(r.Context())
	if err != nil {
		// The cause can name servers. The consumer logs its own trouble with them.
		refuse(w, http.StatusServiceUnavailable, "the recent windows cannot be read from Redis")
		return
	}
	response := trendsResponse{Windows: []json.RawMessage{}}
	for _, window := range windows {
		response.Latest = window.summary
		if window.End.After(after) {
			response.Windows = append(response.Windows, window.summary)
		}
	}
	respond(w, http.StatusOK, response)
}

type storedWindow struct {
	End     time.Time `json:"window_end"`
	summary json.RawMessage
}

func (h trendsHandler) recent(ctx context.Context) ([]storedWindow, error) {
	ctx, cancel := context.WithTimeout(ctx, sourceTimeout)
	defer cancel()
	summaries, err := h.source.Recent(ctx)
	if err != nil {
		return nil, err
	}
	windows := make([]storedWindow, len(summaries))
	for i, summary := range summaries {
		windows[i].summary = summary
		if err := json.Unmarshal(summary, &windows[i]); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(windows, func(a, b storedWindow) int { return a.End.Compare(b.End) })
	return windows, nil
}
