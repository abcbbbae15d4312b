// Package sourcetest has a loopback server that plays Jetstream and Mastodon, with their faults.
package sourcetest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// Token is what the Mastodon server asks for.
const Token = "a-token-that-no-log-may-show"

// Epoch is the time of the first event. Each later one is a second on.
var Epoch = time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)

// A Fault is what goes wrong with one connection.
type Fault struct {
	Refuse int  // with this status, and a Retry-After of one second if it is 429
	After  int  // events, it is dropped; 0 is never
	Stall  bool // in place of dropping it, say no more
	Pongs  bool // though it has stalled
	Replay bool // Jetstream's events from the first, whatever the cursor
}

// A Server keeps a log of events, and streams it as either platform.
type Server struct {
	Jetstream, Mastodon string // the URLs

	server *httptest.Server
	stop   context.CancelFunc

	mutex       sync.Mutex
	events      []event
	forgotten   int
	faults      []Fault
	connections []time.Time
}

type event struct{ jetstream, mastodon, status string }

// Start starts a server whose first connections have these faults.
func Start(faults ...Fault) *Server {
	ctx, stop := context.WithCancel(context.Background())
	s, mux := &Server{faults: faults, stop: stop}, http.NewServeMux()
	mux.HandleFunc("/subscribe", func(w http.ResponseWriter, r *http.Request) { s.stream(ctx, w, r, true) })
	mux.HandleFunc("/api/v1/streaming", withToken(func(w http.ResponseWriter, r *http.Request) { s.stream(ctx, w, r, false) }))
	mux.HandleFunc("/api/v1/timelines/public", withToken(s.timeline))
	s.server = httptest.NewServer(mux)
	s.Jetstream, s.Mastodon = "ws"+strings.TrimPrefix(s.server.URL, "http")+"/subscribe", s.server.URL
	return s
}

// Close ends every connection.
func (s *Server) Close() {
	s.stop()
	s.server.Close()
}

// Post adds a post for each text, each by an account of its own.
func (s *Server) Post(texts ...string) {
	for _, text := range texts {
		s.add(func(n int, at time.Time) event {
			status := fmt.Sprintf(`{"id":"%d","uri":"https://social.example/%d","created_at":%q,"visibility":"public","account":{"acct":"a%d"},"content":%q}`,
				idAt(at), n, at.Format(time.RFC3339), n, text)
			return event{
				jetstream: commit(n, at, fmt.Sprintf(`"create","record":{"text":%q,"createdAt":%q}`, text, at.Format(time.RFC3339))),
				mastodon:  fmt.Sprintf(`{"stream":["public"],"event":"update","payload":%q}`, status), status: status,
			}
		})
	}
}

// Delete adds the delete of the post that is event n, from 0.
func (s *Server) Delete(n int) {
	s.add(func(_ int, at time.Time) event {
		return event{jetstream: commit(n, at, `"delete"`), mastodon: fmt.Sprintf(`{"stream":["public"],"event":"delete","payload":"%d"}`, idAt(timeOf(n)))}
	})
}

// Send adds a message as it is, but with the event's Unix microseconds for TIME.
func (s *Server) Send(message string) {
	s.add(func(_ int, at time.Time) event {
		message = strings.ReplaceAll(message, "TIME", fmt.Sprint(at.UnixMicro()))
		return event{jetstream: message, mastodon: message}
	})
}

// Forget puts the events so far beyond Jetstream's replay, and closes Mastodon's timeline.
func (s *Server) Forget() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.forgotten = len(s.events)
}

// Connections returns when each stream was asked for.
func (s *Server) Connections() []time.Time {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.connections)
}

func (s *Server) add(build func(n int, at time.Time) event) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.events = append(s.events, build(len(s.events), timeOf(len(s.events))))
}

func (s *Server) log() (events []event, forgotten int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.events, s.forgotten
}

func timeOf(n int) time.Time { return Epoch.Add(time.Duration(n) * time.Second) }

func idAt(at time.Time) int64 { return at.UnixMilli() << 16 }

func commit(n int, at time.Time, operation string) string {
	return fmt.Sprintf(`{"did":"did:plc:a%d","time_us":%d,"kind":"commit","commit":{"collection":"app.bsky.feed.post","rkey":"r%d","operation":%s}}`,
		n, at.UnixMicro(), n, operation)
}

func withToken(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if given := r.Header.Get("Authorization"); given != "Bearer "+Token {
			http.Error(w, "not valid: "+given, http.StatusUnauthorized)
			return
		}
		next(w, r)
	}
}

func (s *Server) timeline(w http.ResponseWriter, r *http.Request) {
	events, forgotten := s.log()
	if forgotten > 0 {
		http.Error(w, "closed", http.StatusForbidden)
		return
	}
	const limit = 40
	after, err := strconv.ParseInt(r.FormValue("min_id"), 10, 64)
	var page []string
	for n, e := range events {
		if e.status != "" && idAt(timeOf(n)) > after && (len(page) < limit || err != nil) {
			page = append(page, e.status)
		}
	}
	slices.Reverse(page)
	fmt.Fprintf(w, "[%s]", strings.Join(page[:min(limit, len(page))], ","))
}

// admit returns a new connection's fault, and the event that it begins with.
func (s *Server) admit(r *http.Request) (fault Fault, next int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if n := len(s.connections); n < len(s.faults) {
		fault = s.faults[n]
	}
	s.connections, next = append(s.connections, time.Now()), len(s.events)
	if cursor, err := strconv.ParseInt(r.FormValue("cursor"), 10, 64); err == nil {
		for next > s.forgotten && (fault.Replay || timeOf(next-1).UnixMicro() >= cursor) {
			next--
		}
	}
	return fault, next
}

func (s *Server) stream(ctx context.Context, w http.ResponseWriter, r *http.Request, isJetstream bool) {
	fault, next := s.admit(r)
	if fault.Refuse != 0 {
		if fault.Refuse == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "1")
		}
		w.WriteHeader(fault.Refuse)
		return
	}
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	if !fault.Stall || fault.Pongs {
		ctx = socket.CloseRead(ctx)
	}
	for sent := 0; ctx.Err() == nil && (fault.After == 0 || sent < fault.After); {
		events, _ := s.log()
		if next == len(events) {
			time.Sleep(time.Millisecond)
			continue
		}
		message := events[next].mastodon
		if isJetstream {
			message = events[next].jetstream
		}
		if socket.Write(ctx, websocket.MessageText, []byte(message)) != nil {
			return
		}
		next, sent = next+1, sent+1
	}
	if fault.Stall {
		<-ctx.Done()
	}
}
