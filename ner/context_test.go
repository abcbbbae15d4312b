package ner_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"hybridseg/ner"
)

func bytesOf(t *testing.T, e *ner.Evidence) []byte {
	t.Helper()
	data, err := e.AppendBinary(nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func contextOf(all ...*ner.Evidence) *ner.Context {
	context := new(ner.Context)
	for _, e := range all {
		context.Add(e)
	}
	return context
}

// spansOf returns the text of each mention in the last posts of a result.
func spansOf(r *ner.Result, posts []*ner.Analysis, from int) (texts []string) {
	for i, post := range posts {
		for _, m := range r.Mentions(from + i) {
			texts = append(texts, post.Text()[m.Start:m.End])
		}
	}
	return texts
}

var quietPane = []string{"what a goal from quillon", "cannot believe quillon missed that", "vamos Dara Quillon que no se puede perder", "#daraquillon"}

func TestAPaneInItsContextComesOutAsInTheWholeWindow(t *testing.T) {
	p := pipeline(t, ner.Config{})
	earlier, pane := analyze(p, match()), analyze(p, quietPane)
	want := spansOf(p.Recognize(slices.Concat(earlier, pane)), pane, len(earlier))
	context := new(ner.Context)
	for posts := range slices.Chunk(earlier, 5) {
		_, e := p.Judge(posts, context)
		context.Add(e)
	}
	group, _ := p.Judge(pane, context)
	if got := spansOf(p.RecognizeGroups(group), pane, 0); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	group, _ = p.Judge(pane, nil)
	if alone := spansOf(p.RecognizeGroups(group), pane, 0); len(alone) >= len(want) {
		t.Errorf("the pane needs no context to find %q", alone)
	}
}

func TestAWordingIsEvidenceOnce(t *testing.T) {
	p := pipeline(t, ner.Config{})
	posts := analyze(p, match())
	first, e := p.Judge(posts, nil)
	for _, most := range []int{e.Len(), e.Len() / 2, 10} {
		context := contextOf(ner.JoinEvidence(most, e))
		again, added := p.Judge(posts, context)
		if most == e.Len() {
			if sameResults(t, p.RecognizeGroups(again), p.RecognizeGroups(first), len(posts), func(i int) int { return i }); added.Len() > 0 {
				t.Errorf("reposts added %d entries", added.Len())
			}
		}
		if got, want := spansOf(p.RecognizeGroups(again), posts, 0), spansOf(p.RecognizeGroups(first), posts, 0); !slices.Equal(got, want) {
			t.Errorf("after %d entries: got %q, want %q", most, got, want)
		}
	}
}

func TestEvidenceOwesNothingToOrderOrToWhatWasRemoved(t *testing.T) {
	for _, segmenter := range []string{"ngram", "ner", "iter"} {
		p := pipeline(t, ner.Config{Segmenter: segmenter})
		_, a := p.Judge(analyze(p, match()[:30]), nil)
		_, b := p.Judge(analyze(p, allTexts()), nil)
		posts := analyze(p, slices.Concat(match(), allTexts(), quietPane))
		_, want := p.Judge(posts, contextOf(a))

		context := contextOf(b, a, b)
		context.Remove(b)
		context.Remove(b)
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(posts), func(i, j int) { posts[i], posts[j] = posts[j], posts[i] })
		if _, got := p.Judge(posts, context); !bytes.Equal(bytesOf(t, got), bytesOf(t, want)) {
			t.Errorf("%s: the evidence differs", segmenter)
		}
		if ab, ba := ner.JoinEvidence(50, a, b), ner.JoinEvidence(50, b, a); ab.Len() != 50 || !bytes.Equal(bytesOf(t, ab), bytesOf(t, ba)) {
			t.Errorf("%s: joins of %d and %d entries differ", segmenter, ab.Len(), ba.Len())
		}
	}
}

func TestEvidenceComesBackWholeOrNotAtAll(t *testing.T) {
	p := pipeline(t, ner.Config{})
	_, e := p.Judge(analyze(p, match()[:3]), nil)
	data := bytesOf(t, e)
	var back ner.Evidence
	if err := back.UnmarshalBinary(data); err != nil || back.Len() == 0 || !bytes.Equal(bytesOf(t, &back), data) {
		t.Fatalf("got %d of %d entries, and %v", back.Len(), e.Len(), err)
	}
	for at := range data {
		changed := slices.Clone(data)
		changed[at] += 2
		if back.UnmarshalBinary(changed) == nil || back.UnmarshalBinary(data[:at]) == nil {
			t.Errorf("damage at byte %d went unseen", at)
		}
	}
}

func ExamplePipeline_Judge() {
	p, _ := ner.New(ner.Config{})
	var context ner.Context
	var groups []*ner.Group
	for _, text := range []string{"Eden Hazard signs for Chelsea", "what a goal from Hazard"} {
		group, evidence := p.Judge([]*ner.Analysis{p.Analyze(text, "")}, &context)
		context.Add(evidence)
		groups = append(groups, group)
	}
	result := p.RecognizeGroups(groups...)
	fmt.Println(result.Entities[result.Mentions(1)[0].Entity].Name)
	// Output: Eden Hazard
}
