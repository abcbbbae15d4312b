package web_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"
)

// An eventStream is a client of /api/events on a real server, whose timeouts it must outlast.
type eventStream struct {
	*testing.T
	lines *bufio.Scanner
}

func follow(t *testing.T, listener pipeListener, query, lastID string) eventStream {
	client := http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return listener.dial(), nil }}}
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://localhost/api/events"+query, nil)
	must(t, err)
	request.Header.Set("Last-Event-ID", lastID)
	response, err := client.Do(request) //nolint:bodyclose // it ends with the test
	must(t, err)
	if kind := response.Header.Get("Content-Type"); kind != "text/event-stream" {
		t.Fatalf("%s, of type %s", response.Status, kind)
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 1<<20)
	return eventStream{t, lines}
}

// next returns the id and data of the next event of a kind, and holds every event to its schema.
func (s eventStream) next(kind string) (id, data string) {
	s.Helper()
	event, giveUp := map[string]string{}, time.Now().Add(time.Minute)
	for s.lines.Scan() && time.Now().Before(giveUp) {
		if name, value, isField := strings.Cut(s.lines.Text(), ": "); isField {
			event[name] = value
			continue
		}
		validate(s.T, "/components/schemas/"+map[string]string{"window": "Window", "status": "Status"}[event["event"]], []byte(event["data"]))
		if event["event"] == kind {
			return event["id"], event["data"]
		}
		clear(event)
	}
	s.Fatalf("no %s event came: %v", kind, s.lines.Err())
	return "", ""
}

func (s eventStream) wantWindow(want string) {
	s.Helper()
	id, data := s.next("window")
	if got := fmt.Sprint(id, " ", gjson.Get(data, "window_end").Time().Minute(), " ", gjson.Get(data, "top.#.name")); got != want {
		s.Errorf("got the event %s, want %s", got, want)
	}
}

func TestEvents(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newsday(t)
		listener := startServer(t, s)
		live := follow(t, listener, "?limit=1", "")
		live.wantWindow(`2 6 ["Dára Quill"]`)
		for range 40 { // for longer than any of the server's timeouts
			live.next("status")
		}
		s.publish(t, window(7, entity("Porto", "location", 3)), window(8))
		live.wantWindow(`3 7 ["Porto"]`)
		live.wantWindow(`4 8 []`)
		s.publish(t, window(7, entity("Faro", "location", 3)))
		live.wantWindow(`5 7 ["Faro"]`)

		s.change(func() { s.err = errors.New("down") })
		live.next("status")
		if _, data := live.next("status"); gjson.Get(data, "state").Str != "unreadable" {
			t.Errorf("with Redis down, the status is %s", data)
		}
		s.change(func() { s.err = nil })

		resumed := follow(t, listener, "?type=location", "1")
		for _, want := range []string{`2 6 ["Lisbon"]`, `4 8 []`, `5 7 ["Faro"]`} {
			resumed.wantWindow(want)
		}
	})
}

func TestStreamsAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener := startServer(t, &source{})
		for range 1024 {
			fmt.Fprint(listener.dial(), "GET /api/events HTTP/1.1\r\nHost: test\r\n\r\n")
		}
		synctest.Wait()
		for path, want := range map[string]string{"/api/events": "429 open=true", "/api/status": "200 open=true"} {
			if got := ask(t, listener.dial(), "GET "+path); got != want {
				t.Errorf("%s: got %s, want %s", path, got, want)
			}
		}
		time.Sleep(time.Minute) // clients that never read are cut off
		follow(t, listener, "", "").next("status")
	})
}
