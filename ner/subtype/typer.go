package subtype

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"hybridseg/internal/envelope"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// A Typer labels profiles. It is safe for concurrent use.
type Typer struct {
	Topics     Topics
	Classifier *tagger.Model // over CorpusNames
}

// Label returns the label that agrees with the profile's type and is likelier than all others
// that do together, or else the one that refines nothing. The type must have labels Within it.
func (t *Typer) Label(lex *lexicon.Lexicon, p *Profile) Label {
	const usualFeatures = 80
	var byName shares
	t.Classifier.Classify(byName[:], p.appendFeatures(make([]tagger.Feature, 0, usualFeatures), lex))
	byContext := t.Topics.mixture(p)
	bySense, known := t.Topics.find(tagger.FeatureOf(sense, uint64(p.hash())))
	labels := Within(p.Type)
	var best Label
	var bestScore, total float32
	for _, label := range labels {
		// The classifier has seen few names and is too sure of itself, hence the root.
		score := float32(float32(math.Sqrt(float64(byName[label]))) * byContext[label])
		if known {
			score = float32(score * bySense[label])
		}
		if total += score; score > bestScore {
			best, bestScore = label, score
		}
	}
	if 2*bestScore < total {
		return labels[0]
	}
	return best
}

// An Example is a profile with its right label.
type Example struct {
	Profile
	Label Label
}

// LearnClassifier fits a Typer's classifier.
func LearnClassifier(ctx context.Context, lex *lexicon.Lexicon, examples []Example) (*tagger.Model, error) {
	data := tagger.NewDataset(CorpusNames)
	for _, e := range examples {
		data.Add([]tagger.Token{{Features: e.appendFeatures(nil, lex), Labels: []uint8{uint8(e.Label)}}})
	}
	return tagger.TrainCRF(ctx, data, tagger.Options{Epochs: 15, Seed: 1, Rate: 0.15, Dropout: 0.2, Decay: 0.002})
}

var format = envelope.Format{Name: "subtypes", Magic: "HSEG-SUB", Version: 1}

// Bytes returns the file that Open reads: the number of the topics' rows, those, and the classifier.
func (t *Typer) Bytes() ([]byte, error) {
	body := append(binary.LittleEndian.AppendUint32(nil, uint32(len(t.Topics.rows)/rowSize)), t.Topics.rows...)
	body, err := t.Classifier.AppendBinary(body)
	return format.Seal(body), err
}

// Open reads a typer's file, which must not change afterwards.
func Open(file []byte) (*Typer, error) {
	body, _, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	if len(body) < 4 || int(binary.LittleEndian.Uint32(body)) > (len(body)-4)/rowSize {
		return nil, format.Damaged()
	}
	end := 4 + rowSize*int(binary.LittleEndian.Uint32(body))
	classifier, ok := tagger.Decode(body[end:])
	if !ok || !slices.Equal(classifier.Labels(), CorpusNames) {
		return nil, format.Damaged()
	}
	return &Typer{openTopics(body[4:end]), classifier}, nil
}
