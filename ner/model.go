package ner

import (
	"cmp"
	"encoding"
	"encoding/binary"
	"errors"

	"hybridseg/internal/envelope"
	"hybridseg/ner/judge"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

var modelFormat = envelope.Format{Name: "model", Magic: "HSEG-MOD", Version: 1}

// A Model holds the learned weights. It must not change once a Pipeline has it.
type Model struct {
	Entities   *tagger.Model       // over tagger.SpanLabels
	TypePriors *lexicon.TypePriors // of words, to the shipped types; only the shipped Entities learned from them
	POS        *tagger.Model       // over the ARK tag set
	Judge      *judge.Net          // of the hybrid recogniser

	AnyLanguage  bool // Entities learned from more than English, so no post is foreign to it
	NeedsLexicon bool // Entities learned with another lexicon than the shipped one
}

// completedFor returns the model with the shipped model's parts where it lacks one that may be needed.
func (m *Model) completedFor(recognizer string) (*Model, error) {
	if m.Entities == nil {
		return nil, errors.New("the model has no entity tagger")
	}
	if m.TypePriors != nil && (recognizer != POS || m.POS != nil) && (recognizer != Hybrid || m.Judge != nil) {
		return m, nil
	}
	shipped, err := ShippedModel()
	if err != nil {
		return nil, err
	}
	whole := *m
	whole.TypePriors, whole.POS, whole.Judge = cmp.Or(m.TypePriors, shipped.TypePriors), cmp.Or(m.POS, shipped.POS), cmp.Or(m.Judge, shipped.Judge)
	return &whole, nil
}

// A flag is a section that says all by being there.
type flag struct{}

func (flag) AppendBinary(b []byte) ([]byte, error) { return b, nil }

// Bytes returns the model file: a named section for each part that is present.
func (m *Model) Bytes() ([]byte, error) {
	var body []byte
	for _, part := range []struct {
		name    string
		present bool
		content encoding.BinaryAppender
	}{
		{"entities", m.Entities != nil, m.Entities},
		{"leanings", m.TypePriors != nil, m.TypePriors},
		{"pos", m.POS != nil, m.POS},
		{"judge", m.Judge != nil, m.Judge},
		{"any-language", m.AnyLanguage, flag{}},
		{"needs-lexicon", m.NeedsLexicon, flag{}},
	} {
		if !part.present {
			continue
		}
		content, err := part.content.AppendBinary(nil)
		if err != nil {
			return nil, err
		}
		body = appendSized(appendSized(body, part.name), content)
	}
	return modelFormat.Seal(body), nil
}

// OpenModel reads a model file, which must not change afterwards.
func OpenModel(file []byte) (*Model, error) {
	body, _, err := modelFormat.Open(file)
	if err != nil {
		return nil, err
	}
	m := &Model{}
	for len(body) > 0 {
		name, rest, _ := cutSized(body)
		content, rest, ok := cutSized(rest)
		switch body = rest; {
		case !ok:
		case string(name) == "entities":
			m.Entities, ok = tagger.Decode(content)
			ok = ok && m.Entities.TagsSpans()
		case string(name) == "leanings":
			m.TypePriors, ok = lexicon.DecodeTypePriors(content)
		case string(name) == "pos":
			m.POS, ok = tagger.Decode(content)
		case string(name) == "judge":
			m.Judge, ok = judge.Decode(content)
			ok = ok && m.Judge.Inputs() == evidenceSize
		case string(name) == "any-language":
			m.AnyLanguage = true
		case string(name) == "needs-lexicon":
			m.NeedsLexicon = true
		}
		if !ok {
			return nil, modelFormat.Damaged()
		}
	}
	if m.Entities == nil {
		return nil, modelFormat.Damaged()
	}
	return m, nil
}

func appendSized[T string | []byte](b []byte, content T) []byte {
	return append(binary.AppendUvarint(b, uint64(len(content))), content...)
}

func cutSized(data []byte) (content, rest []byte, ok bool) {
	size, used := binary.Uvarint(data)
	if used <= 0 || size > uint64(len(data)-used) {
		return nil, nil, false
	}
	return data[used:][:size], data[used:][size:], true
}
