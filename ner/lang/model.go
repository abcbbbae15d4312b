package lang

import (
	"hybridseg/internal/envelope"
	"hybridseg/ner/feature"
	"hybridseg/ner/internal/sections"
	"hybridseg/ner/lang/boundary"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

var modelFormat = envelope.Format{Name: "language model", Magic: "HSEG-LNG", Version: 1}

// A Model is all that has been learned of a language.
type Model struct {
	Tagger     *tagger.Model  // its types are the first of the shipped model's
	Lexicon    []byte         // a lexicon file of its words; may be nil
	Boundaries boundary.Model // nil if it is written with spaces
}

// Bytes returns the form that Language.File has.
func (m *Model) Bytes() ([]byte, error) {
	weights, err := m.Tagger.AppendBinary(nil)
	body := sections.Append(nil, "tagger", weights)
	if m.Lexicon != nil {
		body = sections.Append(body, "lexicon", m.Lexicon)
	}
	if m.Boundaries != nil {
		body = sections.Append(body, "boundaries", m.Boundaries)
	}
	return modelFormat.Seal(body), err
}

// Open reads the language's File, in place but for the tagger.
func (l *Language) Open() (*Model, error) {
	body, _, err := modelFormat.Open(l.File)
	if err != nil {
		return nil, err
	}
	parts, _ := sections.Split(body)
	weights, ok := tagger.Decode(parts["tagger"])
	if !ok {
		return nil, modelFormat.Damaged()
	}
	return &Model{weights, parts["lexicon"], parts["boundaries"]}, nil
}

// Reader returns a reader of the language's posts, which also knows what the English one does.
func (l *Language) Reader(m *Model, english *feature.Reader) (_ *feature.Reader, err error) {
	own := feature.Language{Cut: l.Cut}
	if m.Boundaries != nil {
		own.Cut = m.Boundaries.Cut
	}
	if m.Lexicon != nil {
		own.Lexicon, err = lexicon.Open(m.Lexicon)
	}
	return english.For(own, m.Tagger), err
}
