//go:build unix

package faults

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"hybridseg/systemtest/testenv"
)

// What readers cost is measured in bench. Here a consumer must go on working, and answering, under a crowd.
func TestCrowdOfReaders(t *testing.T) {
	r := newRig(t, 2, never)
	consumer := r.join()
	consumer.WaitForLog("msg=listening")
	url := listening.FindStringSubmatch(consumer.Stderr())[1]
	polls := startCrowd(t, 1000, http.MethodGet, url+"/api/trends", "")
	tags := startCrowd(t, 200, http.MethodPost, url+"/api/tag", `{"text": "just landed in Lisbon with Dara Quill"}`)

	r.flow(3 * time.Minute)
	r.settle()
	testenv.Eventually(t, "both crowds to get answers and refusals", func() bool {
		for _, path := range []string{"/healthz", "/metrics"} {
			if status, body := r.get(consumer, path); status != http.StatusOK {
				t.Fatalf("%s: %d %s", path, status, body)
			}
		}
		return min(polls.answers.Load(), polls.refusals.Load(), tags.answers.Load(), tags.refusals.Load()) > 0
	})
	polls.stop()
	tags.stop()
	r.finish()
}

type crowd struct {
	answers, refusals atomic.Int64
	stop              func()
}

// startCrowd has clients repeat a request without a pause, until it is stopped.
func startCrowd(t *testing.T, clients int, method, url, body string) *crowd {
	var c crowd
	var group sync.WaitGroup
	ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	c.stop = func() { cancel(); group.Wait(); client.CloseIdleConnections() }
	t.Cleanup(c.stop)
	for range clients {
		group.Go(func() {
			for {
				request, _ := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body)) // the URL is the consumer's own
				response, err := client.Do(request)
				if err != nil {
					if ctx.Err() == nil {
						t.Error(err)
					}
					return
				}
				_, _ = io.Copy(io.Discard, response.Body)
				_ = response.Body.Close()
				switch {
				case response.StatusCode == http.StatusOK:
					c.answers.Add(1)
				case response.StatusCode == http.StatusTooManyRequests && response.Header.Get("Retry-After") != "":
					c.refusals.Add(1)
				default:
					t.Errorf("%s: %s, with the headers %v", url, response.Status, response.Header)
					return
				}
			}
		})
	}
	return &c
}
