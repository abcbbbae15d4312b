package ner_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/segment"
)

func pipeline(t testing.TB, config ner.Config) *ner.Pipeline {
	t.Helper()
	p, err := ner.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func analyze(p *ner.Pipeline, texts []string) []*ner.Analysis {
	analyses := make([]*ner.Analysis, len(texts))
	for i, text := range texts {
		analyses[i] = p.Analyze(text, "")
	}
	return analyses
}

// rows describes each entity of a window as "Name/posts".
func rows(p *ner.Pipeline, texts ...string) []string {
	result := p.Recognize(analyze(p, texts))
	var rows []string
	for e, entity := range result.Entities {
		posts := 0
		for i := range texts {
			if slices.ContainsFunc(result.Mentions(i), func(m ner.Mention) bool { return m.Entity == e }) {
				posts++
			}
		}
		rows = append(rows, fmt.Sprintf("%s/%d", entity.Name, posts))
	}
	return rows
}

var windows = []struct {
	name  string
	texts []string
	want  string
}{
	{"names after a colon", []string{"Next stop:Port Verrin, then guest:Dara Quill"}, "Dara Quill/1, Port Verrin/1"},
	{"a link and a run of punctuation", []string{"https://t.co/demo000001\n" + strings.Repeat("!", 80) + " Port Verrin"}, "Port Verrin/1"},
	{"a handle after punctuation", []string{"what a save!!!@demo_keeper"}, ""},
	{"curly apostrophes", []string{"We won’t stop, they don’t care"}, ""},
	{"any case", []string{"off to New Zealand", "love new zealand", "NEW ZEALAND WON"}, "New Zealand/3"},
	{"capitals for effect", []string{"Finally finished my Weekly Laundry in Lisbon"}, "Lisbon/1"},
	{"a hashtag", []string{"landed in #NewZealand", "New Zealand is cold"}, "New Zealand/2"},
	{"accents", []string{"Bogotá tonight", "Bogotá tonight", "Bogotá tonight", "Bogota tonight", "Bogota tonight"}, "Bogotá/5"},
	{"a cut repost", []string{"RT @demo: flying to New Zea…"}, ""},
	{"a cut post with a link", []string{"we are flying from Lisbon to New Zea… https://t.co/demo1"}, "Lisbon/1"},
	{"a possessive", []string{"I met Tamsin Orlovale today", "that was Tamsin Orlovale’s best goal"}, "Tamsin Orlovale/2"},
	{"an unknown name, learned", []string{
		"Great goal by Tamsin Orlovale tonight", "I think Tamsin Orlovale is the best", "So happy for Tamsin Orlovale!",
		"tamsin orlovale again wow", "go on #TamsinOrlovale",
	}, "Tamsin Orlovale/5"},
	{"short and stretched forms", []string{
		"Great goal by Tamsin Orlovale tonight", "I think Tamsin Orlovale is the best", "Orlovale scores again",
		"what a player Orlovale is", "Orlovaaaaale has done it", "well played Tamsin", "Orlovale Orlovale",
	}, "Tamsin Orlovale/7"},
	{"two people with one surname", []string{
		"I met Anna Voskane today", "Anna Voskane said no", "an interview with Peter Voskane", "Peter Voskane said yes", "I agree with Voskane on this",
	}, "Anna Voskane/2, Peter Voskane/2, Voskane/1"},
	{"a city and its team", []string{
		"it is raining in Manchester", "Manchester City win again", "I love Manchester City", "Man City win the league",
	}, "Manchester/1, Manchester City/3"},
	{"a city and a person", []string{"flying to Paris tomorrow", "a weekend in Paris", "Paris Hilton said so"}, "Paris/2, Paris Hilton/1"},
	{"a name that is a common word", []string{
		"Great goal by Eden Hazard tonight", "Eden Hazard is the best", "what a pass from Hazard", "Hazard scores!", "that ladder is a fire hazard",
	}, "Eden Hazard/4"},
	{"the common word alone", []string{"Hazard lights are on", "that ladder is a fire hazard"}, ""},
	{"every will is not Will", []string{"I saw Will Smith today", "Will Smith is great", "we will see what they will do", "Will you come?"}, "Will Smith/2"},
	{"other languages count but do not propose", []string{
		"Great goal by Tamsin Orlovale tonight", "que golazo de tamsin orlovale, no me lo puedo creer",
		"Mantap Sekali pertandingan malam ini tidak ada yang bisa", "今日はとても楽しかったです",
	}, "Tamsin Orlovale/2"},
	{"nothing", []string{"", " ", "!!!", "#", "@"}, ""},
}

func TestWindows(t *testing.T) {
	p := pipeline(t, ner.Config{})
	for _, w := range windows {
		if got := strings.Join(rows(p, w.texts...), ", "); got != w.want {
			t.Errorf("%s: got %q, want %q", w.name, got, w.want)
		}
	}
}

func TestAnEntityHasItsKeyTypeAndAliases(t *testing.T) {
	p := pipeline(t, ner.Config{})
	result := p.Recognize(analyze(p, []string{"flying to São Paulo", "I live in São Paulo", "landed in #saopaulo", "I met Kurt Zouma", "I love Zoooouma"}))
	var got []string
	for _, e := range result.Entities {
		got = append(got, fmt.Sprintf("%s %s %q", e.Key, e.Type, e.Aliases))
	}
	if want := []string{`kurt zouma person ["zoooouma"]`, `sao paulo location []`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyALanguageWithATaggerProposesNames(t *testing.T) {
	p := pipeline(t, ner.Config{})
	for text, want := range map[string]int{"I met Anna Voskane": 1, "Tapasin eilen illalla Anna Voskanen, ja hän oli mukava": 0} {
		for _, label := range []string{"", "und", "EN-gb", "en_US", "fi"} {
			if got := p.Recognize([]*ner.Analysis{p.Analyze(text, label)}).Entities; len(got) != want {
				t.Errorf("%q labelled %q: got %v", text, label, got)
			}
		}
	}
}

func TestListedNames(t *testing.T) {
	p := pipeline(t, ner.Config{Names: []ner.Name{
		{Name: "blue whale", Type: "animal", Aliases: []string{"big blue"}}, {Name: "C++", Type: ner.Product}, {Name: "Manchester"},
	}})
	texts := []string{"saw a BLUE WHALE", "#bluewhale", "big blue again", "i write c++ daily", "plan c", "I love Manchester City", "rain in manchester"}
	if got, want := strings.Join(rows(p, texts...), ", "), "blue whale/3, C++/1, Manchester/1, Manchester City/1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if e := p.Recognize(analyze(p, texts)).Entities[0]; e.Type != "animal" || !slices.Equal(e.Aliases, []string{"big blue"}) {
		t.Errorf("got %+v", e)
	}
	_, err := ner.New(ner.Config{Names: []ner.Name{{Name: "Ana Reis", Aliases: []string{"Reis"}}, {Name: "Rui Reis", Aliases: []string{"reis"}}}})
	if err == nil || !strings.Contains(err.Error(), `"reis" is listed both`) {
		t.Errorf("an alias of two names: %v", err)
	}
}

func TestAListedTypeIsGivenToListedNamesOnly(t *testing.T) {
	texts := []string{"so Quantrex was fun", "I met Anna Voskane in Lisbon", "Microsoft said so"}
	plain, listing := pipeline(t, ner.Config{}), pipeline(t, ner.Config{Names: []ner.Name{{Name: "blue whale", Type: "animal"}}})
	want := plain.Recognize(analyze(plain, texts)).Entities
	if got := listing.Recognize(analyze(listing, texts)).Entities; len(want) < 3 || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func allTexts() (texts []string) {
	for _, w := range windows {
		texts = append(texts, w.texts...)
	}
	return texts
}

// Every method must give the same result in any order, and from stored analyses.
func TestResultDependsOnlyOnThePosts(t *testing.T) {
	texts := allTexts()
	random := rand.New(rand.NewPCG(5, 6))
	for _, segmenter := range segment.Methods {
		for _, recognizer := range ner.Recognizers {
			p := pipeline(t, ner.Config{Segmenter: string(segmenter), Recognizer: recognizer})
			analyses := analyze(p, texts)
			want := p.Recognize(analyses)
			if !slices.ContainsFunc(want.Entities, func(e ner.Entity) bool { return e.Key == "new zealand" }) {
				t.Errorf("%s with %s misses New Zealand", segmenter, recognizer)
			}
			for range 5 {
				order := random.Perm(len(texts))
				shuffled := make([]*ner.Analysis, len(texts))
				for i, to := range order {
					shuffled[to] = restored(t, p, analyses[i])
				}
				got := p.Recognize(shuffled)
				same := reflect.DeepEqual(got.Entities, want.Entities)
				for i, to := range order {
					same = same && slices.Equal(got.Mentions(to), want.Mentions(i)) && slices.Equal(got.Segments(to), want.Segments(i))
				}
				if !same {
					t.Fatalf("%s with %s:\n got %v\nwant %v", segmenter, recognizer, got.Entities, want.Entities)
				}
			}
		}
	}
}

func restored(t *testing.T, p *ner.Pipeline, a *ner.Analysis) *ner.Analysis {
	t.Helper()
	stored, err := a.AppendBinary(nil)
	if err != nil {
		t.Fatal(err)
	}
	back, err := p.RestoreAll([][]byte{slices.Clone(stored)})
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := back[0].AppendBinary(nil); !slices.Equal(again, stored) || back[0].Wording() != a.Wording() {
		t.Errorf("%q has changed", a.Text())
	}
	return &back[0]
}

func TestOnlyTheWindowJoinsANameThatNoLexiconHas(t *testing.T) {
	const name, lower = "tamsin orlovale", "tamsin orlovale again wow"
	window := []string{lower, "Great goal by Tamsin Orlovale tonight", "I think Tamsin Orlovale is the best"}
	for segmenter, joins := range map[segment.Method]bool{segment.Web: false, segment.NER: true, segment.Iter: true} {
		p := pipeline(t, ner.Config{Segmenter: string(segmenter)})
		result, whole := p.Recognize(analyze(p, window)), ner.Span{End: len(name)}
		isSegment := slices.Contains(result.Segments(0), whole)
		isMention := slices.ContainsFunc(result.Mentions(0), func(m ner.Mention) bool { return m.Span == whole })
		if isSegment != joins || isMention != joins {
			t.Errorf("%s: the name is one segment: %t, and one mention: %t; want %t", segmenter, isSegment, isMention, joins)
		}
	}
}

func TestOtherPostsRaiseTheConfidenceInAName(t *testing.T) {
	const unclear = "hazard again wow"
	p := pipeline(t, ner.Config{})
	if alone := rows(p, unclear); len(alone) != 0 {
		t.Errorf("alone, %q names %q", unclear, alone)
	}
	got := rows(p, unclear, "Great goal by Eden Hazard tonight", "Eden Hazard is the best", "what a pass from Hazard", "I love Hazard")
	if !slices.Equal(got, []string{"Eden Hazard/5"}) {
		t.Errorf("in a window, got %q", got)
	}
}

// FuzzRecognize checks that any text gives ordered spans within it, and entities with distinct keys.
func FuzzRecognize(f *testing.F) {
	for _, w := range windows {
		f.Add(strings.Join(w.texts, "|"))
	}
	p := pipeline(f, ner.Config{Names: []ner.Name{{Name: "a b", Aliases: []string{"#c"}}}})
	f.Fuzz(func(t *testing.T, joined string) {
		texts := strings.Split(strings.ToValidUTF8(joined, "?"), "|")
		analyses := analyze(p, texts)
		analyses[0] = restored(t, p, analyses[0])
		result := p.Recognize(analyses)
		for i, e := range result.Entities {
			if e.Key == "" || i > 0 && e.Key <= result.Entities[i-1].Key || !(e.Confidence > 0 && e.Confidence <= 1) {
				t.Fatalf("entity %d of %+v", i, result.Entities)
			}
		}
		for i, text := range texts {
			at := 0
			for _, m := range result.Mentions(i) {
				if m.Start < at || m.End <= m.Start || m.End > len(text) || m.Entity >= len(result.Entities) {
					t.Fatalf("mention %+v in %q", m, text)
				}
				at = m.End
			}
		}
	})
}
