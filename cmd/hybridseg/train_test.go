package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// clinicCorpus is CoNLL whose names look like none that the shipped model knows.
func clinicCorpus() string {
	var text strings.Builder
	for _, who := range []string{"she", "he", "the child", "my aunt", "our neighbour", "a friend"} {
		for _, disease := range []string{"measles", "scarlet fever", "mumps", "whooping cough", "gout"} {
			for _, price := range []string{"40", "250", "75"} {
				for word := range strings.FieldsSeq(who + " caught") {
					fmt.Fprintf(&text, "%s O\n", word)
				}
				fmt.Fprintf(&text, "%s I-DISEASE\nand O\npaid O\n$ B-FEE\n%s I-FEE\nin O\nLondon O\n\n", strings.ReplaceAll(disease, " ", " I-DISEASE\n"), price)
			}
		}
	}
	return text.String()
}

func trainModel(t *testing.T, args ...string) (string, invocation) {
	t.Helper()
	model := filepath.Join(t.TempDir(), "model.bin")
	return model, invoke(t, "", append([]string{"train", "--out", model}, args...)...).expect(t, 0, "training: 100%", "wrote")
}

func fileBytes(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

var perfectScore = regexp.MustCompile(`micro avg +1.0000 +1.0000 +1.0000`)

func TestEveryLearnerTrainsAModelThatTheCommandsLoad(t *testing.T) {
	labelled := inputFile(t, "clinic.txt", clinicCorpus())
	post := inputLine(1, "he caught scarlet fever and paid $250 in London today")
	for _, learner := range []string{"crf", "mira", "tree", "bayes"} {
		t.Run(learner, func(t *testing.T) {
			model, trained := trainModel(t, "--learner", learner, "--epochs", "10", labelled)
			if !perfectScore.MatchString(trained.out) {
				t.Errorf("held out: %s", trained.out)
			}
			if again, _ := trainModel(t, "--learner", learner, "--epochs", "10", labelled); !bytes.Equal(fileBytes(t, model), fileBytes(t, again)) {
				t.Error("the same seed gave another model")
			}
			got := invoke(t, post, "tag", "--esmil", "--model", model, "-").expect(t, 0).out
			if want := "1\t1\tDISEASE\tscarlet fever\t10\t13\n1\t1\tFEE\t$250\t33\t4\n"; got != want {
				t.Errorf("tag wrote %q, want %q", got, want)
			}
			if got := invoke(t, post, "scan", "--json", "--model", model, "--voter", model, "-").expect(t, 0).out; !strings.Contains(got, `"type":"DISEASE"`) {
				t.Errorf("scan wrote %s", got)
			}
			if got := invoke(t, "", "eval", "--model", model, labelled).expect(t, 0).out; !perfectScore.MatchString(got) || !strings.Contains(got, "iter") {
				t.Errorf("eval wrote %s", got)
			}
		})
	}
}

func TestEvalReadsWhatTagWrites(t *testing.T) {
	const first, second = "We flew from New York to Lisbon on Friday 😀", "Angela Merkel met Barack Obama in Berlin"
	posts := inputFile(t, "posts.jsonl", inputLine(1, first)+inputLine(2, second))
	tweets := inputFile(t, "tweets.txt", "11\t7\t"+first+"\n12\t8\t"+second+"\n")
	for _, c := range [][2]string{{"--json", posts}, {"--conll", posts}, {"--esmil", tweets}} {
		labelled := inputFile(t, "labelled", invoke(t, "", "tag", c[0], c[1]).expect(t, 0).out)
		if got := invoke(t, "", "eval", "--errors", "--tweets", tweets, labelled).expect(t, 0).out; !perfectScore.MatchString(got) {
			t.Errorf("%s: %s", c[0], got)
		}
	}
	invoke(t, "", "tag", "--json", "--conll", posts).expect(t, 2)
}

func TestEvalListsErrorsAndWritesWhatItCompared(t *testing.T) {
	labelled := inputFile(t, "gold", "We O\nlanded O\nin O\nLisbon B-PER\nwith O\n\x1b[2J O\n@ann B-LOC\n")
	compared := filepath.Join(t.TempDir(), "compared")
	got := invoke(t, "", "eval", "--errors", "--no-handles", "--write", compared, labelled).expect(t, 0).out
	if !strings.Contains(got, "post 1: type: labelled [Lisbon] (PER) found [Lisbon] (LOC)") || strings.Contains(got, "[@ann]") || strings.Contains(got, "\x1b") {
		t.Errorf("eval wrote %q", got)
	}
	if got := string(fileBytes(t, compared)); !strings.Contains(got, "in\tO\tO\nLisbon\tB-PER\tB-LOC\n") {
		t.Errorf("--write gave %q", got)
	}
}

func TestUnfitModelsAreRefused(t *testing.T) {
	model, _ := trainModel(t, "--learner", "bayes", inputFile(t, "clinic", clinicCorpus()))
	sound := string(fileBytes(t, model))
	for content, message := range map[string]string{
		sound[:len(sound)/2]:           "damaged or cut short",
		sound[:8] + "\x63" + sound[9:]: "upgrade hybridseg",
		"text":                         "not a hybridseg model file",
	} {
		for _, flag := range []string{"--model", "--voter"} {
			invoke(t, "", "tag", flag, inputFile(t, "unfit", content), "-").expect(t, 1, flag, message)
		}
	}
	invoke(t, "", "tag", "--lexicon", model, "-").expect(t, 1, "not a hybridseg lexicon file")
	invoke(t, "", "tag", "--voter", strings.Repeat(model+",", 5)+model, "-").expect(t, 2, "at most 5")
}

func TestTrainRefusesWhatItCannotUse(t *testing.T) {
	out, labelled := filepath.Join(t.TempDir(), "model"), inputFile(t, "clinic", clinicCorpus())
	for content, message := range map[string]string{
		"":                                    "labels no entities",
		"the DT\ncat NN\n":                    "labels no entities",
		`{"text":"Oslo","mentions":["Oslo"]}`: "without types",
		"caf\xe9 B-X\n":                       "not UTF-8",
	} {
		invoke(t, "", "train", "--out", out, inputFile(t, "corpus", content)).expect(t, 1, message)
	}
	invoke(t, "", "train", "--out", out, inputFile(t, "esmil", "1\t7\tPERSON\tAnn\t0\t3\n")).expect(t, 2, "--tweets")
	invoke(t, "", "train", "--out", labelled, labelled).expect(t, 2, "also an input")
	invoke(t, "", "train", "--out", out, "--hold-out", "10", labelled).expect(t, 2, "--hold-out")
	invoke(t, "", "train", "--out", out).expect(t, 2, "files of labelled posts")
	if _, err := os.Stat(out); err == nil {
		t.Error("a model was written")
	}
}
