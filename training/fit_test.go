package training_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/tagger"
	"hybridseg/training"
)

// sentences fills each pattern's %s with each name.
func sentences(kind string, patterns, names []string) (posts []corpus.Post) {
	for _, pattern := range patterns {
		for _, name := range names {
			start := strings.Index(pattern, "%s")
			posts = append(posts, corpus.Post{Text: fmt.Sprintf(pattern, name), Spans: []corpus.Span{{Start: start, End: start + len(name), Type: kind}}})
		}
	}
	return posts
}

func fit(t *testing.T, posts []corpus.Post) *ner.Model {
	t.Helper()
	model, err := training.Fit(t.Context(), posts, training.Recipe{Learner: "crf"})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func pipeline(t *testing.T, config ner.Config) *ner.Pipeline {
	t.Helper()
	p, err := ner.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAVoterJoinsPhrasesAndIsStored(t *testing.T) {
	const text, name = "she took some slow green powder today", "slow green powder"
	voter := fit(t, sentences("DRUG", []string{"she took some %s today", "they sell %s here"}, []string{name, "fast red syrup", "aspirin"})).Entities
	plain, voted := pipeline(t, ner.Config{}), pipeline(t, ner.Config{Voters: []*tagger.Model{voter}})
	if plain.Fingerprint() == voted.Fingerprint() {
		t.Error("the voter is not in the fingerprint")
	}
	segments := func(p *ner.Pipeline, a *ner.Analysis) (phrases []string) {
		for _, s := range p.Recognize([]*ner.Analysis{a}).Segments(0) {
			phrases = append(phrases, text[s.Start:s.End])
		}
		return phrases
	}
	a := voted.Analyze(text, "")
	with, without := segments(voted, a), segments(plain, plain.Analyze(text, ""))
	if !slices.Contains(with, name) || slices.Contains(without, name) {
		t.Errorf("segments are %q with the voter and %q without", with, without)
	}
	stored, _ := a.AppendBinary(nil)
	if restored, err := voted.RestoreAll([][]byte{stored}); err != nil || !reflect.DeepEqual(segments(voted, &restored[0]), with) {
		t.Errorf("the votes were not restored: %v", err)
	}
	if _, err := voted.RestoreAll([][]byte{stored[:len(stored)-1]}); err == nil {
		t.Error("a cut analysis was restored")
	}
}

func TestAModelOfAnotherLanguageReadsItsPosts(t *testing.T) {
	model := fit(t, sentences("LUGAR", []string{"mañana vamos a %s con los niños", "no me gusta vivir en %s porque llueve"}, []string{"Sevilla", "San Sebastián", "Lugo"}))
	p := pipeline(t, ner.Config{Model: model})
	entities := p.Recognize([]*ner.Analysis{p.Analyze("mañana vamos a Cuenca con los niños", "es")}).Entities
	if len(entities) != 1 || entities[0].Name != "Cuenca" || entities[0].Type != "LUGAR" {
		t.Errorf("got %+v", entities)
	}
}

func TestRepeatsAreHeldOutTogether(t *testing.T) {
	var posts []corpus.Post
	for i := range 1000 {
		posts = append(posts, corpus.Post{Text: fmt.Sprint("Post ", i)}, corpus.Post{Text: fmt.Sprint("POST ", i, "!")})
	}
	_, aside := training.HoldOut(posts, 0.1, 1)
	if len(aside) < 140 || len(aside) > 260 {
		t.Fatalf("%d of %d posts are held out", len(aside), len(posts))
	}
	for pair := range slices.Chunk(aside, 2) {
		if strings.ToUpper(pair[0].Text)+"!" != pair[len(pair)-1].Text {
			t.Fatalf("%q is held out without its repeat", pair[0].Text)
		}
	}
}
