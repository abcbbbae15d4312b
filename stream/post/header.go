package post

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
)

// A header is the line of a CSV file that names its columns.
type header struct {
	line      int
	separator rune
	names     []string
	columns   []column
	known     int // different fields among the columns
}

// A column is one that holds a field.
type column struct {
	index int
	meaning
}

// looseTextNames are good for a column but not for a JSON key, where they often hold a server's error.
var looseTextNames = []string{"body", "message", "post", "comment"}

const looseRank = 100

// findHeader reads a line as a header, with the separator that makes most sense of it. It returns
// nil if the line names no text column.
func findHeader(line string, number int, columns *Columns) *header {
	var best *header
	for _, separator := range "\t,;|" { // with one column the tab wins, and a comma is then just text
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes = separator, true
		names, err := reader.Read()
		if err != nil {
			continue
		}
		h := &header{line: number, separator: separator, names: names}
		h.name(columns)
		if h.has(fieldText) && (best == nil || h.known > best.known || h.known == best.known && len(names) > len(best.names)) {
			best = h
		}
	}
	return best
}

func (h *header) name(columns *Columns) {
	for i, name := range h.names {
		m, ok := columns.meaning(name)
		if !ok && slices.Contains(looseTextNames, string(appendFolded(nil, name))) {
			m, ok = meaning{fieldText, looseRank}, true
		}
		if !ok || m.field >= firstJSONField || m.field == fieldText && columns.Text != "" && m.rank > 0 {
			continue
		}
		if !h.has(m.field) {
			h.known++
		}
		h.columns = append(h.columns, column{i, m})
	}
}

func (h *header) has(f field) bool {
	return slices.ContainsFunc(h.columns, func(c column) bool { return c.field == f })
}

// check makes sure that each column that the user named is there.
func (h *header) check(columns *Columns) error {
	for f, name := range columns.byField() {
		if name != "" && !slices.ContainsFunc(h.columns, func(c column) bool { return c.meaning == meaning{field: field(f)} }) {
			return fmt.Errorf("line %d: no column %q among %.200q", h.line, name, strings.Join(h.names, ", "))
		}
	}
	return nil
}
