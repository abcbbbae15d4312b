package source_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/source"
	"hybridseg/stream/source/sourcetest"
)

const (
	patience = 150 * time.Millisecond
	last     = "the last post"
)

// A reading is what a source gave, up to the last post.
type reading struct {
	texts   []string // "-" for a retraction
	cursors []string
	log     bytes.Buffer
	err     error
}

// follow reads a source, and calls publish once it has connected.
func follow(t *testing.T, server *sourcetest.Server, config source.Config, cursor string, publish func()) *reading {
	t.Helper()
	r, errDone := new(reading), errors.New("done")
	config.Log, config.Token = slog.New(slog.NewTextHandler(&r.log, nil)), cmp.Or(config.Token, sourcetest.Token)
	config.Patience = cmp.Or(config.Patience, patience)
	s, err := source.New(config)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	go func(before int) {
		for len(server.Connections()) == before && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		publish()
	}(len(server.Connections()))
	r.err = s.Follow(ctx, cursor, func(p post.Post, cursor string) error {
		if r.texts, r.cursors = append(r.texts, cmp.Or(p.Text, "-")), append(r.cursors, cursor); p.Text == last {
			return errDone
		}
		return nil
	})
	if errors.Is(r.err, errDone) {
		r.err = nil
	}
	return r
}

func (r *reading) want(t *testing.T, gap bool, texts ...string) {
	t.Helper()
	if r.err != nil || !slices.Equal(r.texts, texts) || strings.Contains(r.log.String(), "a gap in") != gap {
		t.Errorf("got %q and %v, want %q and gap %t\n%s", r.texts, r.err, texts, gap, &r.log)
	}
}

func numbered(n int) (texts []string) {
	for i := range n {
		texts = append(texts, fmt.Sprint("post ", i))
	}
	return append(texts, last)
}

func start(t *testing.T, faults ...sourcetest.Fault) *sourcetest.Server {
	server := sourcetest.Start(faults...)
	t.Cleanup(server.Close)
	return server
}

func onEach(t *testing.T, faults []sourcetest.Fault, test func(*testing.T, *sourcetest.Server, source.Config)) {
	for _, platform := range []string{"jetstream", "mastodon"} {
		t.Run(platform, func(t *testing.T) {
			t.Parallel()
			server := start(t, faults...)
			test(t, server, source.Config{URL: map[string]string{"jetstream": server.Jetstream, "mastodon": server.Mastodon}[platform]})
		})
	}
}

func TestFaultsLoseAndRepeatNothing(t *testing.T) {
	for name, faults := range map[string][]sourcetest.Fault{
		"none":           nil,
		"drops":          {{After: 1}, {After: 3}, {After: 50}, {After: 2}, {After: 20}},
		"stall":          {{After: 30, Stall: true}},
		"stall and pong": {{After: 30, Stall: true, Pongs: true}},
		"replay":         {{After: 90}, {Replay: true, After: 100}, {Replay: true}},
		"refusals":       {{After: 30}, {Refuse: 502}, {Refuse: 404}, {Refuse: 503}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			onEach(t, faults, func(t *testing.T, server *sourcetest.Server, config source.Config) {
				server.Post("from before the start")
				for range 10 { // more than a reconnection goes back
					server.Send(`{"did":"did:plc:a","time_us":TIME,"kind":"identity"}`)
				}
				texts := numbered(150)
				follow(t, server, config, "", func() { server.Post(texts...) }).want(t, false, texts...)
			})
		})
	}
}

func TestThrottlingIsObeyed(t *testing.T) {
	onEach(t, []sourcetest.Fault{{After: 1}, {Refuse: http.StatusTooManyRequests}}, func(t *testing.T, server *sourcetest.Server, config source.Config) {
		follow(t, server, config, "", func() {
			for server.Post("first"); len(server.Connections()) < 3 && t.Context().Err() == nil; {
				time.Sleep(time.Millisecond)
			}
			server.Post(last)
		}).want(t, false, "first", last)
		if at := server.Connections(); at[2].Sub(at[1]) < time.Second {
			t.Errorf("came back after %s, when told to wait a second", at[2].Sub(at[1]))
		}
	})
}

func TestACursorResumesAtItsPost(t *testing.T) {
	onEach(t, nil, func(t *testing.T, server *sourcetest.Server, config source.Config) {
		texts := numbered(100)
		first := follow(t, server, config, "", func() { server.Post(texts...) })
		again := follow(t, server, config, first.cursors[30], func() {})
		if from := len(texts) - len(again.texts); from > 30 || from < 20 {
			t.Errorf("resumed at post %d, want a little before 30", from)
		} else {
			again.want(t, false, texts[from:]...)
		}
	})
}

func TestAGapIsReported(t *testing.T) {
	onEach(t, nil, func(t *testing.T, server *sourcetest.Server, config source.Config) {
		first := follow(t, server, config, "", func() { server.Post(last) })
		server.Post("lost", "lost too")
		server.Forget()
		follow(t, server, config, first.cursors[0], func() { server.Post(last) }).want(t, true, last)
	})
}

