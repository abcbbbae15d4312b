package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// A crowd is some clients, each with a connection of its own, that make some requests in turn and ignore Retry-After.
type crowd struct {
	name     string
	clients  int
	every    time.Duration // 0 is without a pause
	requests []string
}

// httpRequest is written by hand, as net/http's client would take more of the cores than the server does.
func httpRequest(method, target, body string) string {
	return fmt.Sprintf("%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", method, target, len(body), body)
}

// replies holds how long each request took, by its status.
type replies struct {
	mutex sync.Mutex
	took  map[int][]time.Duration
}

func (r *replies) add(status int, took time.Duration) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.took[status] = append(r.took[status], took)
}

// take returns the replies since it was last called.
func (r *replies) take() (took map[int][]time.Duration) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	took, r.took = r.took, map[int][]time.Duration{}
	return took
}

// start sets the clients going, spread evenly over their interval, until stop is called.
func (c crowd) start(ctx context.Context, address string) (seen *replies, stop func() error) {
	ctx, cancel := context.WithCancel(ctx)
	seen = &replies{took: map[int][]time.Duration{}}
	var clients errgroup.Group
	for i := range c.clients {
		clients.Go(func() error {
			err := c.repeat(ctx, address, c.every*time.Duration(i)/time.Duration(c.clients), seen)
			if ctx.Err() != nil {
				return nil
			}
			return err
		})
	}
	return seen, func() error { cancel(); return clients.Wait() }
}

func (c crowd) repeat(ctx context.Context, address string, wait time.Duration, seen *replies) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	reader := bufio.NewReaderSize(conn, 64<<10)
	for turn := 0; pause(ctx, wait) == nil; turn++ {
		asked := time.Now()
		if _, err := io.WriteString(conn, c.requests[turn%len(c.requests)]); err != nil {
			return err
		}
		response, err := http.ReadResponse(reader, nil)
		if err != nil {
			return err
		}
		if err := response.Body.Close(); err != nil { // which reads it
			return err
		}
		seen.add(response.StatusCode, time.Since(asked))
		wait = c.every - time.Since(asked)
	}
	return nil
}
