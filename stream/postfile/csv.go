package postfile

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hybridseg/stream/internal/framing"
	"hybridseg/stream/post"
)

// A csvReader reads the rows below a header.
type csvReader struct {
	header *header
	lines  *lineFeed
	rows   *csv.Reader
}

func newCSVReader(in *bufio.Reader, h *header) (*csvReader, error) {
	if err := h.Check(); err != nil {
		return nil, fmt.Errorf("line %d: %w", h.line, err)
	}
	for range h.line {
		if _, err := appendLine(nil, in); err != nil {
			return nil, err
		}
	}
	r := &csvReader{header: h, lines: &lineFeed{in: in, number: h.line}}
	r.rows = csv.NewReader(r.lines)
	r.rows.Comma, r.rows.TrimLeadingSpace, r.rows.FieldsPerRecord, r.rows.ReuseRecord = h.separator, h.padded, -1, true
	return r, nil
}

func (r *csvReader) next() (line int, d decoded, err error) {
	for {
		var cells []string
		if cells, d.rejection, err = r.row(); d.rejection != nil || err != nil {
			return r.lines.rowLine, d, err
		}
		if !isBlank(cells) && !r.repeatsHeader(cells) {
			d.posts, d.rejection = r.header.Decode(cells)
			// A column is written one way, so going on would lose the first twelve days of each month.
			if d.rejection != nil && d.rejection.Reason == post.AmbiguousDate {
				err = errors.New(d.rejection.Detail)
			}
			return r.lines.rowLine, d, err
		}
	}
}

// row reads strictly, since with lazy quotes a stray one silently swallows the rows after it.
func (r *csvReader) row() ([]string, *post.Rejection, error) {
	r.lines.startRow()
	cells, err := r.rows.Read()
	var syntax *csv.ParseError
	switch {
	case r.lines.oversize():
		r.lines.keepFirstLine()
		return nil, reject(post.TooLarge, fmt.Sprintf("the record is over the limit of %d MiB", post.MaxRecordBytes>>20)), nil
	case !errors.As(err, &syntax):
		return cells, nil, err
	}
	// Many tools never quote, and then a quotation mark is just text.
	cells = strings.Split(r.lines.keepFirstLine(), string(r.header.separator))
	if len(cells) != len(r.header.names) {
		return nil, reject(post.Malformed, "a quotation mark is not closed, or not doubled inside quotes"), nil
	}
	return cells, nil, nil
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// repeatsHeader spots the seam of files joined with cat.
func (r *csvReader) repeatsHeader(cells []string) bool {
	return len(cells) > 1 && slices.EqualFunc(cells, r.header.names, func(cell, name string) bool {
		return strings.Trim(cell, framing.ByteOrderMark+` "`) == strings.Trim(name, ` "`)
	})
}
