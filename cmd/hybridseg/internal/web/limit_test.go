package web_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on a virtual clock, so their counts and delays do not depend on the machine.

const shortPost = `{"text": "Off to Lisbon"}`

// A tally is what some clients were told.
type tally struct{ answers, answerBytes, refusals, slowRefusals atomic.Int64 }

// loop has clients repeat a request for a while, and ignore Retry-After.
func loop(t *testing.T, h http.Handler, clients int, span time.Duration, method, target, body string) *tally {
	var got tally
	var group sync.WaitGroup
	end := time.Now().Add(span)
	for range clients {
		group.Go(func() {
			for asked := time.Now(); asked.Before(end); asked = time.Now() {
				response := call(h, method, target, body)
				if response.Code != http.StatusTooManyRequests {
					got.answers.Add(1)
					got.answerBytes.Add(int64(response.Body.Len()))
					time.Sleep(100 * time.Microsecond) // or with no limit the clock would stand still
					continue
				}
				got.refusals.Add(1)
				if time.Since(asked) > 750*time.Millisecond {
					got.slowRefusals.Add(1)
				}
				if response.Header().Get("Retry-After") != "1" {
					t.Errorf("a refusal has the headers %v", response.Header())
					return
				}
			}
		})
	}
	group.Wait()
	return &got
}

func wantAbout(t *testing.T, what string, got *atomic.Int64, want int64) {
	t.Helper()
	if n := got.Load(); n < want*85/100 || n > want*115/100 {
		t.Errorf("%d %s, want about %d", n, what, want)
	}
}

func TestPollsShareOneReadASecond(t *testing.T) {
	for _, trouble := range []error{nil, errors.New("down")} {
		synctest.Test(t, func(t *testing.T) {
			s := source{err: trouble}
			handler := newHandler(t, &s)
			for range 1250 {
				if code := call(handler, "GET", "/api/trends", "").Code; code == http.StatusTooManyRequests {
					t.Fatal("a poll within the limit was refused")
				}
				time.Sleep(2 * time.Millisecond)
			}
			time.Sleep(time.Minute)
			if s.reads != 3 {
				t.Errorf("with error %v, 2.5 s of polls and a quiet minute read the source %d times, want 3", trouble, s.reads)
			}
		})
	}
}

// Three seconds allow five seconds' worth, as two are saved at the start.
func TestEachRouteHasARateOfItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := newHandler(t, &source{})
		for _, c := range []struct {
			method, target, body string
			perSecond            int64
		}{
			{"GET", "/api/trends", "", 750},
			{"GET", "/api/status", "", 1000},
			{"POST", "/api/tag", shortPost, 100},
			{"GET", "/icon.svg", "", 200},
		} {
			got := loop(t, handler, 10, 3*time.Second, c.method, c.target, c.body)
			wantAbout(t, "answers from "+c.target, &got.answers, 5*c.perSecond)
		}
	})
}

func TestLargeRequestsAreLimitedByTheirSize(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s source
		s.publish(t, window(1, entity(strings.Repeat("a", 48<<10), "other", 1)))
		handler := newHandler(t, &s)
		wantAbout(t, "bytes of trends", &loop(t, handler, 10, time.Second, "GET", "/api/trends", "").answerBytes, 3*32<<20)
		long := `{"text": "` + strings.Repeat("Lisbon, ", 512) + `"}`
		wantAbout(t, "posts of 4 KiB", &loop(t, handler, 10, time.Second, "POST", "/api/tag", long).answers, 3*8)
	})
}

func TestNewAnswersTakeABoundedShareOfTheTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newsday(t)
		handler := newHandler(t, s)
		s.change(func() { s.delay = 10 * time.Millisecond })
		var made atomic.Int64
		for i, end := 0, time.Now().Add(time.Minute); time.Now().Before(end); i++ {
			if call(handler, "GET", "/api/stories/s1/posts?at="+at(6+i).Format(time.RFC3339), "").Code == http.StatusOK {
				made.Add(1)
			} else if code := call(handler, "GET", "/api/status", "").Code; code != http.StatusOK {
				t.Fatalf("the status got %d meanwhile", code)
			}
			time.Sleep(5 * time.Millisecond)
		}
		wantAbout(t, "answers of 10 ms", &made, 200+60*5)
	})
}

// Each request here is as if on a new connection.
func TestClientsThatIgnoreRefusalsGetFewOfThem(t *testing.T) {
	for clients, perSecond := range map[int]int64{1: 780, 200: 780, 1000: 1700} {
		synctest.Test(t, func(t *testing.T) {
			got := loop(t, newHandler(t, &source{}), clients, 5*time.Second, "POST", "/api/tag", "{}")
			wantAbout(t, "refusals", &got.refusals, 5*perSecond)
			if slow := got.slowRefusals.Load(); slow > 0 {
				t.Errorf("%d clients: %d refusals took over 750 ms", clients, slow)
			}
		})
	}
}

func TestRequestsAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := newHandler(t, &source{})
		body, sender := io.Pipe()
		for range 100 {
			go handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/api/tag", body))
		}
		time.Sleep(time.Minute)
		during := call(handler, "POST", "/api/tag", shortPost).Code
		_ = sender.Close()
		synctest.Wait()
		if after := call(handler, "POST", "/api/tag", shortPost).Code; during != 429 || after != 200 {
			t.Errorf("beside 100 unfinished requests: %d, and after them: %d; want 429 and 200", during, after)
		}
	})
}
