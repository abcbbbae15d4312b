package story_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"hybridseg/stream/story"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// talk is so many posts with the same terms, spread evenly between two minutes of the stream. A term
// with a capital is a name.
type talk struct {
	posts    int
	terms    string // with commas between
	from, to int
}

// windowOf returns the five minutes that end at a minute, with 200 other posts in each.
func windowOf(end int, talks ...talk) story.Window {
	w := story.Window{Start: noon.Add(time.Duration(end-5) * time.Minute), End: noon.Add(time.Duration(end) * time.Minute)}
	w.Crowd = func(posts []int32) story.Crowd { return story.Crowd{Authors: len(posts)} }
	for _, talk := range append(talks, talk{1000, "", end - 5, end}) {
		for i := range talk.posts {
			offset := 60*(talk.from-end+5) + 60*(talk.to-talk.from)*i/talk.posts
			if offset < 0 || offset >= 300 {
				continue
			}
			for name := range strings.FieldsFuncSeq(talk.terms, func(r rune) bool { return r == ',' }) {
				term := termOf(&w, name)
				term.Posts = append(term.Posts, int32(len(w.Posts)))
				term.Authors, term.Voices, term.Score = term.Authors+1, term.Voices+1, term.Score+2
			}
			w.Posts, w.Voices = append(w.Posts, story.Post{Weight: 1, Offset: int32(offset)}), w.Voices+1
		}
	}
	return w
}

func termOf(w *story.Window, name string) *story.Term {
	at := slices.IndexFunc(w.Terms, func(t story.Term) bool { return t.Name == name })
	if at < 0 {
		member := story.Member{Kind: story.Phrase, Key: strings.ToLower(name), Name: name}
		if unicode.IsUpper(rune(name[0])) {
			member.Kind = story.Entity
		}
		at, w.Terms = len(w.Terms), append(w.Terms, story.Term{Member: member, Expected: 1})
	}
	return &w.Terms[at]
}

// follow returns the stories of the windows that end at minutes 1 to last, with a memory that is stored between them.
func follow(t *testing.T, last int, talks ...talk) map[int][]story.Story {
	t.Helper()
	told := map[int][]story.Story{}
	var stored []byte
	for end := 1; end <= last; end++ {
		var memory story.Memory
		if err := memory.UnmarshalBinary(stored); err != nil {
			t.Fatal(err)
		}
		telling := memory.Tell(windowOf(end, talks...))
		memory.Learn(telling)
		told[end] = telling.Stories
		stored, _ = memory.AppendBinary(nil)
	}
	return told
}

func titles(stories []story.Story) string {
	var titles []string
	for _, s := range stories {
		titles = append(titles, s.Title)
	}
	return strings.Join(titles, "; ")
}

