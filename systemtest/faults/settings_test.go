//go:build unix

package faults

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/trend"
	"hybridseg/systemtest/testenv"
)

// expect runs a command, and checks its exit status and that it says some things.
func (r *rig) expect(command testenv.Command, want int, phrases ...string) {
	r.Helper()
	stdout, stderr, status := command.Run(r)
	if status != want || slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(stdout+stderr, phrase) }) {
		r.Fatalf("%s ended with %d, want %d and %q:\n%s%s", command.Args[0], status, want, phrases, stdout, stderr)
	}
}

func TestAnotherWindowOrALaterFormatIsRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	r.flow(2 * time.Minute)
	r.settle()
	r.expect(r.runCommand("--window", "2m"), 1, `--window was "1m" and is now "2m"`, "hybridseg reset --rebuild")
	r.leave(r.consumers[0])

	r.join("--grace", "40s") // this one may change
	r.flow(time.Minute)
	r.grace = 40 * time.Second
	r.finish()

	r.must(r.redis.Client.Client.HSet(t.Context(), r.name+":{"+r.name+"}:state", "format", 99).Err())
	r.expect(r.runCommand(), 1, `it has format "99"`, "hybridseg reset --rebuild")
}

func TestAGroupGoesOnWithAnotherWindowAndModel(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	r.flow(4 * time.Minute)
	r.settle()
	r.waitCommitted()
	r.leave(r.consumers[0])
	old := r.summaries()
	r.expect(r.command("reset", "--rebuild", "--yes"), 0)

	r.window, r.slide, r.shared, r.otherBaseline = 90*time.Second, 45*time.Second, []string{"--recognizer", "tagger"}, true
	r.join()
	r.flow(3 * time.Minute)
	want := r.scan(r.closeAll())
	got := table{}
	for _, record := range r.read(r.output()) {
		if entity := decode[trend.Record](r, record.Value); entity.WindowEnd.Sub(entity.WindowStart) == r.window {
			got.put(entity.WindowStart, entity.Key, string(record.Value))
		}
	}
	firstOpen := old[len(old)-1].WindowStart.Add(20 * time.Second)
	for window, entities := range want {
		if len(got[window]) != len(entities) && (got[window] != nil || !window.Before(firstOpen)) {
			t.Errorf("window %v has %d records, want %d", window, len(got[window]), len(entities))
		}
		for key, value := range got[window] {
			if !r.agree(value, entities[key]) || strings.Contains(value, "warming") {
				t.Fatalf("got %s\nwant %s", value, entities[key])
			}
		}
	}
	r.verifyRejections()
}

func TestResetStartsAReplay(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	r.flow(2 * time.Minute)
	end := r.closeAll()
	r.expect(r.command("reset", "--yes"), 1, "stop its consumers")
	r.leave(r.consumers[0])
	once := len(r.summaries())

	reset := r.command("reset")
	r.expect(reset, 1, "nothing was reset")
	r.expect(r.command("status"), 0, "0          none", "partition 0, which has no owner", "2024-03-01T12:03:00Z")
	r.must(r.redis.Client.Client.Set(t.Context(), r.name+"0:{"+r.name+"0}:state", "another group's", 0).Err())
	reset.Stdin = "yes\n"
	r.expect(reset, 0, "is reset")
	if keys := r.redis.Client.Client.Keys(t.Context(), "*").Val(); len(keys) != 1 {
		t.Errorf("only the other group's key should be left, but Redis has %q", keys)
	}
	r.expect(r.command("status"), 1, "no consumer has run")

	r.join()
	r.waitClosed(end)
	r.republishes = true // the replay has higher revisions, and the same values
	r.verify(end)
	if twice := len(r.summaries()); twice != 2*once {
		t.Errorf("%d summaries before the replay, and %d after", once, twice)
	}
}

func TestStartPlacesOnlyANewGroup(t *testing.T) {
	t.Parallel()
	for start, skipped := range map[string]int{"latest": 2, "1h": 1} {
		t.Run(start, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, 1, never)
			for i, age := range []time.Duration{2 * time.Hour, time.Minute} {
				posts := r.invent(time.Minute)
				records := r.records(posts)
				for _, record := range records {
					record.Timestamp = time.Now().Add(-age)
				}
				if r.produce(r.producer, records...); i >= skipped {
					r.counted = append(r.counted, posts...)
				}
			}
			consumer := r.join("--start", start)
			r.waitFor("the group to be placed", r.caughtUp)
			r.waitCommitted()
			r.leave(consumer)

			r.flow(time.Minute)
			r.flushRedis()
			r.join("--start", "latest")
			r.finish()
		})
	}
}
