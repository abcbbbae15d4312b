package trend_test

import (
	"fmt"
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
	if r.Voices != 10 || r.Expected != 1 || r.Score != 14.03 { // 10 ln 10 - 9
		t.Errorf("voices, expected, score = %v, %v, %v, want 10, 1, 14.03", r.Voices, r.Expected, r.Score)
	}
}

func TestTiesGoByAuthorsThenKey(t *testing.T) {
	f := usual()
	f.talk("Tokyo", 60, 1, 1)
	f.talk("Berlin", 60, 1, 1)
	report := ending(t, f.scan(t, newEngine(t)), 62)
	if want := []string{"london", "paris", "berlin", "tokyo"}; !slices.Equal(keys(report), want) {
		t.Errorf("got %+v, want %q", report.Records, want)
	}
}

func TestANameTrendsEachTimeItBurstsAndOnlyThen(t *testing.T) {
	f := usual()
	f.talk("Lisbon", 30, 1, 20)
	f.talk("Lisbon", 45, 1, 20)
	f.talk("Tokyo", 44, 1, 4)
	f.talk("Paris", 70, 1, 40)
	f.talk("Berlin", 20, 100, 400) // arrives, and stays
	f.talk("Nairobi", 110, 1, 4)
	reports := f.scan(t, newEngine(t))
	for end, want := range map[float64]string{24: "berlin", 31: "lisbon", 46: "lisbon", 71: "paris", 111: "nairobi"} {
		if got := keys(ending(t, reports, end)); got[0] != want {
			t.Errorf("minute %v: got %q, want %s first", end, got, want)
		}
	}
	if r := record(t, ending(t, reports, 111), "london"); r.Score > 0.1 || r.Expected < 45 || r.Expected > 60 {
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
