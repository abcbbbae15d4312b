package eval

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/segment"
)

// Outcomes counts labelled entities by how they were segmented.
type Outcomes struct {
	Fully  int `json:"fully"`  // exactly one segment
	Partly int `json:"partly"` // in pieces, none of which takes in a neighbour
	Not    int `json:"not"`    // joined to a neighbour, in no segment, or not in its post's text
}

// Share returns the share that came out as exactly one segment.
func (o Outcomes) Share() float64 { return float64(o.Fully) / float64(max(1, o.Fully+o.Partly+o.Not)) }

// A Segmentation is how one segmenter treats a corpus's entities.
type Segmentation struct {
	Segmenter    string   `json:"segmenter"`
	All          Outcomes `json:"all"`
	SeveralWords Outcomes `json:"several_words"`
}

type outcome int

const (
	not outcome = iota
	partly
	fully
)

func (o *Outcomes) add(result outcome) {
	*[...]*int{not: &o.Not, partly: &o.Partly, fully: &o.Fully}[result]++
}

// Segmenters tries every segmenter on analyses that a pipeline with this config made of the posts.
func Segmenters(config ner.Config, posts []corpus.Post, analyses []*ner.Analysis, options Options) ([]Segmentation, error) {
	var all []Segmentation
	for _, method := range segment.Methods {
		config.Segmenter = string(method)
		p, err := ner.New(config)
		if err != nil {
			return nil, err
		}
		s := Segments(posts, p.Recognize(analyses).Segments, options)
		s.Segmenter = config.Segmenter
		all = append(all, s)
	}
	return all, nil
}

// Segments compares each post's segments, in text order, with its labelled entities.
func Segments(posts []corpus.Post, segmentsOf func(post int) []ner.Span, options Options) Segmentation {
	var s Segmentation
	count := func(name string, result outcome) {
		if options.NoHandles && strings.HasPrefix(name, "@") {
			return
		}
		if s.All.add(result); len(strings.Fields(name)) > 1 {
			s.SeveralWords.add(result)
		}
	}
	for i, p := range posts {
		segments := segmentsOf(i)
		for _, span := range p.Spans {
			count(p.Text[span.Start:span.End], outcomeOf(ner.Span{Start: span.Start, End: span.End}, segments))
		}
		// A string does not say where it stands, so it takes the best place that is left.
		used := map[ner.Span]bool{}
		for _, name := range p.Strings {
			best, where := not, ner.Span{}
			for _, place := range occurrences(p.Text, name) {
				if result := outcomeOf(place, segments); result > best && !used[place] {
					best, where = result, place
				}
			}
			used[where] = true
			count(name, best)
		}
	}
	return s
}

func outcomeOf(entity ner.Span, segments []ner.Span) outcome {
	from, _ := slices.BinarySearchFunc(segments, entity.Start+1, func(s ner.Span, at int) int { return s.End - at })
	result := not
	for _, s := range segments[from:] {
		switch {
		case s.Start >= entity.End:
			return result
		case s == entity:
			return fully
		case s.Start < entity.Start || s.End > entity.End:
			return not
		}
		result = partly
	}
	return result
}

// occurrences returns where a name stands in any case, with the '#' before it if it is a hashtag.
func occurrences(text, name string) []ner.Span {
	var places []ner.Span
	for start := range text {
		end := start + len(name)
		if end > len(text) || !strings.EqualFold(text[start:end], name) {
			continue
		}
		if before, _ := utf8.DecodeLastRuneInString(text[:start]); before == '#' {
			places = append(places, ner.Span{Start: start - 1, End: end})
		} else if !unicode.IsLetter(before) {
			places = append(places, ner.Span{Start: start, End: end})
		}
	}
	return places
}
