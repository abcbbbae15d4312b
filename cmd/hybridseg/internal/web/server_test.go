package web_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"hybridseg/cmd/hybridseg/internal/web"
)

// A pipeListener makes connections in memory, where the virtual clock works and no file limit applies.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error { close(l); return nil }
func (pipeListener) Addr() net.Addr { return &net.UnixAddr{} }

func (l pipeListener) dial() net.Conn {
	client, server := net.Pipe()
	l <- server
	return client
}

func startServer(t *testing.T, s *source) pipeListener {
	routes := http.NewServeMux()
	routes.Handle("/", newHandler(t, s))
	for _, path := range []string{"/healthz", "/metrics"} {
		routes.HandleFunc(path, func(http.ResponseWriter, *http.Request) {})
	}
	server, listener := web.NewServer(routes), make(pipeListener)
	go server.Serve(listener) //nolint:errcheck // it ends with the test
	t.Cleanup(func() { _ = server.Close() })
	return listener
}

// ask returns an answer's status, and whether the connection stays open.
func ask(t *testing.T, conn net.Conn, request string) string {
	t.Helper()
	fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: test\r\n\r\n", request)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, response.Body)
	_ = response.Body.Close()
	return fmt.Sprint(response.StatusCode, " open=", !response.Close)
}

func TestConnectionsPastTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener := startServer(t, &source{})
		var last net.Conn
		for range 4096 {
			last = listener.dial()
		}
		want := func(conn net.Conn, path, want string) {
			t.Helper()
			if got := ask(t, conn, "GET "+path); got != want {
				t.Errorf("%s: got %s, want %s", path, got, want)
			}
		}
		began := time.Now()
		want(listener.dial(), "/healthz", "200 open=false")
		if took := time.Since(began); took > 0 {
			t.Errorf("/healthz waited %s", took)
		}
		want(listener.dial(), "/api/trends", "429 open=false")
		want(last, "/api/trends", "200 open=true")
		_ = last.Close()
		synctest.Wait()
		want(listener.dial(), "/api/trends", "200 open=true")
	})
}

func TestOnlyTheImpatientWaitForARefusal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener := startServer(t, &source{})
		for range 100 { // posts that never come, which leave room for no other
			fmt.Fprint(listener.dial(), "POST /api/tag HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\n")
		}
		synctest.Wait()
		conn := listener.dial()
		for _, c := range []struct{ pause, want time.Duration }{{0, 0}, {0, 2 * time.Millisecond}, {time.Second, 0}} {
			time.Sleep(c.pause)
			began := time.Now()
			if got := ask(t, conn, "POST /api/tag"); got != "429 open=true" || time.Since(began) != c.want {
				t.Errorf("after a pause of %s: got %s in %s, want a refusal in %s", c.pause, got, time.Since(began), c.want)
			}
		}
	})
}

func TestScrapesTakeTurnsAndProbesDoNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn := startServer(t, &source{}).dial()
		for path, want := range map[string]time.Duration{"/metrics": 4 * time.Second, "/healthz": 0} {
			began := time.Now()
			for range 300 {
				if got := ask(t, conn, "GET "+path); got != "200 open=true" {
					t.Fatalf("%s: got %s", path, got)
				}
			}
			if took := time.Since(began).Round(time.Second); took != want {
				t.Errorf("300 requests for %s took %s, want %s", path, took, want)
			}
		}
	})
}
