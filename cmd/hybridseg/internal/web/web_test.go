package web_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"hybridseg/cmd/hybridseg/internal/web"
	"hybridseg/ner"
	"hybridseg/stream/post"
)

// want checks the value at a gjson path of an answer.
func want(t *testing.T, h http.Handler, target, path, want string) {
	t.Helper()
	response := call(h, "GET", target, "")
	if got := gjson.GetBytes(response.Body.Bytes(), path).Raw; got != want {
		t.Errorf("%s: %s is %s, want %s (status %d)", target, path, got, want, response.Code)
	}
}

func TestTrends(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s source
		h := newHandler(t, &s)
		want(t, h, "/api/trends", "@this", `{"latest":null,"windows":[]}`+"\n")
		for minute := range 70 {
			s.publish(t, window(minute-62))
		}
		const ends = "[latest.window_end,windows.#]"
		want(t, h, "/api/trends", ends, `["2024-03-01T12:07:00Z",60]`)
		want(t, h, "/api/trends?after=", ends, `["2024-03-01T12:07:00Z",60]`)
		want(t, h, "/api/trends?after=2024-03-01T13:05:00+01:00", ends, `["2024-03-01T12:07:00Z",2]`)
		want(t, h, "/api/trends?after=2024-03-01T12:07:00Z", ends, `["2024-03-01T12:07:00Z",0]`)
	})
}

func TestViews(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHandler(t, newsday(t))
		for _, c := range [][3]string{
			{"/api/windows", "windows.#.[window_end,lead.id]", `[["2024-03-01T12:05:00Z"],["2024-03-01T12:06:00Z","s1"]]`},
			{"/api/windows?limit=1", "windows.#.window_end", `["2024-03-01T12:06:00Z"]`},
			{"/api/windows/2024-03-01T12:05:59Z?limit=2", "top.#.name", `["Quill","Dára Quill"]`},
			{"/api/windows/latest", "[top.#,types,languages]", `[50,["location","other","person"],["en","pt"]]`},
			{"/api/windows/latest", "top.0.[change,gain,named_with.0.name]", `["exactly",11,"Lisbon"]`},
			{"/api/windows/latest?type=places", "[top.#.[name,rank,gain],stories.#]", `[[["Lisbon",62,5]],1]`},
			{"/api/windows/latest?lang=pt-BR", "[top.#.name,stories.#]", `[["Lisbon"],0]`},
			{"/api/windows/latest?lang=en&type=location", "top", `[]`},
			{"/api/windows/latest?bursting=true", "top.#.name", `["Dára Quill"]`},
			{"/api/trends?bursting=false&limit=1", "windows.#.top.#.name", `[["Quill"],["Filler x"]]`},
			{"/api/stories", "stories.0.things.#.description", `["capital of Portugal"]`},
			{"/api/stories?status=new", "stories", `[]`},
			{"/api/stories?type=work", "stories", `[]`},
			{"/api/stories?at=2024-03-01T12:05:00Z", "stories", `[]`},
			{"/api/stories/s1", "[record.rank,history.#.authors]", `[1,[50]]`},
			{"/api/stories/s1?at=2024-03-01T12:05:00Z", "record", `null`},
			{"/api/things/dara-quill", "history.#.authors", `[34,45]`},
			{"/api/things/quill", "[id,record.name,history.#.authors]", `["dara-quill","Dára Quill",[34,45]]`},
			{"/api/things/lisbon?after=2024-03-01T12:05:00Z&at=2020-01-01T00:00:00Z", "[wikipedia,record,history.#.authors]", `["Lisbon",null,[75]]`},
			{"/api/search?q=DARA", "[things.#.[id,authors,peak_at],stories.#.id]", `[[["dara-quill",45,"2024-03-01T12:06:00Z"]],["s1"]]`},
			{"/api/search?q=quill", "things.#.id", `["dara-quill"]`},
			{"/api/search?q=filler&limit=3", "things.#", `3`},
		} {
			want(t, h, c[0], c[1], c[2])
		}
	})
}

func TestStatusTellsHowFreshTheDataIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s source
		h := newHandler(t, &s)
		wantState := func(state string) { t.Helper(); want(t, h, "/api/status", "state", `"`+state+`"`) }
		want(t, h, "/api/status", "[state,input]", `["empty",{"brokers":["broker:9092"],"topic":"posts"}]`)
		s.change(func() { s.overview.HasPosts = true })
		wantState("filling")
		s.publish(t, window(5))
		time.Sleep(time.Until(at(5)))
		s.publish(t, window(5))
		want(t, h, "/api/status", "[state,input]", `["live"]`)
		time.Sleep(5 * time.Minute)
		wantState("silent")
		s.publish(t, window(6))
		wantState("behind")
		s.change(func() { s.overview.Stalled = true })
		wantState("stalled")
		s.change(func() { s.err = errors.New("down") })
		want(t, h, "/api/status", "[state,window_end]", `["unreadable","2024-03-01T12:06:00Z"]`)

		s.change(func() { s.err, s.overview.Stalled, s.delay = nil, false, 20*time.Second })
		began := time.Now()
		wantState("unreadable")
		wantState("unreadable")
		if took := time.Since(began); took != 3*time.Second {
			t.Errorf("two answers beside a frozen Redis took %s", took)
		}
		s.change(func() { s.delay = 0 })
		time.Sleep(20 * time.Second)
		wantState("behind")
	})
}

func TestTextIsServedOnlyToItsAudience(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newsday(t)
		handlers := map[web.Audience]http.Handler{}
		for _, c := range []struct {
			audience           web.Audience
			peer, host, header string
			served             bool
		}{
			{web.Loopback, "127.0.0.1:5000", "127.0.0.1:9464", "", true},
			{web.Loopback, "[::1]:5000", "[::1]:9464", "", true},
			{web.Loopback, "127.0.0.1:5000", "LOCALHOST", "", true},
			{web.Loopback, "127.0.0.1:5000", "rebound.example:9464", "", false},
			{web.Loopback, "127.0.0.1:5000", "127.0.0.1.example", "", false},
			{web.Loopback, "192.0.2.1:5000", "localhost:9464", "", false},
			{web.Loopback, "127.0.0.1:5000", "localhost:9464", "X-Forwarded-For", false},
			{web.Anyone, "192.0.2.1:5000", "desk.example", "", true},
			{web.Nobody, "127.0.0.1:5000", "localhost:9464", "", false},
		} {
			if handlers[c.audience] == nil { // shared, as its cached answers must not cross over
				handlers[c.audience] = newHandlerFor(t, s, c.audience)
			}
			for _, target := range []string{"/api/stories/s1/posts", "/api/things/dara-quill/posts"} {
				request, response := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
				if request.RemoteAddr, request.Host = c.peer, c.host; c.header != "" {
					request.Header.Set(c.header, "192.0.2.1")
				}
				handlers[c.audience].ServeHTTP(response, request)
				if served := strings.Contains(response.Body.String(), "is here"); served != c.served || response.Code != 200 || response.Header().Get("Cache-Control") != "no-store" {
					t.Errorf("%+v: %d %v %s", c, response.Code, response.Header(), response.Body)
				}
			}
		}
		h := handlers[web.Loopback]
		want(t, h, "/api/stories/s1/posts", "posts.#.[id,no_text]", `[["held"],["gone","expired"],["marked","sensitive"]]`)
		s.change(func() { s.posts = map[string]post.Post{"held": {Retracts: post.OnePost}} })
		want(t, h, "/api/things/dara-quill/posts", "posts", `[]`)
	})
}

func TestPostsLinkToTheirPlatform(t *testing.T) {
	for id, link := range map[string]string{
		"1763534653748150273":                             `"https://x.com/i/status/1763534653748150273"`,
		"at://did:plc:demo/app.bsky.feed.post/3kdemo":     `"https://bsky.app/profile/did:plc:demo/post/3kdemo"`,
		"https://social.example/users/demo/statuses/9001": `"https://social.example/users/demo/statuses/9001"`,
		"17": "", "9000000000000000000": "", "demo-1": "", "javascript:alert(1)": "", "https://x.com@social.example/": "",
	} {
		synctest.Test(t, func(t *testing.T) {
			var s source
			record := entity("Lisbon", "location", 3)
			record.SampleIDs = []string{id}
			s.publish(t, window(5, record))
			want(t, newHandler(t, &s), "/api/things/lisbon/posts", "posts.0.url", link)
		})
	}
}

func TestAnswersAreCompressedAndTagged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newsday(t)
		h := newHandler(t, s)
		for _, target := range []string{"/", "/desk.js", "/api/openapi.json", "/api/trends"} {
			plain, packed := call(h, "GET", target, "", "Accept-Encoding", "gzip;q=0"), call(h, "GET", target, "", "Accept-Encoding", "br, gzip;q=0.5")
			size := packed.Body.Len()
			unpacker, err := gzip.NewReader(packed.Body)
			must(t, err)
			unpacked, err := io.ReadAll(unpacker)
			must(t, err)
			if !bytes.Equal(unpacked, plain.Body.Bytes()) || 2*size > len(unpacked) || packed.Header().Get("Content-Encoding") != "gzip" || packed.Header().Get("Vary") != "Accept-Encoding" {
				t.Errorf("%s: %d bytes in place of %d, with %v", target, size, plain.Body.Len(), packed.Header())
			}
			if again := call(h, "GET", target, "", "If-None-Match", `"other", `+plain.Header().Get("ETag")); again.Code != 304 || again.Body.Len() > 0 {
				t.Errorf("%s, asked again: %d", target, again.Code)
			}
		}
		etag := call(h, "GET", "/api/trends", "").Header().Get("ETag")
		s.publish(t, window(7))
		if code := call(h, "GET", "/api/trends", "", "If-None-Match", etag).Code; code != 200 {
			t.Errorf("after a new window: %d", code)
		}
	})
}

