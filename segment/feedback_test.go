package segment_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"hybridseg/segment"
	"hybridseg/segment/lexicon"
)

var football = map[string]float64{"the": 1.0 / 16, "a": 1.0 / 32, "what": 1e-3, "short": 1e-4, "corner": 1e-4, "again": 1e-3, "why": 1e-3}

func drafts(texts ...string) (all []draft) {
	for _, text := range texts {
		all = append(all, post(text))
	}
	return all
}

func TestFeedbackLearnsAPhraseThatHasNoVotes(t *testing.T) {
	const text = "a short corner"
	thrice := drafts(text, "short corner again", "why the short corner")
	for name, c := range map[string]struct {
		posts  []draft
		rounds int
		want   string
	}{
		"repeated":          {thrice, 0, "a|short corner"},
		"with two rounds":   {thrice, 2, "a|short corner"},
		"without feedback":  {thrice, 1, "a|short|corner"},
		"only twice":        {thrice[:2], 0, "a|short|corner"},
		"in copies":         {append(drafts(text), draft{text: text, silent: true}, draft{text: text, silent: true}), 0, "a|short|corner"},
		"mostly used apart": {slices.Concat(thrice, slices.Repeat(drafts("corner"), 10)), 0, "a|short|corner"},
	} {
		w := splitIn(&segment.Window{MaxRounds: c.rounds}, open(t, football), c.posts, segment.Iter, 3)
		if got := show(w, 0, text); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if c.rounds > 0 && w.Rounds != c.rounds-1 {
			t.Errorf("%s: %d rounds of feedback", name, w.Rounds)
		}
		if first := w.SplitAfter(0, 0); len(first) != 3 {
			t.Errorf("%s: the first round gave %v", name, first)
		}
	}
}

func TestACopiedSentenceOrAChantIsNoPhrase(t *testing.T) {
	for _, text := range []string{"what a short corner again why", "corner corner"} {
		w := split(open(t, football), drafts(text, text, text), segment.Iter, 3)
		if got := w.AppendSegments(nil, 0); slices.ContainsFunc(got, func(s segment.Segment) bool { return s.Len > 1 }) {
			t.Errorf("got %q", show(w, 0, text))
		}
	}
}

func TestLaterPostsKeepAPhraseThatTheRestLearned(t *testing.T) {
	lex := open(t, football)
	rest := maps.Collect(split(lex, drafts("a short corner", "short corner again", "why the short corner"), segment.Iter, 3).Added())
	w := &segment.Window{Rest: func(h lexicon.Hash) (segment.Counts, bool) {
		counts, known := rest[h]
		return counts, known
	}}
	const text = "what short corner"
	if got := show(splitIn(w, lex, drafts(text), segment.Iter, 3), 0, text); got != "what|short corner" {
		t.Errorf("got %q", got)
	}
}

func TestPiecesAndTheLastRoundAgreeWithTheSplit(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 40 {
		lex, texts, posts := randomWindow(t, random)
		w := split(lex, posts, segment.Iter, 3)
		for i := range posts {
			best := w.AppendSegments(nil, i)
			if last := w.SplitAfter(w.Rounds, i); !slices.Equal(last, best) {
				t.Fatalf("%q: the last round gave %v, and the split is %v", texts[i], last, best)
			}
			want := slices.DeleteFunc(w.Candidates(i), func(c segment.Segment) bool {
				return c.Phrase == segment.NoPhrase || !slices.ContainsFunc(best, func(s segment.Segment) bool {
					return s.Len > c.Len && s.Start <= c.Start && c.Start+c.Len <= s.Start+s.Len
				})
			})
			got := slices.SortedFunc(w.Pieces(i), func(a, b segment.Segment) int { return (a.Start-b.Start)*100 + a.Len - b.Len })
			if !slices.Equal(got, want) {
				t.Fatalf("%q: pieces %v, want %v", texts[i], got, want)
			}
		}
	}
}
