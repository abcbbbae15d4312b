package eval_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/eval"
)

func parse(t *testing.T, text string) []corpus.Post {
	t.Helper()
	posts, err := corpus.Parse(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return posts
}

// tagged makes a post of the words a, b, c... from each list of tags.
func tagged(t *testing.T, posts ...string) []corpus.Post {
	var text strings.Builder
	for _, tags := range posts {
		for i, tag := range strings.Fields(tags) {
			fmt.Fprintf(&text, "%c %s\n", 'a'+i, tag)
		}
		text.WriteString("\n")
	}
	return parse(t, text.String())
}

func expectRows(t *testing.T, report *eval.Report, want ...string) {
	t.Helper()
	var got []string
	for _, r := range report.Rows() {
		got = append(got, fmt.Sprintf("%s %.6f %.6f %.6f %d", r.Name, r.Precision, r.Recall, r.F1, r.Support))
	}
	if len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func compare(t *testing.T, gold, found []corpus.Post, options eval.Options) *eval.Report {
	t.Helper()
	report, err := eval.Compare(gold, found, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// The figures are those of seqeval 1.2.2's classification_report on the same tags.
func TestScoresAgreeWithSeqeval(t *testing.T) {
	gold := tagged(t, "B-PER I-PER O B-LOC O B-ORG I-ORG I-ORG", "I-PER I-PER B-PER O I-LOC I-ORG",
		"S-LOC B-creative-work E-creative-work E-creative-work O S-PER I-PER", "O O B-ORG")
	found := tagged(t, "B-PER I-PER O B-ORG O B-ORG I-ORG O", "B-PER I-PER I-PER O B-LOC B-ORG",
		"B-LOC B-creative-work I-creative-work O B-MISC B-PER B-PER", "B-PER O I-ORG")
	expectRows(t, compare(t, gold, found, eval.Options{}),
		"LOC 1.000000 0.666667 0.800000 3",
		"MISC 0.000000 0.000000 0.000000 0",
		"ORG 0.500000 0.666667 0.571429 3",
		"PER 0.600000 0.600000 0.600000 5",
		"creative-work 1.000000 0.500000 0.666667 2",
		"micro avg 0.615385 0.615385 0.615385 13",
		"macro avg 0.620000 0.486667 0.527619 13",
		"weighted avg 0.730769 0.615385 0.649817 13")
}

func TestErrorsAreListedByKind(t *testing.T) {
	report := compare(t, tagged(t, "B-X B-X B-X I-X O B-X"), tagged(t, "B-X B-Y B-X O B-X O"), eval.Options{})
	var got []string
	for _, e := range report.Errors {
		got = append(got, e.Kind+":"+e.Labelled+":"+e.Found)
	}
	if want := []string{"type:b:b", "boundary:c d:c", "missed:f:", "spurious::e"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if want := (eval.Tally{Right: 2, Found: 4, Labelled: 4}); report.Untyped != want {
		t.Errorf("untyped: %+v", report.Untyped)
	}
}

func TestTypesAreTranslated(t *testing.T) {
	gold := tagged(t, "B-PER B-corporation B-group B-MISC B-DATE O")
	found := tagged(t, "B-person B-organization B-organization B-work B-date B-location")
	const perfect = " 1.000000 1.000000 1.000000 "
	expectRows(t, compare(t, gold, found, eval.Options{Translate: true}),
		"DATE"+perfect+"1", "MISC"+perfect+"1", "PER"+perfect+"1", "corporation+group"+perfect+"2", "micro avg"+perfect+"5")
}

func TestPredictionsMustBeOfTheSamePosts(t *testing.T) {
	for _, found := range [][]corpus.Post{tagged(t, "B-X O", "O"), tagged(t, "B-X")} {
		if _, err := eval.Compare(tagged(t, "B-X O"), found, eval.Options{}); err == nil {
			t.Errorf("%v was accepted", found)
		}
	}
}

func TestStringsMatchInAnyCaseAndOnce(t *testing.T) {
	posts := parse(t, `{"text":"OSLO oslo #Oslo Rome","mentions":["Oslo","Rome"]}`)
	report := eval.Score(posts, [][]corpus.Span{{{Start: 0, End: 4}, {Start: 5, End: 9}, {Start: 10, End: 15}}}, eval.Options{})
	if want := (eval.Tally{Right: 1, Found: 2, Labelled: 2}); report.Untyped != want || len(report.Errors) != 2 {
		t.Errorf("got %+v, %v", report.Untyped, report.Errors)
	}
}

func TestSegmentOutcomes(t *testing.T) {
	posts := append(tagged(t, "B-X I-X B-X I-X B-X O B-X"), parse(t, `{"text":"a b c d e f g","mentions":["A B","c d","e","g","g"]}`)...)
	segments := []ner.Span{{Start: 0, End: 3}, {Start: 4, End: 5}, {Start: 6, End: 7}, {Start: 8, End: 11}, {Start: 12, End: 13}}
	got := eval.Segments(posts, func(int) []ner.Span { return segments }, eval.Options{})
	want := eval.Segmentation{All: eval.Outcomes{Fully: 4, Partly: 2, Not: 3}, SeveralWords: eval.Outcomes{Fully: 2, Partly: 2}}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
