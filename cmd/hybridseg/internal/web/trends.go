package web

import (
	"net/http"
	"strconv"
	"time"

	"golang.org/x/time/rate"
)

type trendsHandler struct {
	history *historyCache
	bytes   *rate.Limiter
	busy    http.Handler
}

func (h trendsHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var after time.Time
	if text := r.FormValue("after"); text != "" && after.UnmarshalText([]byte(text)) != nil {
		refuse(w, http.StatusBadRequest, "after must be a time such as 2024-03-01T12:05:00Z")
		return
	}
	history, err := h.history.get()
	if err != nil {
		// The cause can name servers. The consumer logs its own trouble with them.
		refuse(w, http.StatusServiceUnavailable, "the recent windows cannot be read from Redis")
		return
	}
	head, tail := history.after(after)
	if !spend(h.bytes, len(head)+len(tail)) {
		h.busy.ServeHTTP(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(head)+len(tail)))
	_, _ = w.Write(head) // the client has gone, and there is nobody to tell
	_, _ = w.Write(tail)
}
