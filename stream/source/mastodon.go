package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"hybridseg/access"
)

const streamingPath = "/api/v1/streaming"

// A mastodon's cursor is the highest id of a status. The stream cannot resume, so what was missed
// is read from the timeline that matches it.
type mastodon struct {
	server      url.URL
	socket      url.URL // with no host until the server has named it
	timeline    url.URL
	header      http.Header
	last        string // the cursor
	anchor      string // until there is one, the newest status from before the first connection
	interrupted bool   // something may have been missed
}

// newMastodon takes the URL of a server, of its page for a timeline or a hashtag, or of a stream.
func newMastodon(u url.URL, token access.Secret) (_ *mastodon, name string, _ error) {
	path := strings.Trim(strings.TrimPrefix(u.Path, streamingPath), "/")
	stream, tag := cmp.Or(u.Query().Get("stream"), strings.ReplaceAll(path, "/", ":"), "public"), u.Query().Get("tag")
	if page, isTag := strings.CutPrefix(path, "tags/"); isTag {
		stream, tag = "hashtag", page
	}
	m := &mastodon{server: url.URL{Scheme: httpSchemes[u.Scheme], Host: u.Host}, header: http.Header{}}
	subscription, filter := url.Values{"stream": {stream}}, url.Values{}
	kind, scope, _ := strings.Cut(stream, ":")
	switch m.timeline = m.server; {
	case kind == "public" && slices.Contains([]string{"", "local", "remote"}, scope):
		m.timeline.Path = "/api/v1/timelines/public"
	case kind == "hashtag" && slices.Contains([]string{"", "local"}, scope) && tag != "":
		m.timeline.Path = "/api/v1/timelines/tag/" + tag
		subscription.Set("tag", tag)
	default:
		return nil, "", errors.New("a Mastodon server's URL may end in /public/local, /public/remote or /tags/NAME, and in nothing else")
	}
	if scope != "" {
		filter.Set(scope, "true")
	}
	m.socket, m.timeline.RawQuery = url.URL{Path: streamingPath, RawQuery: subscription.Encode()}, filter.Encode()
	if u.Scheme != m.server.Scheme {
		m.socket.Scheme, m.socket.Host = u.Scheme, u.Host
	}
	if token := strings.TrimSpace(string(token)); token != "" {
		m.header.Set("Authorization", "Bearer "+token)
	}
	return m, u.Host + "?" + m.socket.RawQuery, nil
}

func (m *mastodon) resume(cursor string) { m.last, m.interrupted = cursor, cursor != "" }

func (m *mastodon) stream(ctx context.Context, s *session) error {
	if err := m.findSocket(ctx, s); err != nil {
		return err
	}
	// A long gap is read before connecting, since the server drops a socket that is not read.
	if err := m.catchUp(ctx, s); err != nil && !isClosed(err) {
		return err
	}
	conn, err := s.dial(ctx, m.socket, m.header)
	if err != nil {
		return err
	}
	defer conn.close()
	switch err := m.catchUp(ctx, s); {
	case err != nil && !isClosed(err):
		return err
	case err != nil && m.interrupted:
		s.gap("after", m.last, "cause", err)
	case m.interrupted:
		s.config.Log.Warn("caught up with the posts; Mastodon cannot give the deletes of the gap")
	}
	m.interrupted = true
	return conn.each(ctx, 12*s.config.Patience, func(message []byte) error {
		switch event := gjson.ParseBytes(message); {
		case event.Get("status").Int() == http.StatusUnauthorized:
			return refusal{host: m.socket.Host, status: http.StatusUnauthorized}
		case event.Get("error").Exists():
			return fmt.Errorf("the server reports %.200q", s.withoutToken(event.Get("error").String()))
		case event.Get("event").Str == "update":
			m.pass(gjson.Get(event.Get("payload").Str, "id").String())
		}
		return s.forward(message, m.last)
	})
}

// isClosed reports whether an error says that a server does not offer a page, to us at least.
func isClosed(err error) bool {
	var refused refusal
	return errors.As(err, &refused) && !refused.isPassing()
}

// findSocket asks the server where it streams from, which on a large one is another host.
func (m *mastodon) findSocket(ctx context.Context, s *session) error {
	if m.socket.Host != "" {
		return nil
	}
	about, err := s.get(ctx, *m.server.JoinPath("/api/v2/instance"), m.header)
	if err != nil && !isClosed(err) {
		return err
	}
	named, err := url.Parse(gjson.GetBytes(about, "configuration.urls.streaming").Str)
	if err != nil || named.Host == "" {
		named = &m.server
	}
	// The token stays encrypted, whatever the server says.
	m.socket.Scheme, m.socket.Host = named.Scheme, named.Host
	if m.server.Scheme == "https" {
		m.socket.Scheme = "wss"
	}
	return nil
}

// catchUp reads the timeline from the cursor to the present or, the first time, notes where the present is.
func (m *mastodon) catchUp(ctx context.Context, s *session) error {
	after := cmp.Or(rewound(m.last), m.anchor)
	if after != "" && !m.interrupted {
		return nil
	}
	for longest := 0; ; {
		page, err := m.page(ctx, s, after)
		if err != nil {
			return err
		}
		newest := "0"
		if len(page) > 0 {
			newest = idOf(page[len(page)-1])
		}
		if after == "" {
			m.anchor = newest
		}
		if after == "" || compareIDs(newest, after) <= 0 {
			return nil
		}
		for _, status := range page {
			m.pass(idOf(status))
			if err := s.forward([]byte(status.Raw), m.last); err != nil {
				return err
			}
		}
		if len(page) < longest { // on a busy server, no page is ever empty
			return nil
		}
		after, longest = newest, len(page)
	}
}

// page returns the statuses just after an id, or else the newest, with the oldest first.
func (m *mastodon) page(ctx context.Context, s *session, after string) ([]gjson.Result, error) {
	u, query := m.timeline, m.timeline.Query()
	if query.Set("limit", "40"); after != "" {
		query.Set("min_id", after)
	}
	u.RawQuery = query.Encode()
	body, err := s.get(ctx, u, m.header)
	if err != nil {
		return nil, err
	}
	statuses := gjson.ParseBytes(body)
	if !statuses.IsArray() { // some other page, which answers for every path
		return nil, refusal{host: u.Host, status: http.StatusNotFound}
	}
	page := statuses.Array()
	slices.SortFunc(page, func(a, b gjson.Result) int { return compareIDs(idOf(a), idOf(b)) })
	return page, nil
}

func (m *mastodon) pass(id string) {
	if compareIDs(id, m.last) > 0 {
		m.last = strings.Clone(id)
	}
}

func idOf(status gjson.Result) string { return status.Get("id").String() }

func compareIDs(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// rewound returns an id from a little before one, since statuses are not streamed quite in their order.
// Mastodon's own ids are a time in milliseconds and 16 bits more.
func rewound(id string) string {
	const leastTimed, tenSeconds = 1 << 56, 10_000 << 16
	switch n, err := strconv.ParseUint(id, 10, 64); {
	case err != nil || n == 0:
		return id
	case n < leastTimed:
		return strconv.FormatUint(n-1, 10)
	default:
		return strconv.FormatUint(n-tenSeconds, 10)
	}
}
