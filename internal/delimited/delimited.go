// Package delimited splits the lines of tables whose separator nobody has stated.
package delimited

import (
	"encoding/csv"
	"slices"
	"strings"
)

// IsSeparator reports whether r is a tab, a comma, a semicolon or a bar.
func IsSeparator(r rune) bool { return r == '\t' || r == ',' || r == ';' || r == '|' }

// Separators returns those that a line could be using, likeliest first: the tab if there is one
// between cells, then the others that occur outside quotes, in the order in which they do. The tab
// is always among them, since it makes one cell of a line that has none.
func Separators(line string) []rune {
	var found []rune
	quoted := false
	for _, r := range line {
		if quoted = quoted != (r == '"'); !quoted && r != '\t' && IsSeparator(r) && !slices.Contains(found, r) {
			found = append(found, r)
		}
	}
	if strings.Contains(strings.TrimSpace(line), "\t") {
		return slices.Insert(found, 0, '\t')
	}
	return append(found, '\t')
}

// Split returns the cells of one line, without their quotes and the spaces around them. A stray
// quotation mark is text.
func Split(line string, separator rune) []string {
	cells := strings.Split(line, string(separator))
	if strings.Contains(line, `"`) { // a csv.Reader is costly to make
		reader := csv.NewReader(strings.NewReader(strings.Trim(line, " ")))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
		cells, _ = reader.Read() // with lazy quotes, any line parses
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}
