package watermark_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/internal/watermark"
)

var (
	noon  = time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)
	later = noon.AddDate(10, 0, 0)
)

type tracker = watermark.Tracker[string]

// posts reads a list such as "0m 1m x=8760h": times after noon, some with an id.
func posts(t *testing.T, list string) (all []watermark.Post[string]) {
	t.Helper()
	for _, word := range strings.Fields(list) {
		id, after, named := strings.Cut(word, "=")
		if !named {
			id, after = "", word
		}
		d, err := time.ParseDuration(after)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, watermark.Post[string]{ID: id, Time: noon.Add(d), Value: word})
	}
	return all
}

func TestStraysAndCredibleTime(t *testing.T) {
	for _, test := range []struct {
		name, posts, strays string
		credible            time.Duration
		live                bool
	}{
		{name: "in order", posts: "0m 1m 2m 3m", credible: time.Minute},
		{name: "a stray among others", posts: "0m 1m 2m 8760h 3m 4m 5m", strays: "8760h", credible: 3 * time.Minute},
		{name: "a stray comes first", posts: "8760h 1m 2m 3m", strays: "8760h", credible: time.Minute},
		{name: "a stray comes last", posts: "0m 1m 2m 8760h", strays: "8760h", credible: time.Minute},
		{name: "two strays in a row", posts: "0m 1m 2m 8760h 8760h 3m 4m", strays: "8760h 8760h", credible: 3 * time.Minute},
		{name: "copies are one witness", posts: "0m 1m 2m x=1h x=1h x=1h 3m 4m", strays: "x=1h x=1h x=1h", credible: 3 * time.Minute},
		{name: "copies are one follower", posts: "0m 1m 2m 1h x=3m x=3m 1h 1h 1h", credible: time.Hour},
		{name: "just within a window", posts: "0m 0m 0m 5m 0m 0m"},
		{name: "just over a window", posts: "0m 0m 0m 5m1s 0m 0m", strays: "5m1s"},
		{name: "a gap of a month", posts: "0m 1m 2m 720h 720h 720h", credible: 720 * time.Hour},
		{name: "one post after a gap of a month", posts: "0m 1m 2m 720h", credible: time.Minute},
		{name: "a sparse archive", posts: "0h 5000h 10000h 15000h", credible: 5000 * time.Hour},
		{name: "old posts are no followers", posts: "1h 1h 1h 2h 0m 0m 2h 0m 2h", credible: 2 * time.Hour},
		{name: "no number of posts takes a live stream past the clock", posts: "-3m -2m -1m 3h 3h 3h 3h 0m", strays: "3h 3h 3h 3h", credible: -2 * time.Minute, live: true},
		{name: "a clock that is a little fast counts, and moves nothing", posts: "-15m -15m -15m 2m 2m 2m 2m", credible: -15 * time.Minute, live: true},
		{name: "old posts make no stray of a punctual one", posts: "0m -3h -4h -2h -1m 0m 0m", credible: -time.Minute, live: true},
		{name: "in a replay, a post of today is a stray", posts: "-99h -99h -99h 0m -99h -99h", strays: "0m", credible: -99 * time.Hour, live: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			now := later
			if test.live {
				now = noon
			}
			tracker := tracker{Window: 5 * time.Minute}
			var verdicts []watermark.Verdict[string]
			for _, p := range posts(t, test.posts) {
				verdicts = tracker.Add(verdicts, p, now)
			}
			var strays []string
			for _, verdict := range tracker.End(verdicts) {
				if verdict.Stray {
					strays = append(strays, verdict.Value)
				}
			}
			if got := strings.Join(strays, " "); got != test.strays {
				t.Errorf("strays are %q, want %q", got, test.strays)
			}
			if got := tracker.Credible.Sub(noon); got != test.credible {
				t.Errorf("credible time is noon + %v, want %v", got, test.credible)
			}
		})
	}
}

func randomPosts(random *rand.Rand) []watermark.Post[string] {
	all := make([]watermark.Post[string], 200)
	at, ids := noon, 1+random.IntN(300)
	for i := range all {
		at = at.Add(time.Duration(random.ExpFloat64() * float64(2*time.Minute)))
		all[i] = watermark.Post[string]{ID: strconv.Itoa(random.IntN(ids)), Time: at, Value: strconv.Itoa(i)}
	}
	return all
}