func TestGroupsAndTitles(t *testing.T) {
	for name, c := range map[string]struct {
		talks []talk
		want  string
	}{
		"a quiet window": {nil, ""},
		"a few people":   {[]talk{{2, "Voskane", 3, 5}, {8, "drizzle", 3, 5}}, ""},
		"one event": {
			[]talk{{100, "Voskane,best,actress,best actress", 3, 5}, {60, "Voskane,Salt Road", 3, 5}, {20, "Salt Road", 3, 5}},
			"Voskane, Salt Road, best actress",
		},
		"no name":       {[]talk{{80, "earthquake", 4, 5}, {40, "earthquake,shaking", 4, 5}}, "Earthquake, shaking"},
		"two at once":   {[]talk{{100, "Voskane,speech", 3, 5}, {60, "Kestrel Bay,flood", 3, 5}}, "Voskane, speech; Kestrel Bay, flood"},
		"a shared word": {[]talk{{100, "Okonde,goal", 3, 5}, {60, "Brandvik,goal,header", 3, 5}}, "Okonde, goal; Brandvik, header"},
		"the towns that felt it": {
			[]talk{{200, "earthquake", 3, 5}, {50, "earthquake,Kestrel Bay", 3, 5}, {20, "earthquake,Tarn", 3, 5}},
			"Kestrel Bay, earthquake",
		},
		"two leads that seldom meet": {
			[]talk{{200, "Kestrel Bay,storm", 3, 5}, {100, "Typhoon Ilsa", 3, 5}, {20, "Kestrel Bay,Tarn", 3, 5}, {6, "Typhoon Ilsa,Kestrel Bay", 3, 5}, {9, "Typhoon Ilsa,Tarn", 3, 5}},
			"Kestrel Bay, Typhoon Ilsa, storm",
		},
		"a word that the other title can spare": {
			[]talk{{200, "Tarn,earthquake,collapse", 0, 2}, {100, "Tarn,earthquake", 0, 2}, {60, "Kestrel Bay,collapse", 3, 5}},
			"Tarn, earthquake; Kestrel Bay, collapse",
		},
		"a plural":                              {[]talk{{100, "Okonde,red card", 3, 5}, {60, "red cards", 3, 5}}, "Okonde, red card"},
		"a word in two forms outweighs another": {[]talk{{50, "Tarn,flood", 3, 5}, {40, "Tarn,floods", 3, 5}, {70, "Tarn,bridge", 3, 5}}, "Tarn, flood"},
		"a faint name alone":                    {[]talk{{6, "Voskane", 3, 5}}, ""},
		"two words for it":                      {[]talk{{100, "snow", 3, 5}, {40, "snowing", 3, 5}}, "Snow"},
		"two forms of a word":                   {[]talk{{100, "Tarn,floods", 3, 5}, {90, "Tarn,flooding", 3, 5}}, "Tarn, floods"},
	} {
		if got := titles(new(story.Memory).Tell(windowOf(5, c.talks...)).Stories); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAStoryHasOneIDAndStartFromNewToFading(t *testing.T) {
	told := follow(t, 16, talk{20, "Tarn,fire", 2, 3}, talk{100, "Tarn,fire", 3, 4}, talk{900, "Tarn,fire", 4, 10}, talk{20, "Tarn", 10, 11})
	for end, want := range map[int]string{3: story.New, 4: story.Rising, 10: story.Steady, 11: story.Fading} {
		s := told[end][0]
		if s.Status != want || s.ID != told[3][0].ID || !s.StartedAt.Equal(noon.Add(2*time.Minute)) {
			t.Errorf("minute %d: %s, %s since %v; want %s, %s since 12:02", end, s.ID, s.Status, s.StartedAt, told[3][0].ID, want)
		}
	}
	if len(told[2])+len(told[16]) > 0 {
		t.Errorf("there are stories before or after the talk: %q, %q", titles(told[2]), titles(told[16]))
	}
}

func TestANamelessStoryKeepsItsIDWhenItGetsAName(t *testing.T) {
	told := follow(t, 4, talk{80, "explosion", 1, 2}, talk{400, "explosion,Tarn", 2, 4})
	if first, last := told[2][0], told[4][0]; last.Title != "Tarn, explosion" || last.ID != first.ID {
		t.Errorf("%s %q became %s %q", first.ID, first.Title, last.ID, last.Title)
	}
}

func TestTheNextGoalIsAnotherStory(t *testing.T) {
	told := follow(t, 7, talk{100, "Okonde,goal", 0, 1}, talk{100, "Brandvik,goal", 5, 6})
	if s := told[6][0]; s.Status != story.New || s.ID == told[5][0].ID {
		t.Errorf("%q is %s, with the id of %q", s.Title, s.Status, told[5][0].Title)
	}
}

func TestANameThatBurstsAgainIsNews(t *testing.T) {
	told := follow(t, 9, talk{100, "Okonde,goal", 0, 1}, talk{100, "Okonde,goal", 8, 9})
	if s := told[9][0]; s.Status != story.New || s.ID == told[5][0].ID || !s.StartedAt.Equal(noon.Add(8*time.Minute)) {
		t.Errorf("the second goal is %+v", s)
	}
}

func TestTheLargerPartKeepsTheIDAtAMergeAndASplit(t *testing.T) {
	told := follow(t, 12, talk{1200, "Okonde", 0, 12}, talk{360, "Brandvik", 0, 12}, talk{300, "Okonde,Brandvik", 2, 3})
	larger, smaller := told[2][0].ID, told[2][1].ID
	if merged := told[4]; len(merged) != 1 || merged[0].ID != larger || !slices.Equal(merged[0].FormerIDs, []string{smaller}) {
		t.Errorf("%s and %s merged into %+v", larger, smaller, merged)
	}
	if split := told[8]; len(split) != 2 || split[0].ID != larger || split[1].ID != smaller || len(split[0].FormerIDs) > 0 {
		t.Errorf("%s and %s split into %+v", larger, smaller, split)
	}
}

func TestAStoryIsNewWhenItFirstReachesTheLeastScore(t *testing.T) {
	var memory story.Memory
	var got []string
	for end := 1; end <= 4; end++ {
		w := windowOf(end, talk{100, "Tarn", 0, 5})
		w.MinScore = 100
		telling := memory.Tell(w)
		memory.Learn(telling)
		for _, s := range telling.Stories {
			got = append(got, fmt.Sprint(end, s.Status == story.New, s.StartedAt.Equal(noon)))
		}
	}
	if want := []string{"3 true true", "4 false true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func randomTalk(random *rand.Rand) (talks []talk) {
	for range 120 {
		from := random.IntN(10)
		terms := fmt.Sprintf("Name%d,Other%d,word%d", random.IntN(60), random.IntN(60), random.IntN(20))
		talks = append(talks, talk{random.IntN(60), terms, from, from + 1 + random.IntN(3)})
	}
	return talks
}

func TestTellingKeepsItsPromisesInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	talks, known := randomTalk(random), map[string]bool{}
	var memory story.Memory
	for end := 1; end <= 15; end++ {
		w := windowOf(end, talks...)
		telling := memory.Tell(w)
		random.Shuffle(len(w.Terms), reflect.Swapper(w.Terms))
		for _, term := range w.Terms {
			slices.Reverse(term.Posts)
		}
		if !reflect.DeepEqual(memory.Tell(w), telling) {
			t.Fatalf("minute %d is told differently the second time", end)
		}
		used := map[string]bool{}
		for i, s := range telling.Stories {
			if s.Rank != i+1 || len(s.Members) > story.MaxMembers || used[s.ID] || known[s.ID] == (s.Status == story.New) {
				t.Errorf("minute %d, row %d: %+v", end, i+1, s)
			}
			used[s.ID], known[s.ID] = true, true
			for _, m := range s.Members {
				if used[m.Key] {
					t.Errorf("minute %d: %q is in two stories", end, m.Key)
				}
				used[m.Key] = true
			}
		}
		memory.Learn(telling)
	}
	if len(known) < 20 {
		t.Errorf("only %d stories were told", len(known))
	}
}

func TestADamagedMemoryIsRefused(t *testing.T) {
	var memory story.Memory
	memory.Learn(memory.Tell(windowOf(5, talk{100, "Tarn,fire", 3, 5})))
	stored, _ := memory.AppendBinary(nil)
	for length := 1; length < len(stored); length++ {
		if memory.UnmarshalBinary(stored[:length]) == nil {
			t.Errorf("the first %d of %d bytes were read", length, len(stored))
		}
	}
}

func TestAStoryIsAsFarAboveUsualAsItsLead(t *testing.T) {
	for expected, want := range map[float64]float64{0: 120, 7: 17.1} {
		w := windowOf(5, talk{80, "earthquake", 4, 5}, talk{40, "earthquake,shaking", 4, 5})
		termOf(&w, "earthquake").Expected = expected
		if got := new(story.Memory).Tell(w).Stories[0].TimesUsual; got != want {
			t.Errorf("with %v voices expected: %v times usual, want %v", expected, got, want)
		}
	}
}
