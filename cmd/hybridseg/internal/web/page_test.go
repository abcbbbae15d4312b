// The browser's library is slow to compile, and the race detector has nothing to see in a page.
//go:build !race

package web_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

type browser struct {
	*testing.T
	ctx context.Context
}

func openBrowser(t *testing.T) browser {
	var path string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			path = found
		}
	}
	if path == "" {
		t.Skip("no Chromium on PATH")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 90*time.Second)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx}
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// await waits until a script's value, as text, is want.
func (b browser) await(script, want string) {
	b.Helper()
	for last := ""; ; time.Sleep(20 * time.Millisecond) {
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")"))
		if err != nil {
			b.Fatalf("%s is %q, want %q: %v", script, last, want, err)
		}
		if last = got; got == want {
			return
		}
	}
}

func texts(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent)", selector)
}

func TestPage(t *testing.T) {
	var s source
	var refusals atomic.Int64 // how many more requests for JSON get a 429
	handler := newHandler(t, &s)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/api/") && refusals.Add(-1) >= 0 {
			w.Header().Set("Retry-After", "1")
			http.Error(w, `{"error": "busy"}`, http.StatusTooManyRequests)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	b := openBrowser(t)

	t.Log("the first poll and the first post are refused, and the page asks again without complaint")
	refusals.Store(2)
	b.do(chromedp.EmulateViewport(1200, 800), chromedp.Navigate(server.URL))
	b.await(`performance.getEntriesByType("resource").filter(r => r.responseStatus === 429).length`, "2")
	b.await(`document.getElementById("trouble").textContent`, "")
	b.await(`document.querySelectorAll("#tagged mark").length > 0`, "true")
	b.await(texts("#window"), "Waiting for the first window…")

	t.Log("windows arrive, and a history follows a name that has grown")
	first, second := window(5, entity("Quill", "person", 4)), window(6, entity("Dara Quill", "person", 9, "quill"), entity("Lisbon", "location", 7))
	second.Final = false
	s.set(nil, first, second)
	b.await(texts("#rows .name, #rows .note"), "Dara Quill,+5,Lisbon,new")
	b.await(`[...document.querySelectorAll("#chart rect")].map(e => e.textContent)`, "12:05: 4 authors, 1 expected,12:06: 9 authors, 1 expected")
	b.await(texts("#window"), "2024-03-01, 12:01 to 12:06 UTC · 90 posts · provisional")

	t.Log("the final window replaces the provisional one")
	long := strings.Repeat("W", 80)
	second = window(6, entity("Lisbon", "location", 12), entity(markup, "other", 9, markup), entity(long, "location", 2))
	s.set(nil, first, second)
	b.await(texts("#rows .name"), "Lisbon,"+markup+","+long)

	t.Log("a row opens its details, and the list filters by type")
	b.do(chromedp.Click(chromedp.CSS(`#rows [data-type="other"]`)))
	b.await(texts("#detail-name, #facts dd"), strings.Repeat(markup+",", 3)+markup)
	b.do(chromedp.Click(chromedp.CSS(`#types [value="location"]`)))
	b.await(texts("#rows .name"), "Lisbon,"+long)

	t.Log("a typed post is tagged")
	b.do(chromedp.Evaluate[chromedp.Void](`document.getElementById("post").value = "🎉 "`),
		chromedp.SendKeys(chromedp.CSS("#post"), "we landed in Lisbon today "+markup))
	b.await(`[...document.querySelectorAll("#tagged mark")].some(e => e.firstChild.data === "Lisbon")`, "true")
	b.await(`document.getElementById("tagged").textContent.endsWith('">')`, "true")

	t.Log("nothing became markup, nothing came from elsewhere, and it fits a phone")
	b.await(`[document.images.length, document.title]`, "0,Trends · hybridseg")
	b.await(`performance.getEntriesByType("resource").filter(r => !r.name.startsWith(location.origin)).length`, "0")
	b.do(chromedp.EmulateViewport(340, 700))
	b.await(`[innerWidth, document.documentElement.scrollWidth <= innerWidth]`, "340,true")

	t.Log("trouble is shown, and the page recovers, also from a reset")
	s.set(errors.New("down"))
	b.await(texts("#trouble"), "Not up to date: the recent windows cannot be read from Redis. Trying again.")
	s.set(nil, window(1))
	b.await(texts("#trouble, #empty, #rows .name"), "No names in this window.")
}
