package trend_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"
)

// usual is two hours in which London and Paris are always there.
func usual() *feed {
	var f feed
	f.talk("London", 0, 120, 1200)
	f.talk("Paris", 0, 120, 360)
	return &f
}

func TestScoreOfANewName(t *testing.T) {
	var f feed
	f.talk("Lisbon", 0, 5, 10)
	r := record(t, f.atNoon(newEngine(t)), "lisbon")
	want := r.Confidence * r.Confidence * (6.363 + 0.917) // 10 ln(10/2.5) - 7.5, and 100/109
	if r.Voices != 10 || r.Expected != 1 || math.Abs(r.Score-want) > 0.08 {
		t.Errorf("voices, expected, score = %v, %v, %v, want 10, 1, %.2f", r.Voices, r.Expected, r.Score, want)
	}
}

func TestRankFollowsScoreThenAuthorsThenKey(t *testing.T) {
	f := usual()
	for i, place := range []string{"Tokyo", "Berlin", "Lisbon", "Nairobi"} {
		f.talk(place, 0, 60, 600) // and then almost nothing, so that their scores tie at 0
		f.talk(place, 70, 1, 1+i/3)
	}
	records := ending(t, f.scan(t, newEngine(t)), 72).Records
	ties := 0
	for i, b := range records[1:] {
		a := records[i]
		if a.Score == b.Score {
			ties++
		}
		if order := cmp.Or(cmp.Compare(b.Score, a.Score), b.Authors-a.Authors, cmp.Compare(a.Key, b.Key)); order >= 0 || b.Rank != i+2 {
			t.Errorf("%+v comes before %+v", a, b)
		}
	}
	if ties < 2 {
		t.Errorf("only %d ties were tested", ties)
	}
}

func TestAnAdvertDoesNotLeadAQuietWindow(t *testing.T) {
	f := usual()
	for range 300 {
		f.add(minute(60), "buy your cheap tickets to Zentrovia from us")
	}
	if got := keys(ending(t, f.scan(t, newEngine(t)), 62)); got[0] == "zentrovia" {
		t.Errorf("got %q", got)
	}
}

func TestANameTrendsEachTimeItBurstsAndOnlyThen(t *testing.T) {
	f := usual()
	f.talk("Lisbon", 30, 1, 20)
	f.talk("Lisbon", 45, 1, 20)
	f.talk("Tokyo", 44, 1, 4)
	f.talk("Paris", 70, 1, 40)
	f.talk("Berlin", 20, 100, 400) // arrives, and stays
	f.talk("Nairobi", 110, 1, 5)
	reports := f.scan(t, newEngine(t))
	for end, want := range map[float64]string{24: "berlin", 31: "lisbon", 46: "lisbon", 71: "paris", 111: "nairobi"} {
		if got := keys(ending(t, reports, end)); got[0] != want {
			t.Errorf("minute %v: got %q, want %s first", end, got, want)
		}
	}
	if r := record(t, ending(t, reports, 111), "london"); r.Score > 0.5 || r.Expected < 45 || r.Expected > 60 {
		t.Errorf("London, always at 50 authors, has expected %v and score %v", r.Expected, r.Score)
	}
}

func TestABurstIsNotComparedWithItself(t *testing.T) {
	f := usual()
	f.talk("Lisbon", 30, 1, 20)
	if r := record(t, ending(t, f.scan(t, newEngine(t)), 35), "lisbon"); r.Expected != 1 {
		t.Errorf("expected = %v in the burst's last window, want 1", r.Expected)
	}
}

func TestEightPeopleOutrankACampaign(t *testing.T) {
	const advert = "buy your cheap tickets to Zentrovia from us"
	for name, write := range map[string]func(f *feed, i int){
		"three accounts": func(f *feed, i int) {
			f.talk("Zentrovia", 12, 1, 1)
			f.posts[len(f.posts)-1].Author = fmt.Sprint("bot", i%3)
		},
		"one advert":     func(f *feed, _ int) { f.add(minute(12), advert) },
		"a short advert": func(f *feed, _ int) { f.add(minute(12), "try Zentrovia https://example.com") },
		"with own links": func(f *feed, i int) { f.add(minute(12), fmt.Sprintf("@u%d %s https://example.com/%[1]d", i, advert)) },
		"with own codes": func(f *feed, i int) { f.add(minute(12), fmt.Sprintf("%s, code %c%c", advert, 'a'+i%26, 'a'+i/26)) },
		"with greetings": func(f *feed, i int) { f.add(minute(12), fmt.Sprintf("hi %c%c, %s", 'a'+i%26, 'a'+i/26, advert)) },
		"reposted":       func(f *feed, _ int) { f.add(minute(12), advert).Repost = true },
	} {
		t.Run(name, func(t *testing.T) {
			var f feed
			f.talk("London", 0, 15, 150)
			f.talk("Lisbon", 12, 1, 8)
			for i := range 200 {
				write(&f, i)
			}
			report := ending(t, f.scan(t, newEngine(t)), 13)
			if r := record(t, report, "zentrovia"); r.Posts != 200 || keys(report)[0] != "lisbon" {
				t.Errorf("got %q with %+v, want lisbon first and all 200 posts counted", keys(report), r)
			}
		})
	}
}

func TestVoices(t *testing.T) {
	for _, c := range []struct {
		own, copies int
		repost      bool
		want        float64
	}{{0, 200, false, 1.53}, {0, 200, true, 1}, {20, 0, false, 20}, {20, 200, true, 46.3}} {
		var f feed
		f.talk("Lisbon", 0, 1, c.own)
		for range c.copies {
			f.add(noon, "a bridge has just been closed in Lisbon after the storm").Repost = c.repost
		}
		if got := record(t, f.atNoon(newEngine(t)), "lisbon").Voices; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestRepostsAndCheersCount(t *testing.T) {
	var f feed
	f.talk("Berlin", 0, 1, 3)
	f.talk("Lisbon", 0, 1, 6)
	f.talk("Tokyo", 0, 1, 6)
	for range 60 {
		f.add(noon, "a bridge has just been closed in Tokyo after the storm").Repost = true
		f.add(noon, "go Verrin!")
	}
	if got, want := keys(f.atNoon(newEngine(t))), []string{"tokyo", "lisbon", "verrin", "berlin"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
