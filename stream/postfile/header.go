package postfile

import (
	"strings"

	"hybridseg/internal/delimited"
	"hybridseg/stream/post"
)

// A header is the line of a CSV file that names its columns.
type header struct {
	*post.Table
	line      int
	separator rune
	names     []string
	padded    bool // spaces follow its separators, so those in the rows are not text either
}

// findHeader reads a line as a header, with the separator that makes most sense of it. It returns
// nil if the line names no text column.
func findHeader(line string, number int, d post.Decoder) *header {
	var best *header
	for _, separator := range delimited.Separators(line) {
		names := delimited.Split(line, separator)
		table := d.Table(names)
		if table == nil {
			continue
		}
		if best == nil || table.Fields() > best.Fields() || table.Fields() == best.Fields() && len(names) > len(best.names) {
			_, rest, _ := strings.Cut(line, string(separator))
			best = &header{table, number, separator, names, separator != '\t' && strings.HasPrefix(rest, " ")}
		}
	}
	return best
}
