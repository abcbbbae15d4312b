package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"hybridseg/stream/timeline"
)

const (
	statusEvery  = 5 // readings
	writeTimeout = 30 * time.Second
)

// events serves server-sent events: each window's record as it is published, and the status.
type events struct{ route }

func (h events) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	q, err := parseQuery(r, h.parameters)
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	sent, err := strconv.ParseInt(cmp.Or(r.Header.Get("Last-Event-ID"), "-1"), 10, 64)
	if err != nil {
		refuse(w, http.StatusBadRequest, "Last-Event-ID must be the id of an event")
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold events back
	control := http.NewResponseController(w)
	caughtUpAt := ""
	for tick := 0; r.Method == http.MethodGet; tick++ {
		_ = control.SetWriteDeadline(time.Now().Add(writeTimeout)) // the server's own would end the stream
		asked := request{Site: h.Site, reading: h.watcher.read(), query: q}
		if tick%statusEvery == 0 {
			a := h.evenInTrouble().answer(asked.passing, "status", func() (any, error) { return status(asked) })
			fmt.Fprintf(w, "event: status\ndata: %s\n", a.body)
		}
		if asked.Step != caughtUpAt {
			var caughtUp bool
			if sent, caughtUp = h.sendWindows(w, asked, r.URL.RawQuery, sent); caughtUp {
				caughtUpAt = asked.Step
			}
		}
		if control.Flush() != nil {
			return
		}
		if len(asked.Timeline) == 0 && !asked.failed {
			sent = max(sent, 0) // whatever comes is news
		}
		select {
		case <-r.Context().Done():
			return
		case <-time.After(readingLife):
		}
	}
}

// sendWindows sends the publications after a revision or, if that is negative, the latest window.
// It stops at a limit, and returns the last revision that it has dealt with.
func (h events) sendWindows(w http.ResponseWriter, asked request, filters string, sent int64) (_ int64, caughtUp bool) {
	news := slices.DeleteFunc(slices.Clone(asked.Timeline), func(window *timeline.Window) bool { return window.Revision <= sent })
	slices.SortStableFunc(news, func(a, b *timeline.Window) int { return cmp.Compare(a.Revision, b.Revision) })
	if sent < 0 {
		news = news.Last(1)
	}
	for _, window := range news {
		key := fmt.Sprint("event ", window.End.UnixMilli(), " ", filters)
		a := h.answer(asked.lasting, key, func() (any, error) { return asked.recordOf(window) })
		if a == nil || !spend(h.bytes, len(a.body)) {
			return sent, false
		}
		if sent = window.Revision; a.status == http.StatusOK {
			fmt.Fprintf(w, "event: window\nid: %d\ndata: %s\n", sent, a.body)
		}
	}
	return sent, true
}
