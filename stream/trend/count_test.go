package trend_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hybridseg/stream/post"
	"hybridseg/stream/scan"
	"hybridseg/stream/trend"
)

func TestCounts(t *testing.T) {
	var f feed
	f.add(minute(0), "we flew to Lisbon and we love Lisbon").Author = "ann"
	f.add(minute(1), "still in Lisbon today").Author = "ann"
	f.add(minute(2), "it rains in Lisbon").Repost = true
	for range 2 {
		p := f.add(minute(3), "a week in Lisbon")
		p.ID, p.Author = "", ""
	}
	f.add(minute(4), "nothing to see")
	f.add(minute(5), "too late for Lisbon")
	f.add(minute(-0.01), "too early for Lisbon")

	report := f.atNoon(newEngine(t))
	r := record(t, report, "lisbon")
	got := []int{r.Posts, r.Reposts, r.Authors, r.WindowPosts, report.Summary.WindowAuthors}
	if want := []int{5, 1, 4, 6, 5}; !slices.Equal(got, want) {
		t.Errorf("posts, reposts, authors, window's posts and authors = %v, want %v", got, want)
	}
}

func TestTheEarliestCopyWinsThenTheLongest(t *testing.T) {
	var f feed
	f.add(minute(1), "we are in Berlin")
	f.add(minute(1), "we are in Lisbon all week")
	f.add(minute(4.5), "we are in Tokyo all week, and for the one after")
	for i := range f.posts {
		f.posts[i].ID = "one"
	}
	engine := newEngine(t)
	for range 2 {
		if report := f.atNoon(engine); !slices.Equal(keys(report), []string{"lisbon"}) || report.Summary.WindowPosts != 1 {
			t.Errorf("got %q in %d posts, want lisbon in 1", keys(report), report.Summary.WindowPosts)
		}
		slices.Reverse(f.posts)
	}
	duplicates := 0
	for count := range scan.Windows(engine, trend.DefaultGrace, slices.Values(f.sorted()), nil) {
		duplicates += count.Outcome.Duplicate
	}
	if duplicates != 2 {
		t.Errorf("the windows' duplicates add up to %d, want 2", duplicates)
	}
}

func TestOrderOfPostsChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var f feed
	for _, place := range []string{"Lisbon", "Berlin and Lisbon", "Tokyo or Berlin", "New Zealand"} {
		f.talk(place, 0, 5, 40)
	}
	for range 200 { // copies that differ in one field, shared authors and shared wordings
		p, other := f.posts[random.IntN(len(f.posts))], f.posts[random.IntN(len(f.posts))]
		[]func(){
			func() { p.ID = "" }, func() { p.ID += "x" }, func() { p.Author = other.Author }, func() { p.Text = other.Text },
			func() { p.Repost = true }, func() { p.Time = other.Time }, func() { p.Lang = "en" },
		}[random.IntN(7)]()
		f.posts = append(f.posts, p)
	}
	engine := newEngine(t)
	posts := f.analysed(engine)
	outcome := func() []any {
		random.Shuffle(len(posts), func(i, j int) { posts[i], posts[j] = posts[j], posts[i] })
		var memory trend.Memory
		c := count(engine, engine.Windows.Last(noon), posts, &memory)
		memory.Advance(c)
		return []any{c.Report(true), marshal(t, &memory), slices.Collect(c.PostRecords(posts)), c.Outcome}
	}
	want := outcome()
	for range 10 {
		if got := outcome(); !reflect.DeepEqual(got, want) {
			t.Fatalf("got  %+v\nwant %+v", got, want)
		}
	}
}

func TestTopAndMinAuthors(t *testing.T) {
	var f feed
	for i, place := range []string{"Tokyo", "Berlin", "Lisbon"} {
		f.talk(place, 0, 5, i+1)
	}
	top, least := newEngine(t), newEngine(t)
	top.Top, least.MinAuthors = 2, 2
	for _, engine := range []*trend.Engine{top, least} {
		report := f.atNoon(engine)
		if !slices.Equal(keys(report), []string{"lisbon", "berlin"}) || report.Records[0].WindowEntities != 2 {
			t.Errorf("got %+v, want lisbon and berlin as the whole window", report.Records)
		}
	}
}

func TestLangKnowsALanguageByAllItsCodes(t *testing.T) {
	languages := []string{"id in ind in-ID", "he iw heb IW", "yi ji", "fil tl", "no nb", "zh cmn zh_Hant", "fa pes", "und", "qme"}
	engine := newEngine(t)
	keeps := func(label string) bool { return engine.Keeps(post.Post{Text: "https://example.com", Lang: label}) }
	for i, codes := range languages {
		for code := range strings.FieldsSeq(codes) {
			langs, err := trend.ParseLangs([]string{code})
			if engine.Langs = langs; err != nil || keeps("???") {
				t.Fatalf("%s: %v, %v", code, langs, err)
			}
			for j, labels := range languages {
				for label := range strings.FieldsSeq(labels) {
					if keeps(label) != (i == j) {
						t.Errorf("%s keeps %s: %v", code, label, i != j)
					}
				}
			}
		}
	}
}

func TestLangKeepsItsLanguagesWhateverTheLabel(t *testing.T) {
	engine := newEngine(t)
	var err error
	if engine.Langs, err = trend.ParseLangs([]string{"ENG", " pt-BR"}); err != nil {
		t.Fatal(err)
	}
	var f feed
	for _, lang := range []string{"en-GB", "PT", "", "es,fr"} {
		for _, text := range []string{"we are spending the week in Lisbon", "não vou sair de Lisboa amanhã", "nous passons la semaine à Lisbonne", "мы едем в Лиссабон"} {
			f.add(noon, text).Lang = lang
		}
	}
	if got := f.atNoon(engine).Summary.WindowPosts; got != 8 {
		t.Errorf("%d posts counted, want the 8 in English and Portuguese", got)
	}
	if _, err := trend.ParseLangs([]string{"english"}); err == nil {
		t.Error(`"english" was taken for a code, and would match no label`)
	}
}

func TestRelatedAndSamplesSayWhy(t *testing.T) {
	var f feed
	f.talk("Lisbon and Berlin", 0, 4, 20)
	f.talk("Lisbon and Tokyo", 0, 4, 1)
	f.talk("Tokyo", 0, 4, 20)
	for range 3 {
		f.add(minute(4.5), "what a lovely week we had in Lisbon").Repost = true
	}
	r := record(t, f.atNoon(newEngine(t)), "lisbon")
	if want := []string{"berlin"}; !slices.Equal(r.Related, want) {
		t.Errorf("related = %q, want %q", r.Related, want)
	}
	if want := []string{"p19", "p18", "p17"}; !slices.Equal(r.SampleIDs, want) {
		t.Errorf("sample_ids = %q, want the newest posts in their authors' own words, %q", r.SampleIDs, want)
	}
}
