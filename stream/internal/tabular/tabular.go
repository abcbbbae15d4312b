// Package tabular reads tables as people save them: delimited text, workbooks and Parquet. It finds
// the separator and the header, and gives every cell as text.
package tabular

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"hybridseg/stream/internal/framing"
)

// A Reader reads the tables of one kind, which it knows by their headers.
type Reader struct {
	// Rate says how many different things the caller would find in columns with these names, or 0 if
	// they are of no use. One may be chance, as in the title "Tweets", so a better header is looked for.
	Rate func(names []string) int
	// Wants reports whether a column is of use. Others may be left out. Nil wants all.
	Wants func(name string) bool
	// Depth is how many lines down a header may be.
	Depth int
	// Typed is for lists that people also type. With no header, their lines may differ in their separator,
	// and a header that is not Sure must be the first row.
	Typed bool
}

// Sure is the rating at which a row is taken for the header at once.
const Sure = 2

// titleLines is how far a better header may be below one that could be a title.
const titleLines = 50

// A Table is a header, if there is one, and the other rows.
type Table struct {
	Sheet  string // in a workbook
	Header Row    // with no cells if none was found
	// From1904 is set if dates count their days from 1904, as old workbooks from a Mac do.
	From1904 bool

	rating int
	rows   int // offered so far, and not empty
	next   func() (Row, error)
}

// A Row is a table's row. Its cells last until the next is read.
type Row struct {
	Line  int // on which it starts, from 1
	Cells []string
	Fault error // why it has no cells
}

// The faults of a row.
var (
	ErrTooLarge = fmt.Errorf("the record is over the limit of %d MiB", framing.MaxRecordBytes>>20)
	ErrQuote    = errors.New("a quotation mark is not closed, or not doubled inside quotes")
)

// Next returns the next row, which may be above the header, or io.EOF. It passes over empty rows,
// and over the header wherever it stands, as it does again in files joined with cat.
func (t *Table) Next() (Row, error) {
	for {
		row, err := t.next()
		if err != nil || row.Fault != nil || row.Line != t.Header.Line && filled(row.Cells) > 0 && !t.repeatsHeader(row.Cells) {
			return row, err
		}
	}
}

func (t *Table) repeatsHeader(cells []string) bool {
	return len(cells) > 1 && slices.EqualFunc(cells, t.Header.Cells, func(cell, name string) bool {
		return strings.Trim(cell, framing.ByteOrderMark+` "`) == strings.Trim(name, ` "`)
	})
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// offer reports whether a row is the best header so far.
func (r Reader) offer(t *Table, row Row, rating int) bool {
	if t.rows += min(1, filled(row.Cells)); r.Typed && rating < Sure && t.rows > 1 {
		return false
	}
	belowTitle := rating == 1 && t.rating == 1 && filled(t.Header.Cells[1:]) == 0 && filled(row.Cells) > 1
	if rating <= t.rating && !belowTitle {
		return false
	}
	t.Header, t.rating = row, rating
	return true
}

// searches reports whether a better header may be on this line.
func (r Reader) searches(t *Table, line int) bool {
	return line <= r.Depth && t.rating < Sure && (t.rating == 0 || line <= t.Header.Line+titleLines)
}

// fromRows makes a table of rows that come in cells already.
func (r Reader) fromRows(next func() (Row, error)) (*Table, error) {
	t := &Table{}
	var head []Row
	var err error
	for err == nil && r.searches(t, len(head)+1) {
		var row Row
		if row, err = next(); err == nil {
			head = append(head, row)
			names := trimmed(slices.Clone(row.Cells))
			r.offer(t, Row{Line: row.Line, Cells: names}, r.Rate(names))
		} else if !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	t.next = func() (row Row, _ error) {
		if len(head) > 0 {
			row, head = head[0], head[1:]
			return row, nil
		} else if err != nil {
			return row, err
		}
		return next()
	}
	return t, nil
}

func trimmed(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}
