package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/coder/websocket"

	"hybridseg/stream/post"
)

var httpSchemes = map[string]string{"ws": "http", "wss": "https", "http": "http", "https": "https"}

var client = &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
	if len(via) > 5 || via[0].URL.Scheme == "https" && next.URL.Scheme != "https" {
		return http.ErrUseLastResponse
	}
	return nil
}}

// A refusal is an answer with the wrong status.
type refusal struct {
	host   string
	status int
	wait   time.Duration // that the server asks for
}

// longestWait bounds what a server may ask for.
const longestWait = 15 * time.Minute

func refusalOf(response *http.Response) refusal {
	r := refusal{host: response.Request.URL.Host, status: response.StatusCode}
	after := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(after, 10, 32); err == nil {
		r.wait = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(after); err == nil {
		r.wait = time.Until(at)
	} else if at, err := time.Parse(time.RFC3339, response.Header.Get("X-RateLimit-Reset")); err == nil && r.status == http.StatusTooManyRequests {
		r.wait = time.Until(at)
	}
	r.wait = min(r.wait, longestWait)
	return r
}

func (r refusal) Error() string {
	text := fmt.Sprintf("%s answered %d %s", r.host, r.status, http.StatusText(r.status))
	if r.status == http.StatusUnauthorized {
		text += ": Mastodon needs a user's token with the scope read:statuses"
	}
	return text
}

func (r refusal) isPassing() bool {
	return r.status >= http.StatusInternalServerError || r.status == http.StatusTooManyRequests || r.status == http.StatusRequestTimeout
}

// isFinal allows that a proxy may answer anything while a server that once worked restarts.
func (r refusal) isFinal(everConnected bool) bool {
	return r.status == http.StatusUnauthorized || !everConnected && !r.isPassing()
}

// get returns the body of a page.
func (s *session) get(ctx context.Context, u url.URL, header http.Header) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, s.config.Patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header = header
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, refusalOf(response)
	}
	return io.ReadAll(io.LimitReader(response.Body, post.MaxRecordBytes))
}

// A connection is a WebSocket that notices when it hangs.
type connection struct {
	*session
	socket *websocket.Conn
}

func (s *session) dial(ctx context.Context, u url.URL, header http.Header) (connection, error) {
	ctx, cancel := context.WithTimeout(ctx, s.config.Patience)
	defer cancel()
	socket, response, err := websocket.Dial(ctx, u.String(), &websocket.DialOptions{HTTPClient: client, HTTPHeader: header}) //nolint:bodyclose // Dial does
	if errors.Is(err, websocket.ErrBadStatus) {
		err = refusalOf(response)
	}
	if err != nil {
		return connection{}, err
	}
	socket.SetReadLimit(-1) // read has its own, which does not end the connection
	s.connected = true
	s.metrics.connected.Set(1)
	s.config.Log.Info("connected", "to", u.Host)
	return connection{s, socket}, nil
}

func (c connection) close() {
	_ = c.socket.CloseNow() // it may have closed itself
	c.metrics.connected.Set(0)
}

// each calls use with each message. A server that answers pings may have stalled all the same, so
// a longer silence ends the connection too.
func (c connection) each(ctx context.Context, silence time.Duration, use func([]byte) error) error {
	for {
		message, err := c.read(ctx, silence)
		if err != nil {
			return err
		}
		if len(message) > post.MaxRecordBytes {
			c.reject(fmt.Sprintf("it is over the limit of %d MiB", post.MaxRecordBytes>>20))
		} else if err := use(message); err != nil {
			return err
		}
	}
}

// read keeps watch only while it waits, as pongs are not read while Kafka holds a post up.
func (c connection) read(ctx context.Context, silence time.Duration) ([]byte, error) {
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	defer time.AfterFunc(silence, func() { hangUp(fmt.Errorf("nothing has come for %s", silence)) }).Stop()
	defer time.AfterFunc(c.config.Patience, func() { hangUp(c.pingUntil(ctx.Done())) }).Stop()

	var message []byte
	_, reader, err := c.socket.Reader(ctx)
	if err == nil {
		message, err = io.ReadAll(io.LimitReader(reader, post.MaxRecordBytes+1))
	}
	if err == nil && len(message) > post.MaxRecordBytes {
		_, err = io.Copy(io.Discard, reader)
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return message, err
}

func (c connection) pingUntil(done <-chan struct{}) error {
	for {
		// Not the read's context: to cancel a ping as it is written would close the socket.
		ctx, cancel := context.WithTimeout(context.Background(), c.config.Patience)
		err := c.socket.Ping(ctx)
		cancel()
		if err != nil {
			return errors.New("the connection hangs: a ping had no answer")
		}
		select {
		case <-done:
			return nil
		case <-time.After(c.config.Patience):
		}
	}
}
