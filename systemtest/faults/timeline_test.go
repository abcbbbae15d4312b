//go:build unix

package faults

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"hybridseg/stream/timeline"
	"hybridseg/systemtest/testenv"
)

// waitAnswer waits until the value at a gjson path of the first consumer's answer is want.
func (r *rig) waitAnswer(target, path, want string) {
	r.Helper()
	var got string
	defer func() {
		if got != want {
			r.Logf("%s: %s is %s", target, path, got)
		}
	}()
	testenv.Eventually(r, target+" to give "+want, func() bool {
		_, body := r.get(r.consumers[0], target)
		got = gjson.Get(body, path).Raw
		return got == want
	})
}

// savedWindows returns those that compaction would leave on the state topic.
func (r *rig) savedWindows() (saved timeline.Timeline) {
	r.Helper()
	values := map[string][]byte{}
	for _, record := range r.read(r.output() + "-state") {
		values[string(record.Key)] = record.Value
	}
	for key, value := range values {
		if strings.Contains(key, "/window/") && value != nil {
			w, err := timeline.Unpack(value, nil)
			r.must(err)
			saved = append(saved, w)
		}
	}
	return saved
}

func TestADayOfWindowsOutlastsRedisAndTheConsumers(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, never)
	r.joinAll(1)
	r.flow(time.Minute)
	r.clock = r.clock.Add(25 * time.Hour)
	dayBegan := r.clock
	for range 13 { // until the first minute's windows are not among the last 60 either
		r.flow(time.Minute)
		r.clock = r.clock.Add(time.Hour)
	}
	r.flow(time.Minute)
	r.settle()
	r.waitCommitted()
	newest := r.clock.Add(-r.grace - r.slide).Format(time.RFC3339)
	r.waitAnswer("/api/status", "window_end", `"`+newest+`"`)
	_, before := r.get(r.consumers[0], "/api/windows")
	ends := gjson.Get(before, "windows.#.window_end").Array()
	if saved := r.savedWindows(); len(ends) <= 60 || ends[0].Time().Before(dayBegan) || len(saved) != len(ends) {
		t.Fatalf("the state topic has %d windows, and the API %v", len(saved), ends)
	}
	_, lisbon := r.get(r.consumers[0], "/api/search?q=lisbon")
	course := "/api/things/" + gjson.Get(lisbon, "things.0.id").Str
	_, history := r.get(r.consumers[0], course)

	r.kill(r.consumers[0])
	r.redis.Flush(t)
	r.joinAll(1)
	r.waitAnswer("/api/windows", "@this", before)
	r.waitAnswer(course, "@this", history)
	for _, w := range r.savedWindows() {
		if record, err := w.Record(); err != nil || strings.Contains(string(record), "just landed in") {
			t.Fatalf("a window holds a post's text, or is damaged (%v): %s", err, record)
		}
	}

	r.leave(r.consumers[0])
	r.expect(r.command("reset", "--yes"), 0, "is reset")
	r.join("--start", "latest")
	testenv.Eventually(t, "the old life's windows to be deleted", func() bool { return len(r.savedWindows()) == 0 })
	r.waitAnswer("/api/windows", "windows", "[]")
}

func TestASamplesTextGoesWithItsPost(t *testing.T) {
	t.Parallel()
	for _, p := range platforms() {
		t.Run(p.name, func(t *testing.T) {
			r := newRig(t, 1, never)
			r.joinAll(1)
			r.flow(10 * time.Second)
			r.send(post{Time: r.clock, notice: p.post(r.clock)})
			r.flow(40 * time.Second)
			r.waitAnswer("/api/search?q=zentrovia", "things.#", "1")
			_, found := r.get(r.consumers[0], "/api/search?q=zentrovia")
			samples := "/api/things/" + gjson.Get(found, "things.0.id").Str + "/posts"
			r.waitAnswer(samples, "posts.#.text", `["everyone should move to Zentrovia"]`)

			r.send(post{Time: r.clock, notice: p.notice(r.clock)})
			r.waitAnswer(samples, "posts", `[]`)
			if status, _ := r.get(r.consumers[0], samples); status != http.StatusOK {
				t.Errorf("the final window's samples: status %d", status)
			}
		})
	}
}
