package main

import (
	"path/filepath"
	"testing"
)

func TestATrainedModelRunsOnlyWithItsLexicon(t *testing.T) {
	buildLexicon := func(flags ...string) string {
		path := filepath.Join(t.TempDir(), "own.lex")
		invoke(t, smallWiki, append([]string{"lexicon", "build", "-", "--out", path}, flags...)...).expect(t, 0)
		return path
	}
	own, other := buildLexicon("--alone"), buildLexicon()
	labelled, post := inputFile(t, "clinic", clinicCorpus()), inputLine(1, "he caught gout")
	withOwn, _ := trainModel(t, "--learner", "bayes", "--lexicon", own, labelled)
	withShipped, _ := trainModel(t, "--learner", "bayes", labelled)
	for _, flag := range []string{"--model", "--voter"} {
		invoke(t, post, "tag", flag, withOwn, "--lexicon", own, "-").expect(t, 0)
		invoke(t, post, "tag", flag, withOwn, "-").expect(t, 1, flag, "give that with --lexicon")
		invoke(t, post, "tag", flag, withOwn, "--lexicon", other, "-").expect(t, 1, flag, "trained with another lexicon")
		invoke(t, post, "tag", flag, withShipped, "--lexicon", own, "-").expect(t, 1, flag, "train it again")
	}
}
