package web

import (
	"context"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

// NewServer returns a server for a consumer's own routes and those of [New].
//
// It accepts every connection, as a probe must not queue behind readers. One that is past the limit
// is closed after its first answer, which on a reader's route is 429.
func NewServer(routes http.Handler) *http.Server {
	var open atomic.Int64
	scrapes := newLimiter(scrapesPerSecond)
	return &http.Server{
		ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
		ConnContext: func(ctx context.Context, _ net.Conn) context.Context {
			return context.WithValue(ctx, connectionKey{}, &connection{surplus: open.Add(1) > maxConnections})
		},
		ConnState: func(_ net.Conn, state http.ConnState) {
			if state == http.StateClosed {
				open.Add(-1)
			}
		},
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if connectionOf(r).surplus {
				w.Header().Set("Connection", "close")
			}
			// Scrapes take turns, since Prometheus would read a refusal as the consumer being down.
			if r.URL.Path == "/metrics" && scrapes.Wait(r.Context()) != nil {
				return // the client has gone
			}
			routes.ServeHTTP(w, r)
		}),
	}
}

// A connection serves one request at a time, so it needs no lock.
type connection struct {
	surplus bool      // it was opened past the limit
	refused time.Time // when it last got a 429
}

type connectionKey struct{}

func connectionOf(r *http.Request) *connection {
	if conn, ok := r.Context().Value(connectionKey{}).(*connection); ok {
		return conn
	}
	return new(connection) // under another server, every request stands alone
}