func TestTag(t *testing.T) {
	pipeline, err := sharedPipeline()
	must(t, err)
	var posts []*ner.Analysis
	for _, opening := range []string{"just met", "so proud of", "we all love", "thank you"} {
		for _, closing := range []string{"tonight", "at the festival", "for the song", "again", "on the radio"} {
			posts = append(posts, pipeline.Analyze(opening+" Paper Lantern Riot "+closing, "en"))
		}
	}
	s := source{learned: new(ner.Context)}
	_, evidence := pipeline.Judge(posts, nil)
	s.learned.Add(evidence)
	h := newHandler(t, &s)
	tag := func(body, path string) string {
		return gjson.Get(call(h, "POST", "/api/tag", body).Body.String(), path).Raw
	}

	const lisbon = `[text,segments.#(text=="Lisbon").start,entities.0.[start,end,key],in_window]`
	if got, want := tag(`{"text": "🎉 tea &lt;3 we landed in Lisbon today"}`, lisbon), `["🎉 tea \u003c3 we landed in Lisbon today",22,[22,28,"lisbon"]]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	const taught = `{"text": "need more paper lantern riot in my life", "in_window": true}`
	segments := func(path string) []string { return decode[[]string](t, []byte(tag(taught, path+"segments.#.text"))) }
	if alone, inWindow := segments(""), segments("in_window."); slices.Contains(alone, "paper lantern riot") || !slices.Contains(inWindow, "paper lantern riot") {
		t.Errorf("alone it is %q, and in the window %q", alone, inWindow)
	}
}

func TestRefusals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		working, broken := newHandler(t, newsday(t)), newHandler(t, &source{err: errors.New("dial redis.internal: refused")})
		for _, c := range []struct {
			handler              http.Handler
			method, target, body string
			status               int
			want                 string
		}{
			{broken, "GET", "/api/trends", "", 503, "cannot be read"},
			{broken, "POST", "/api/tag", `{"text": "Lisbon", "in_window": true}`, 200, `"segments"`},
			{working, "GET", "/api/trends?after=noon", "", 400, "must be a time"},
			{working, "GET", "/api/trends?top=3", "", 400, `unknown parameter \"top\"`},
			{working, "GET", "/api/trends?limit=0", "", 400, "limit must be"},
			{working, "GET", "/api/trends?limit=1&limit=2", "", 400, "more than once"},
			{working, "GET", "/api/trends?lang=english", "", 400, "language code"},
			{working, "GET", "/api/trends?bursting=yes", "", 400, "true or false"},
			{working, "GET", "/api/stories?status=old", "", 400, "one of new"},
			{working, "GET", "/api/search?q=+", "", 400, "q must hold"},
			{working, "GET", "/api/search?q=" + strings.Repeat("a", 3000), "", 400, "over 2048 bytes"},
			{working, "GET", "/api/windows/noon", "", 400, "or latest"},
			{working, "GET", "/api/windows/2020-01-01T00:00:00Z", "", 404, "no window"},
			{working, "GET", "/api/things/nobody", "", 404, "a thing with this id"},
			{working, "GET", "/api/stories/s1/posts?at=2024-03-01T12:05:00Z", "", 404, "no story"},
			{working, "POST", "/api/tag", "Lisbon", 400, "must be JSON"},
			{working, "POST", "/api/tag", "{}", 400, "must be JSON"},
			{working, "POST", "/api/tag", `{"text": "` + strings.Repeat("a", 16<<10) + `"}`, 413, "over 16 KiB"},
			{working, "PUT", "/api/trends", "", 405, "Not Allowed"},
			{working, "GET", "/nothing", "", 404, "not found"},
		} {
			response := call(c.handler, c.method, c.target, c.body)
			if body := response.Body.String(); response.Code != c.status || !strings.Contains(body, c.want) || strings.Contains(body, "redis.internal") {
				t.Errorf("%s %.60s: got %d %s, want %d %q", c.method, c.target, response.Code, body, c.status, c.want)
			}
		}
	})
}
