package ner

import (
	"cmp"
	"encoding"
	"encoding/binary"
	"errors"
	"fmt"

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

	// LexiconChecksum is that of the lexicon which Entities learned with. It is 0 in the shipped
	// model, which is meant for lexicons that add to the shipped one too, and in older files.
	LexiconChecksum uint32
}

// ErrOtherLexicon is the error for a model that is given another lexicon than it learned with.
// Its features would mean something else, and it would find the wrong names without a sign.
var ErrOtherLexicon = errors.New("the model was trained with another lexicon")

// CheckLexicon returns ErrOtherLexicon if the model is known not to have learned with lex.
func (m *Model) CheckLexicon(lex *lexicon.Lexicon) error {
	if m.LexiconChecksum != 0 && m.LexiconChecksum != lex.Checksum() {
		return fmt.Errorf("%w (checksum %08x, not %08x)", ErrOtherLexicon, m.LexiconChecksum, lex.Checksum())
	}
	if m.LexiconChecksum != 0 || !m.NeedsLexicon {
		return nil
	}
	shipped, err := ShippedLexicon()
	if err == nil && lex.Checksum() == shipped.Checksum() {
		return ErrOtherLexicon
	}
	return err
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

// plain is the content of a section that needs no encoding. A flag has none.
type plain []byte

func (p plain) AppendBinary(b []byte) ([]byte, error) { return append(b, p...), nil }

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
		{"any-language", m.AnyLanguage, plain{}},
		{"needs-lexicon", m.NeedsLexicon, plain{}},
		{"lexicon", m.LexiconChecksum != 0, plain(binary.LittleEndian.AppendUint32(nil, m.LexiconChecksum))},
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
		case string(name) == "lexicon":
			if ok = len(content) == 4; ok {
				m.LexiconChecksum = binary.LittleEndian.Uint32(content)
			}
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
