package ner

import (
	"cmp"
	"encoding"
	"encoding/binary"
	"errors"
	"fmt"

	"hybridseg/internal/envelope"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/internal/sections"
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
func (m *Model) completedFor(recognizer mention.Method) (*Model, error) {
	if m.Entities == nil {
		return nil, errors.New("the model has no entity tagger")
	}
	if m.TypePriors != nil && (!recognizer.NeedsNouns || m.POS != nil) && (!recognizer.NeedsJudge || m.Judge != nil) {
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
		body = sections.Append(body, part.name, content)
	}
	return modelFormat.Seal(body), nil
}

// OpenModel reads a model file, which must not change afterwards.
func OpenModel(file []byte) (*Model, error) {
	body, _, err := modelFormat.Open(file)
	if err != nil {
		return nil, err
	}
	contents, ok := sections.Split(body)
	m := &Model{}
	for name, content := range contents {
		ok = ok && m.readSection(name, content)
	}
	if !ok || m.Entities == nil {
		return nil, modelFormat.Damaged()
	}
	return m, nil
}

// readSection reports whether a section is sound. It passes over one that it does not know.
func (m *Model) readSection(name string, content []byte) (ok bool) {
	switch name {
	case "entities":
		m.Entities, ok = tagger.Decode(content)
		return ok && m.Entities.TagsSpans()
	case "leanings":
		m.TypePriors, ok = lexicon.DecodeTypePriors(content)
		return ok
	case "pos":
		m.POS, ok = tagger.Decode(content)
		return ok
	case "judge":
		m.Judge, ok = judge.Decode(content)
		return ok && m.Judge.Inputs() == len(mention.Inputs{})
	case "any-language":
		m.AnyLanguage = true
	case "needs-lexicon":
		m.NeedsLexicon = true
	case "lexicon":
		used, err := binary.Decode(content, binary.LittleEndian, &m.LexiconChecksum)
		return err == nil && used == len(content)
	}
	return true
}
