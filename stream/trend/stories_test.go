package trend_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hybridseg/stream/lists"
	"hybridseg/stream/post"
	"hybridseg/stream/story"
	"hybridseg/stream/trend"
)

// usualTalk is 25 minutes in which nothing happens.
func usualTalk() *feed {
	var f feed
	f.talk("Lisbon", 0, 25, 750)
	return &f
}

// burst adds posts in the minute after minute 20, each with some words among function words of its own.
func (f *feed) burst(words, lang string, posts int) []post.Post {
	fillers := strings.Fields(map[string]string{
		"en": "just really so very well still again maybe here now there then",
		"es": "pero que muy aquí ahora ya también pues entonces así todavía eso",
	}[lang])
	for i := range posts {
		random := rand.New(rand.NewPCG(uint64(len(f.posts)), 1))
		filler := func() string {
			return fmt.Sprint(fillers[random.IntN(12)], " ", fillers[random.IntN(12)], " ", fillers[random.IntN(12)])
		}
		f.add(minute(20+float64(i)/float64(posts)), fmt.Sprintf("%s, %s, %s", filler(), words, filler())).Lang = lang
	}
	return f.posts[len(f.posts)-posts:]
}

func told(reports []trend.Report) (titles []string) {
	for _, report := range reports {
		for _, s := range report.Summary.Stories {
			if s.Status == story.New {
				titles = append(titles, s.Title)
			}
		}
	}
	return titles
}

func TestWhatMakesAStory(t *testing.T) {
	for name, c := range map[string]struct {
		add  func(*feed)
		want []string
	}{
		"usual talk, even with no baseline": {func(*feed) {}, nil},
		"a word":                            {func(f *feed) { f.burst("an earthquake", "en", 60) }, []string{"Earthquake"}},
		"a word in Spanish":                 {func(f *feed) { f.burst("un terremoto", "es", 60) }, []string{"Terremoto"}},
		"a hashtag":                         {func(f *feed) { f.burst("#savethebuses", "en", 60) }, []string{"#savethebuses"}},
		"a name and a phrase":               {func(f *feed) { f.burst("a red card for Verrin", "en", 60) }, []string{"Verrin, red card"}},
		"two at once": {
			func(f *feed) { f.burst("a flood in Verrin", "en", 60); f.burst("an eclipse", "en", 40) },
			[]string{"Verrin, flood", "Eclipse"},
		},
		"function words": {func(f *feed) { f.burst("because of those", "en", 60) }, nil},
		"swearing":       {func(f *feed) { f.burst("fucking", "en", 60) }, nil},
		"marked posts": {func(f *feed) {
			posts := f.burst("an earthquake in Verrin", "en", 60)
			for i := range posts {
				posts[i].Sensitive = true
			}
		}, nil},
		"reposts alone": {func(f *feed) {
			posts := f.burst("an earthquake in Verrin", "en", 60)
			for i := range posts[1:] {
				posts[i].Repost = true
			}
		}, nil},
		"one copied post": {func(f *feed) {
			for i := range 200 {
				f.add(minute(20+float64(i)/200), "when it comes to an earthquake I trust nobody in Verrin")
			}
		}, nil},
	} {
		f := usualTalk()
		c.add(f)
		if got := told(f.scan(t, newEngine(t))); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAStoryDescribesItsPosts(t *testing.T) {
	f := usualTalk()
	f.burst("an earthquake", "en", 50)
	f.burst("un #earthquake", "es", 10)
	reports := f.scan(t, newEngine(t))
	s, later := ending(t, reports, 21).Summary.Stories[0], ending(t, reports, 24).Summary.Stories[0]
	if !s.Final || s.Posts != 60 || s.Authors != 60 || s.Languages["es"] != 10 || len(s.SampleIDs) != 3 || !s.StartedAt.Equal(minute(20)) {
		t.Errorf("got %+v", s)
	}
	if later.ID != s.ID || later.Status != story.Fading || !later.StartedAt.Equal(s.StartedAt) {
		t.Errorf("it became %+v", later)
	}
}

func TestMutedAndDeletedThingsReachNoStory(t *testing.T) {
	f, engine, path := usualTalk(), newEngine(t), filepath.Join(t.TempDir(), "mute")
	f.burst("Verrin earthquake, gas leak", "en", 60)
	for _, p := range slices.Clone(f.burst("an Earthquake and a tsunami", "en", 300)) {
		f.posts = append(f.posts, post.Post{Retracts: post.OnePost, ID: p.ID, Time: minute(21)})
	}
	err := os.WriteFile(path, []byte("Verrin\nleak\n"), 0o600)
	if err == nil {
		engine.Mute, err = lists.OpenMute(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	stories := ending(t, f.scan(t, engine), 21).Summary.Stories
	text, _ := json.Marshal(stories)
	shows := func(word string) bool { return strings.Contains(strings.ToLower(string(text)), word) }
	if len(stories) != 1 || stories[0].Posts != 60 || slices.ContainsFunc([]string{"verrin", "leak", "tsunami"}, shows) {
		t.Errorf("got %s", text)
	}
}

func TestMinScoreKeepsWhatIsBursting(t *testing.T) {
	f, engine := usualTalk(), newEngine(t)
	f.burst("a flood in Verrin", "en", 90)
	f.burst("an eclipse", "en", 30)
	engine.MinScore = 100
	report := ending(t, f.scan(t, engine), 21)
	if got := told([]trend.Report{report}); !slices.Equal(got, []string{"Verrin, flood"}) || !slices.Equal(keys(report), []string{"verrin"}) {
		t.Errorf("got the stories %q and the entities %q", got, keys(report))
	}
}
