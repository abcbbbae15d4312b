package main

import (
	"math"
	"slices"
	"strings"
	"testing"
)

const explainedPosts = "🎉 We met Barack Obama in New York today\nSo glad that Barack Obama came \x1b[31m\n"

func TestExplanationsAgreeWithTheResult(t *testing.T) {
	type span struct {
		Text       string
		Start, End int
	}
	type line struct {
		Segments, Entities []span
		Explanations       []struct {
			span
			Verdict                                       string
			Score, Stickiness, Length, Keyphraseness, SCP float64
			Occurrences                                   int
			Beat                                          *struct {
				Segments []string
				Margin   float64
			}
		}
	}
	for _, segmenter := range []string{"web", "ngram", "ner", "iter"} {
		out := invoke(t, explainedPosts, "tag", "-", "--format=text", "--json", "--explain", "--segmenter", segmenter).expect(t, 0).out
		seen := 0
		for _, l := range parseLines[line](t, out) {
			for i, x := range l.Explanations {
				if len(l.Explanations) != len(l.Segments) || x.span != l.Segments[i] {
					t.Fatalf("%s: explanations are not of the segments: %s", segmenter, out)
				}
				if product := x.Length * math.Exp(x.Keyphraseness) * 2 / (1 + math.Exp(-x.SCP)); math.Abs(product/x.Stickiness-1) > 0.02 {
					t.Errorf("%s: the terms of %+v give %g", segmenter, x, product)
				}
				if x.Verdict == "name" && !slices.Contains(l.Entities, x.span) {
					t.Errorf("%s: %+v is not among %v", segmenter, x, l.Entities)
				}
				if x.Text != "Barack Obama" {
					continue
				}
				if seen++; x.Verdict != "name" || x.Occurrences != 2 || x.Beat == nil || x.Beat.Margin <= 0 || slices.Contains(x.Beat.Segments, x.Text) {
					t.Errorf("%s: %+v beat %+v", segmenter, x, x.Beat)
				}
			}
		}
		if segmenter == "iter" && seen != 2 {
			t.Errorf("Barack Obama is explained %d times: %s", seen, out)
		}
	}
}

func TestExplanationsAsText(t *testing.T) {
	out := invoke(t, explainedPosts, "tag", "-", "--format=text", "--explain").expect(t, 0).out
	for _, want := range []string{"  Barack Obama: name, person, confidence ", "2 occurrences, 2 as one segment", "tagger 2, capitals 2", "    beat    "} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in %s", want, out)
		}
	}
	if strings.Contains(out, "\x1b") {
		t.Error("a post's escape code reaches the terminal")
	}
	invoke(t, explainedPosts, "tag", "-", "--format=text", "--explain", "--conll").expect(t, 2, "--explain goes with")
}

func TestExplanationsShowWhatFeedbackChanged(t *testing.T) {
	const posts = "not another short corner\na short corner never works\nwhy take a short corner there\n" +
		"Is Spotify down for anyone else?\nThe new album is on Spotify now\nI joined the Spotify Fan Club today\n"
	tag := []string{"tag", "-", "--format=text", "--explain"}
	for format, wants := range map[string][]string{
		"--json=false": {"    round 1 a short | corner\n    round 2 short corner\n", "    learned Spotify, "},
		"--json":       {`"rounds":[{"round":1,"segments":["a short","corner"]},{"round":2,"segments":["short corner"]}]`, `"learned":["Spotify"]`},
	} {
		out := invoke(t, posts, append(tag, format)...).expect(t, 0).out
		for _, want := range wants {
			if !strings.Contains(out, want) {
				t.Errorf("no %q in %s", want, out)
			}
		}
	}
	if out := invoke(t, posts, append(tag, "--rounds=1")...).expect(t, 0).out; strings.Contains(out, "    round") || strings.Contains(out, "learned") {
		t.Errorf("feedback in one round: %s", out)
	}
	invoke(t, posts, append(tag, "--rounds=0")...).expect(t, 2, "--rounds 0: choose from 1")
}
