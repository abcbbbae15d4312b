package training

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"

	"hybridseg/internal/codepoint"
	"hybridseg/ner/corpus"
)

// teacherLabels holds the transformer's spans, by file and line, for posts in the data folder.
// The programs in teacher/ write it.
//
//go:embed teacher/labels.tsv.gz
var teacherLabels []byte

// recentLabels has that form. It adds posts since 2022, and replaces the labels of a few others.
//
//go:embed teacher/recent.tsv.gz
var recentLabels []byte

// recentFile has those posts. An earlier judge labelled them, so the judge does not learn from them.
const recentFile = "unlabelled/en-recent.txt.gz"

// doubtful is the type of a span of which the teacher is unsure. Nothing is learned from it.
const doubtful = "?"

// taught returns the posts that the teacher labelled. The tagger learns from the unlabelled
// files. The streams are kept for the judge, which must meet windows whose names the tagger has not.
func (s *shelf) taught(labels []byte) (sources []source, err error) {
	var files []string
	spansOf := map[string]map[int]string{}
	f := folder{path: s.path}
	problem := readRows(bytes.NewReader(labels), 3, func(row []string) {
		if spansOf[row[0]] == nil {
			files, spansOf[row[0]] = append(files, row[0]), map[int]string{}
		}
		spansOf[row[0]][int(f.number(row[1]))] = row[2]
	})
	f.err = cmp.Or(f.err, problem)
	for _, file := range files {
		isStream, line := strings.HasPrefix(file, "streams/"), 0
		var posts []corpus.Post
		f.rows(file, 1, func(row []string) {
			line++
			if spans, labelled := spansOf[file][line]; labelled {
				p, problem := taughtPost(strings.Join(row, "\t"), isStream, spans)
				if problem != nil && err == nil {
					err = fmt.Errorf("%s, line %d, is not the post that the teacher labelled: %w", file, line, problem)
				} else if !s.held[wording(p.Text)] {
					posts = append(posts, p)
				}
			}
		})
		sources = append(sources, source{files: []string{file}, posts: posts, taught: true, live: isStream})
	}
	return sources, cmp.Or(f.err, err)
}

// taughtPost reads spans written as start:end:type:percent, in code points.
func taughtPost(line string, isJSON bool, spans string) (corpus.Post, error) {
	const sure = 42 // percent; the teacher is more precise than complete
	p := corpus.Post{Text: line}
	if isJSON {
		var record struct{ Text string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			return p, err
		}
		p.Text = record.Text
	}
	p.Text = html.UnescapeString(p.Text)
	offsets := codepoint.ByteOffsets(p.Text)
	for span := range strings.FieldsSeq(spans) {
		var start, end, percent int
		var kind string
		if _, err := fmt.Sscan(strings.ReplaceAll(span, ":", " "), &start, &end, &kind, &percent); err != nil || end >= len(offsets) {
			return p, fmt.Errorf("no span %s", span)
		}
		if percent < sure {
			kind = doubtful
		}
		p.Spans = append(p.Spans, corpus.Span{Start: offsets[start], End: offsets[end], Type: kind})
	}
	p.Spans = withoutOverlaps(p.Spans)
	return p, nil
}

// withoutOverlaps joins spans that overlap into one, which is doubtful unless one of them is sure.
func withoutOverlaps(spans []corpus.Span) (kept []corpus.Span) {
	slices.SortStableFunc(spans, func(a, b corpus.Span) int { return a.Start - b.Start })
	for _, s := range spans {
		if len(kept) == 0 || kept[len(kept)-1].End <= s.Start {
			kept = append(kept, s)
		} else if last := &kept[len(kept)-1]; s.Type != doubtful {
			*last = s
		} else if last.Type == doubtful {
			last.End = max(last.End, s.End)
		}
	}
	return kept
}
