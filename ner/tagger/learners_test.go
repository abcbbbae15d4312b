package tagger_test

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"hybridseg/ner/tagger"
)

// Each word of the invented language is one feature.
const (
	plainWord tagger.Feature = 0x1234567*iota + 1
	firstName
	surname
	doubtful // a name in seven posts of ten
)

func inventedPosts() *tagger.Dataset {
	random, data := rand.New(rand.NewPCG(1, 1)), tagger.NewDataset(tagger.SpanLabels([]string{"X"}))
	word := func(f tagger.Feature, label uint8) tagger.Token {
		return tagger.Token{Features: []tagger.Feature{f, f + 1, f + 2, f + 3}, Labels: []uint8{label}}
	}
	for range 600 {
		last := word(doubtful, 0)
		if random.Float64() < 0.7 {
			last = word(doubtful, 1)
		}
		data.Add([]tagger.Token{word(plainWord, 0), word(firstName, 1), word(surname, 2), word(plainWord, 0), last})
	}
	return data
}

func TestEveryLearnerGivesProbabilitiesAndTheSameBytes(t *testing.T) {
	for name, learn := range map[string]func(context.Context, *tagger.Dataset, tagger.Options) (*tagger.Model, error){
		"crf": tagger.TrainCRF, "mira": tagger.TrainMIRA, "tree": tagger.TrainTree, "bayes": tagger.TrainBayes,
	} {
		t.Run(name, func(t *testing.T) {
			var files [2][]byte
			finished := false
			options := tagger.Options{Epochs: 8, Seed: 1, Rate: 0.1, Progress: func(done, total int) { finished = done == total }}
			for i := range files {
				model, err := learn(t.Context(), inventedPosts(), options)
				if err != nil {
					t.Fatal(err)
				}
				files[i], _ = model.AppendBinary(nil)
			}
			model, ok := tagger.Decode(files[0])
			if !ok || !bytes.Equal(files[0], files[1]) || !finished {
				t.Fatalf("decoded %t, alike %t, progress ended %t", ok, bytes.Equal(files[0], files[1]), finished)
			}

			scores := make(tagger.Scores, 5*model.Width())
			for i, f := range []tagger.Feature{plainWord, firstName, surname, plainWord, doubtful} {
				model.Add(scores[i*model.Width():][:model.Width()], []tagger.Feature{f, f + 1, f + 2, f + 3})
			}
			var lattice tagger.Lattice
			model.Infer(&lattice, scores)
			spans := model.Spans(nil, &lattice, 0.15)
			if len(spans) != 2 || spans[0].Len != 2 || spans[0].Probability < 0.8 || math.Abs(float64(spans[1].Probability)-0.7) > 0.2 {
				t.Errorf("want a sure name and one of about 0.7, got %+v", spans)
			}

			cancelled, cancel := context.WithCancel(t.Context())
			cancel()
			if _, err := learn(cancelled, inventedPosts(), options); err == nil {
				t.Error("training went on after it was cancelled")
			}
		})
	}
}

func TestATreeThatLoopsIsRefused(t *testing.T) {
	model, _ := tagger.TrainTree(t.Context(), inventedPosts(), tagger.Options{})
	file, _ := model.AppendBinary(nil)
	file[len(file)-8] = 1 // the last leaf gains a child, which is its ancestor
	if _, ok := tagger.Decode(file); ok {
		t.Error("it was decoded")
	}
}

func TestRefitsMakeUpForTheFeaturesLeftOut(t *testing.T) {
	const share = 0.9
	random, data := rand.New(rand.NewPCG(1, 1)), tagger.NewDataset(tagger.SpanLabels([]string{"X"}))
	for range 2000 {
		word := tagger.Token{Features: []tagger.Feature{doubtful}, Labels: []uint8{0}}
		for range 30 {
			word.Features = append(word.Features, tagger.Feature(1+random.IntN(600)))
		}
		if random.Float64() < share {
			word.Labels[0] = 1
		}
		data.Add([]tagger.Token{word})
	}
	miss := func(refits int) float64 {
		model, err := tagger.TrainCRF(t.Context(), data, tagger.Options{Epochs: 8, Seed: 1, Rate: 0.03, LeastSpread: 40, Refits: refits})
		if err != nil {
			t.Fatal(err)
		}
		scores := make(tagger.Scores, model.Width())
		model.Add(scores, []tagger.Feature{doubtful})
		var lattice tagger.Lattice
		model.Infer(&lattice, scores)
		return math.Abs(float64(model.Spans(nil, &lattice, 0.01)[0].Probability) - share)
	}
	if without, with := miss(0), miss(5); with > 0.05 || without < 0.1 {
		t.Errorf("the probability is off by %.2f without refits, and %.2f with them", without, with)
	}
}

func TestAMarginWidensTheLeadOfTheRightLabel(t *testing.T) {
	lead := func(margin float32) int16 {
		model, err := tagger.TrainCRF(t.Context(), inventedPosts(), tagger.Options{Epochs: 8, Seed: 1, Rate: 0.1, Margin: margin})
		if err != nil {
			t.Fatal(err)
		}
		scores := make(tagger.Scores, model.Width())
		model.Add(scores, []tagger.Feature{firstName, firstName + 1, firstName + 2, firstName + 3})
		return scores[1] - scores[0]
	}
	if without, with := lead(0), lead(2); with <= without {
		t.Errorf("the lead is %d without a margin, and %d with one", without, with)
	}
}
