package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"golang.org/x/time/rate"
)

// A view returns the value that answers a request, or a refusal.
type view func(request) (any, error)

// A request is all that a view may go by.
type request struct {
	*Site
	*reading
	query
	mayReadText bool
}

// A refusal is an error that the client is told.
type refusal struct {
	status int
	reason string
}

func (r refusal) Error() string { return r.reason }

// errUnreadable leaves out its cause, which can name servers. The consumer logs its own trouble with them.
var errUnreadable = refusal{http.StatusServiceUnavailable, "the recent windows cannot be read from Redis"}

// A route serves a view.
type route struct {
	*Site
	watcher *watcher
	bytes   *rate.Limiter
	work    *workLimiter
	busy    http.Handler

	view       view
	parameters []string
	isPassing  bool // its answer can change between publications
	inTrouble  bool // it answers while Redis does not
	hasText    bool
}

func (h route) to(v view, parameters ...string) route {
	h.view, h.parameters = v, parameters
	return h
}

func (h route) passing() route       { h.isPassing = true; return h }
func (h route) evenInTrouble() route { h.inTrouble = true; return h }
func (h route) withText() route      { h.hasText = true; return h }

func (h route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	q, err := parseQuery(r, h.parameters)
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	asked := request{h.Site, h.watcher.read(), q, h.hasText && h.Text.includes(r)}
	if asked.failed && !h.inTrouble {
		refuse(w, errUnreadable.status, errUnreadable.reason)
		return
	}
	if h.hasText {
		w.Header().Set("Cache-Control", "no-store")
	}
	cache, key := asked.lasting, r.URL.EscapedPath()+"?"+r.URL.RawQuery
	if h.isPassing {
		cache, key = asked.passing, fmt.Sprint(asked.mayReadText, key)
	}
	a := h.answer(cache, key, func() (any, error) { return h.view(asked) })
	if a == nil || !a.send(w, r, func(bytes int) bool { return spend(h.bytes, bytes) }) {
		h.busy.ServeHTTP(w, r)
	}
}

// answer returns nil if there is no time to spare for a new one. That of a route that must tell of
// trouble takes none.
func (h route) answer(cache *answers, key string, render func() (any, error)) *answer {
	return cache.get(key, func() bool { return h.inTrouble || h.work.admit() }, func() *answer {
		if !h.inTrouble {
			defer h.work.begin()()
		}
		status, body := http.StatusOK, []byte(nil)
		value, err := render()
		if err == nil {
			body, err = json.Marshal(value)
		}
		if err != nil {
			told, isRefusal := errors.AsType[refusal](err)
			if !isRefusal {
				told = errUnreadable
			}
			status = told.status
			body, _ = json.Marshal(map[string]string{"error": told.reason}) // strings always can be
		}
		return newAnswer(status, "application/json", append(body, '\n'))
	})
}
