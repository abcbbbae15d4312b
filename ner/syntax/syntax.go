// Package syntax gives English posts their parts of speech and chunks, and says whether their
// capitals can be trusted.
package syntax

import (
	"encoding/binary"
	"slices"

	"hybridseg/internal/envelope"
	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
	"hybridseg/segment/token"
)

// A Span is a tagged piece of a post's text, in bytes, end exclusive.
type Span struct {
	Start, End int
	Tag        string
}

// A Parse is the shallow syntax of a post.
type Parse struct {
	Tokens      []Span // with ARK's tags
	Chunks      []Span // NP, VP, PP and so on
	Informative bool   // capitals mark its names, and little else
}

// A Parser is safe for concurrent use.
type Parser struct {
	POS      *tagger.Model
	Chunker  *tagger.Model // over tagger.SpanLabels; it learned from the tags of POS
	Capitals *tagger.Model // over CapitalsLabels
}

// Parse parses a post that a feature.Reader has read.
func (p *Parser) Parse(post *feature.Post) Parse {
	tags := Tags(p.POS, post)
	parse := Parse{Informative: IsInformative(p.Capitals, post)}
	labels := best(p.Chunker, post, func(features []tagger.Feature, i int) []tagger.Feature {
		return AppendChunkFeatures(features, post, tags, i)
	})
	for i, t := range post.Tokens {
		parse.Tokens = append(parse.Tokens, Span{int(t.Start), int(t.End), tags[i]})
		if labels[i] == "O" {
			continue
		}
		if kind := labels[i][len("B-"):]; labels[i][0] == 'I' && i > 0 && labels[i-1][1:] == labels[i][1:] {
			parse.Chunks[len(parse.Chunks)-1].End = int(t.End)
		} else {
			parse.Chunks = append(parse.Chunks, Span{int(t.Start), int(t.End), kind})
		}
	}
	return parse
}

// Tags returns each token's part of speech.
func Tags(pos *tagger.Model, post *feature.Post) []string {
	tags := best(pos, post, post.AppendFeatures)
	for i, t := range post.Tokens {
		if t.Kind == token.Emoji {
			tags[i] = "E" // the corpus is older than most emoji
		}
	}
	return tags
}

// best returns each token's likeliest label.
func best(model *tagger.Model, post *feature.Post, appendFeatures func([]tagger.Feature, int) []tagger.Feature) []string {
	width := model.Width()
	scores := make(tagger.Scores, width*len(post.Tokens))
	var features []tagger.Feature
	for i := range post.Tokens {
		features = appendFeatures(features[:0], i)
		model.Add(scores[i*width:(i+1)*width], features)
	}
	var lattice tagger.Lattice
	model.Infer(&lattice, scores)
	labels := make([]string, len(post.Tokens))
	for i, label := range model.Best(nil, &lattice) {
		labels[i] = model.Labels()[label]
	}
	return labels
}

var format = envelope.Format{Name: "syntax", Magic: "HSEG-SYN", Version: 1}

// Bytes returns the file that Open reads: the chunker's size, the chunker, and the classifier of
// capitals. The tagger of parts of speech is in the model file.
func (p *Parser) Bytes() ([]byte, error) {
	chunker, err := p.Chunker.AppendBinary(nil)
	if err != nil {
		return nil, err
	}
	body, err := p.Capitals.AppendBinary(append(binary.LittleEndian.AppendUint32(nil, uint32(len(chunker))), chunker...))
	return format.Seal(body), err
}

// Open reads a parser's file.
func Open(file []byte, pos *tagger.Model) (*Parser, error) {
	body, _, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	if len(body) < 4 || int(binary.LittleEndian.Uint32(body)) > len(body)-4 {
		return nil, format.Damaged()
	}
	end := 4 + binary.LittleEndian.Uint32(body)
	chunker, chunkerFits := tagger.Decode(body[4:end])
	capitals, capitalsFit := tagger.Decode(body[end:])
	if !chunkerFits || !capitalsFit || !chunker.TagsSpans() || !slices.Equal(capitals.Labels(), CapitalsLabels) {
		return nil, format.Damaged()
	}
	return &Parser{pos, chunker, capitals}, nil
}
