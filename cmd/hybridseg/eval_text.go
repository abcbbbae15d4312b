package main

import (
	"fmt"
	"unicode/utf8"

	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/ner/eval"
)

func (e *evaluation) appendText(b []byte) []byte {
	b = fmt.Appendf(b, "%s: %s\n\n", table.Safe(e.File), counted(e.Posts, "post"))
	for _, mistake := range e.Errors {
		line := fmt.Sprintf("post %d: %s:%s%s in: %s", mistake.Post, mistake.Kind,
			side("labelled", mistake.Labelled, mistake.LabelledType), side("found", mistake.Found, mistake.FoundType), mistake.Text)
		b = append(append(b, table.Safe(line)...), '\n')
	}
	if len(e.Errors) > 0 {
		b = append(b, '\n')
	}
	b = append(appendScores(b, e.Scores), '\n')
	if e.Segmentation == nil {
		return b
	}
	b = fmt.Appendf(b, "%-10s%-36s%s\n", "", "  all entities", "  those of several words")
	const heading = "  one segment   fully partly    not"
	b = fmt.Appendf(b, "%-10s%s %s\n", "segmenter", heading, heading)
	for _, s := range e.Segmentation {
		b = fmt.Appendf(b, "%-10s%s %s\n", s.Segmenter, outcomeCells(s.All), outcomeCells(s.SeveralWords))
	}
	return append(b, '\n')
}

func side(name, spelling, kind string) string {
	switch {
	case spelling == "":
		return ""
	case kind == "":
		return fmt.Sprintf(" %s [%s]", name, spelling)
	}
	return fmt.Sprintf(" %s [%s] (%s)", name, spelling, kind)
}

func outcomeCells(o eval.Outcomes) string {
	return fmt.Sprintf("%12.1f%% %7d%7d%7d", 100*o.Share(), o.Fully, o.Partly, o.Not)
}

func appendScores(b []byte, rows []eval.Row) []byte {
	width := 0
	for _, row := range rows {
		width = max(width, utf8.RuneCountInString(row.Name))
	}
	b = fmt.Appendf(b, "%-*s  precision  recall      F1  support\n", width, "")
	for _, row := range rows {
		b = fmt.Appendf(b, "%-*s  %9.4f  %6.4f  %6.4f  %7d\n", width, table.Safe(row.Name), row.Precision, row.Recall, row.F1, row.Support)
	}
	return b
}