func TestDeletesGoThroughAndBadEventsDoNot(t *testing.T) {
	onEach(t, nil, func(t *testing.T, server *sourcetest.Server, config source.Config) {
		config.Patience = time.Minute
		r := follow(t, server, config, "", func() {
			server.Post("regretted")
			server.Send(`{"time_us": TIME, broken`)
			server.Send(strings.Repeat(" ", post.MaxRecordBytes+100))
			server.Delete(0)
			server.Post(last)
		})
		r.want(t, false, "regretted", "-", last)
		if len(server.Connections()) != 1 || strings.Count(r.log.String(), "cannot be read") != 1 {
			t.Errorf("want one connection and one warning:\n%s", &r.log)
		}
	})
}

func TestOldPostsOfAResyncDoNotCount(t *testing.T) {
	server := start(t)
	const oldKey, freshKey = "3jzfcijpj2z2a", "3kmn2isio2222" // of June 2023, and of the first event
	flat := func(kind, fields string) {
		server.Send(`{"$type":"message","payload":{"$type":"network.bsky.jetstream.subscribeEvents#` + kind + `","did":"did:plc:r","time":"2024-03-01T12:00:05Z",` + fields + `}}`)
	}
	create := func(key, written, text string) string {
		return fmt.Sprintf(`"collection":"app.bsky.feed.post","operation":"create","rkey":%q,"record":{"createdAt":%q,"text":%q}`, key, written, text)
	}
	follow(t, server, source.Config{URL: server.Jetstream}, "", func() {
		server.Send(`{"did":"did:plc:r","time_us":TIME,"commit":{` + create(oldKey, "2023-06-30T15:03:01Z", "old") + `}}`)
		flat("commit", create(freshKey, "2001-01-01T00:00:00Z", "from a wrong clock"))
		flat("commit", create("a", "2024-03-01T11:50:00Z", "delayed"))
		flat("sync", `"sync":{}`)
		flat("commit", create("b", "2024-03-01T11:51:00Z", "from just before the resync"))
		flat("commit", create("c", "2024-03-01T12:00:05Z", "new"))
		flat("account", `"account":{"active":false}`)
		server.Post(last)
	}).want(t, false, "from a wrong clock", "delayed", "new", "-", last)
}

func TestAWrongTokenIsFinalAndNeverShown(t *testing.T) {
	server := start(t)
	r := follow(t, server, source.Config{URL: server.Mastodon, Token: "mistyped"}, "", func() {})
	if r.err == nil || !strings.Contains(r.err.Error(), "401") || strings.Contains(r.err.Error()+r.log.String(), "mistyped") {
		t.Errorf("got %v\n%s", r.err, &r.log)
	}
	r = follow(t, server, source.Config{URL: server.Mastodon}, "", func() {
		server.Send(`{"error":"what is ` + sourcetest.Token + `?"}`)
		server.Post(last)
	})
	if log := r.log.String(); !strings.Contains(log, "what is") || strings.Contains(log, sourcetest.Token) {
		t.Errorf("want the server's error without the token:\n%s", log)
	}
}

func TestURLsAskForTheRightStream(t *testing.T) {
	var asked []string
	streaming := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, "streaming "+r.URL.String()+" "+r.Header.Get("Authorization"))
		w.WriteHeader(http.StatusBadRequest)
	}))
	defer streaming.Close()
	socket := "ws" + strings.TrimPrefix(streaming.URL, "http")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api/v2/instance" {
			asked = append(asked, r.URL.String())
		}
		fmt.Fprintf(w, `{"configuration":{"urls":{"streaming":%q}}}`, socket)
	}))
	defer site.Close()
	for url, want := range map[string]string{
		socket: "streaming /subscribe?wantedCollections=app.bsky.feed.post ",
		socket + "/xrpc/network.bsky.jetstream.subscribeEvents?cursor=7": "streaming /xrpc/network.bsky.jetstream.subscribeEvents?collections=app.bsky.feed.post&cursor=7 ",
		site.URL + "/":             "/api/v1/timelines/public?limit=40, streaming /api/v1/streaming?stream=public Bearer t",
		site.URL + "/public/local": "/api/v1/timelines/public?limit=40&local=true, streaming /api/v1/streaming?stream=public%3Alocal Bearer t",
		site.URL + "/tags/go":      "/api/v1/timelines/tag/go?limit=40, streaming /api/v1/streaming?stream=hashtag&tag=go Bearer t",
	} {
		asked = nil
		s, err := source.New(source.Config{URL: url, Token: "t"})
		if err == nil {
			err = s.Follow(t.Context(), "", nil)
		}
		if got := strings.Join(asked, ", "); got != want || !strings.Contains(err.Error(), "400") {
			t.Errorf("%s: asked for %q and got %v, want %q", url, got, err, want)
		}
	}
	for _, url := range []string{"", "social.example", "ftp://social.example", site.URL + "/home", site.URL + "?access_token=secret", "ws://me:secret@127.0.0.1"} {
		if _, err := source.New(source.Config{URL: url}); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v", url, err)
		}
	}
}
