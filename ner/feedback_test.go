package ner_test

import (
	"slices"
	"testing"

	"hybridseg/ner"
)

var (
	aboutSpotify = []string{
		"Just cancelled my Spotify and I feel free", "Is Spotify down for anyone else?", "I listen to Spotify all day at work",
		"The new album is on Spotify now", "Why does Spotify keep playing this song",
	}
	buriedSpotify = []string{"I joined the Spotify Fan Club today"}
)

func TestFeedbackFindsANameInsideASegment(t *testing.T) {
	for rounds, want := range map[int]bool{0: true, 1: false} {
		p := pipeline(t, ner.Config{Rounds: rounds})
		earlier, last := analyze(p, aboutSpotify), analyze(p, buriedSpotify)
		whole := spansOf(p.Recognize(slices.Concat(earlier, last)), last, len(earlier))

		_, evidence := p.Judge(earlier, nil)
		group, _ := p.Judge(last, contextOf(evidence))
		byPanes := spansOf(p.RecognizeGroups(group), last, 0)
		if slices.Contains(whole, "Spotify") != want || slices.Contains(byPanes, "Spotify") != want {
			t.Errorf("%d rounds: %q in one window and %q pane by pane", rounds, whole, byPanes)
		}
	}
}

func TestRoundsAreBounded(t *testing.T) {
	for _, rounds := range []int{-1, ner.MaxRounds + 1} {
		if _, err := ner.New(ner.Config{Rounds: rounds}); err == nil {
			t.Errorf("%d rounds are accepted", rounds)
		}
	}
}