func TestPostsInOrderAllBelongAndStayInOrder(t *testing.T) {
	for seed := range uint64(100) {
		all, tracker := randomPosts(rand.New(rand.NewPCG(seed, 0))), tracker{Window: time.Minute}
		var verdicts []watermark.Verdict[string]
		for _, p := range all {
			verdicts = tracker.Add(verdicts, p, later)
		}
		if !slices.EqualFunc(tracker.End(verdicts), all, func(v watermark.Verdict[string], p watermark.Post[string]) bool { return !v.Stray && v.Post == p }) {
			t.Fatalf("seed %d: the verdicts are not the posts", seed)
		}
	}
}

func TestAStoredTrackerSettlesEachPostOnceAndAsAnotherWould(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		all, kept, stored := randomPosts(random), tracker{Window: time.Minute}, tracker{Window: time.Minute}
		var want, got []watermark.Verdict[string]
		for _, p := range all {
			p.Time = p.Time.Add(time.Duration(random.NormFloat64() * float64(5*time.Minute)))
			before := kept.Credible
			want, got = kept.Add(want, p, later), stored.Add(got, p, later)
			document, err := json.Marshal(stored)
			if stored = (tracker{}); err != nil || json.Unmarshal(document, &stored) != nil {
				t.Fatalf("seed %d: %s does not round-trip: %v", seed, document, err)
			}
			if kept.Credible.Before(before) || len(kept.Held) > 16 {
				t.Fatalf("seed %d: from %v to %v, with %d held", seed, before, kept.Credible, len(kept.Held))
			}
		}
		want, got = kept.End(want), stored.End(got)
		settled := map[string]bool{}
		for _, verdict := range got {
			settled[verdict.Value] = true
		}
		if !slices.Equal(got, want) || len(got) != len(all) || len(settled) != len(all) {
			t.Fatalf("seed %d: %d verdicts on %d of %d posts, equal: %v", seed, len(got), len(settled), len(all), slices.Equal(got, want))
		}
	}
}

func TestStampsBoundTheCredibleTime(t *testing.T) {
	for name, test := range map[string]struct {
		posts, stamps string
		credible      time.Duration
	}{
		"posts that are ahead of their stamps move nothing": {"0s 0s 0s 3h 3h 3h 3h", "0s 0s 0s 1s 1s 1s 1s", 0},
		"unless there are no others":                        {"0s 0s 0s 10s 10s 10s 3m 4m 5m", "0s 0s 0s 10s 10s 10s 2m 3m 4m", 2 * time.Minute},
		"a slow clock is allowed for, even after a gap":     {"0s 0s 0s 0s 1h 1h 1h", "-10m -10m -10m -10m 50m 50m 50m", time.Hour},
	} {
		tracker, stamps := tracker{Window: 5 * time.Minute}, posts(t, test.stamps)
		var verdicts []watermark.Verdict[string]
		for i, p := range posts(t, test.posts) {
			p.Stamp = stamps[i].Time
			verdicts = tracker.Add(verdicts, p, later)
		}
		stray := slices.ContainsFunc(tracker.End(verdicts), func(v watermark.Verdict[string]) bool { return v.Stray })
		if got := tracker.Credible.Sub(noon); got != test.credible || stray {
			t.Errorf("%s: the credible time is noon + %v, want %v; strays: %v", name, got, test.credible, stray)
		}
	}
}

func TestAPassingIsTheThirdDistinctPostInAnyOrder(t *testing.T) {
	all := posts(t, "a=1m a=2m a=1m b=3m 4m 4m c=5m")
	for seed := range uint64(50) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		var passing watermark.Passing
		for _, p := range all {
			passing = passing.With(watermark.Witness{ID: p.ID, Time: p.Time})
		}
		if third := noon.Add(4 * time.Minute); !passing.By(third) || passing.By(third.Add(-1)) {
			t.Fatalf("seed %d: the passing is %v", seed, passing)
		}
	}
}
