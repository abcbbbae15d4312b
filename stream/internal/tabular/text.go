package tabular

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"hybridseg/stream/internal/framing"
)

// IsSeparator reports whether r is a tab, a comma, a semicolon or a bar.
func IsSeparator(r rune) bool { return r == '\t' || r == ',' || r == ';' || r == '|' }

// Text reads delimited text. It reads no further than it must, because the rest of a pipe may not
// have been written yet.
func (r Reader) Text(in *bufio.Reader) (*Table, error) {
	t, d := &Table{}, &delimited{}
	var head []byte
	for number := 1; r.searches(t, number) && len(head) <= framing.MaxRecordBytes; number++ {
		line, err := framing.AppendLine(nil, in)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if head = append(head, line...); len(line) > framing.MaxRecordBytes && !bytes.HasSuffix(line, []byte("\n")) {
			head = append(head, '\n') // it was cut
		}
		if names, separator, rating := r.asHeader(string(line)); r.offer(t, Row{Line: number, Cells: names}, rating) {
			_, rest, _ := bytes.Cut(line, []byte{byte(separator)})
			d.separator, d.padded, d.width = separator, bytes.HasPrefix(rest, []byte(" ")), len(names)
		}
	}
	if t.rating == 0 || r.Typed && d.width == 1 {
		d.separator, d.width = sharedSeparator(string(head)), 0
	}
	d.lines = &lineFeed{in: bufio.NewReader(io.MultiReader(bytes.NewReader(head), in)), header: t.Header.Line}
	if t.next = d.row; r.Typed && d.width == 0 {
		t.next = d.typedRow
	}
	return t, nil
}

// RateLine rates a line as a header.
func (r Reader) RateLine(line string) int {
	_, _, rating := r.asHeader(line)
	return rating
}

// asHeader splits a line with the separator that makes most sense of it.
func (r Reader) asHeader(line string) (names []string, separator rune, rating int) {
	for _, s := range separators(line) {
		cells := split(line, s)
		if n := r.Rate(cells); n > rating || n == rating && len(cells) > len(names) {
			names, separator, rating = cells, s, n
		}
	}
	return names, separator, rating
}

// separators returns those that a line could be using, likeliest first: the tab if there is one
// between cells, then the others that occur outside quotes, in the order in which they do. The tab
// is always among them, since it makes one cell of a line that has none.
func separators(line string) []rune {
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

// sharedSeparator returns the likeliest separator that is on all the lines that have any, or else the tab.
func sharedSeparator(lines string) rune {
	var shared []rune
	for line := range strings.Lines(lines) {
		switch found := separators(line); {
		case !strings.ContainsRune(line, found[0]):
		case shared == nil:
			shared = found
		default:
			shared = slices.DeleteFunc(shared, func(r rune) bool { return !slices.Contains(found, r) })
		}
	}
	return append(shared, '\t')[0]
}

// split returns the cells of one line, without their quotes and the spaces around them. A stray
// quotation mark is text.
func split(line string, separator rune) []string {
	if !strings.Contains(line, `"`) { // a csv.Reader is costly to make
		return trimmed(strings.Split(line, string(separator)))
	}
	reader := csv.NewReader(strings.NewReader(strings.Trim(line, " ")))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
	cells, _ := reader.Read() // with lazy quotes, any line parses
	return trimmed(cells)
}

// A delimited table cuts lines into rows.
type delimited struct {
	separator rune
	padded    bool // spaces follow the header's separators, so those in the rows are not text either
	width     int  // of the header, or else of the first row
	lines     *lineFeed
	rows      *csv.Reader
}

// row reads strictly, since with lazy quotes a stray one silently swallows the rows after it.
func (d *delimited) row() (Row, error) {
	if d.rows == nil {
		d.rows = csv.NewReader(d.lines)
		d.rows.Comma, d.rows.TrimLeadingSpace, d.rows.FieldsPerRecord, d.rows.ReuseRecord = d.separator, d.padded && d.separator != '\t', -1, true
	}
	d.lines.startRow()
	cells, err := d.rows.Read()
	row := Row{Line: d.lines.rowLine}
	var syntax *csv.ParseError
	switch {
	case d.lines.oversize():
		d.lines.keepFirstLine()
		row.Fault = ErrTooLarge
		return row, nil
	case !errors.As(err, &syntax):
		if row.Cells = cells; d.width == 0 {
			d.width = len(cells)
		}
		return row, err
	}
	// Many tools never quote, and then a quotation mark is just text.
	line := d.lines.keepFirstLine()
	switch cells := strings.Split(line, string(d.separator)); {
	case len(cells) == d.width || row.Line == d.lines.header:
		row.Cells = cells
	case errors.Is(err, csv.ErrBareQuote) && syntax.Line == syntax.StartLine:
		row.Cells = split(line, d.separator)
	default:
		row.Fault = ErrQuote
	}
	return row, nil
}

// typedRow reads a line by itself, with a separator of its own if it lacks the others'.
func (d *delimited) typedRow() (Row, error) {
	d.lines.startRow()
	if err := d.lines.addLine(); err != nil {
		return Row{}, err
	} else if d.lines.oversize() {
		return Row{Line: d.lines.rowLine, Fault: ErrTooLarge}, nil
	}
	line, separator := d.lines.keepFirstLine(), d.separator
	if !strings.ContainsRune(strings.TrimSpace(line), separator) {
		separator = separators(line)[0]
	}
	return Row{Line: d.lines.rowLine, Cells: split(line, separator)}, nil
}
