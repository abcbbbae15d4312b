package post

import (
	"bufio"
	"encoding/csv"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A csvReader reads the rows below a header.
type csvReader struct {
	Decoder
	header *header
	lines  *lineFeed
	rows   *csv.Reader

	twarc     bool // twarc-csv writes a line break as a backslash and an n
	exactLast bool // the last long id had all its digits
}

func newCSVReader(d Decoder, in *bufio.Reader, h *header) (*csvReader, error) {
	if err := h.check(&d.Columns); err != nil {
		return nil, err
	}
	for range h.line {
		if _, err := appendLine(nil, in); err != nil {
			return nil, err
		}
	}
	r := &csvReader{Decoder: d, header: h, lines: &lineFeed{in: in, number: h.line}}
	r.twarc = slices.Contains(h.names, "referenced_tweets.retweeted.id")
	r.rows = csv.NewReader(r.lines)
	r.rows.Comma, r.rows.FieldsPerRecord, r.rows.ReuseRecord = h.separator, -1, true
	// Spaces after the separators in the header mean that those in the rows are not text either.
	r.rows.TrimLeadingSpace = h.separator != '\t' && len(h.names) > 1 && strings.HasPrefix(h.names[1], " ")
	return r, nil
}

func (r *csvReader) next() (int, batch, error) {
	b := batch{Decoder: r.Decoder}
	for {
		cells, rejection, err := r.row()
		if b.rejection = rejection; rejection != nil || err != nil {
			return r.lines.rowLine, b, err
		}
		if !isBlank(cells) && !r.repeatsHeader(cells) {
			r.addRow(&b, cells)
			// A column is written one way, so going on would lose the first twelve days of each month.
			if b.rejection != nil && b.rejection.Reason == AmbiguousDate {
				return r.lines.rowLine, b, errors.New(b.rejection.Detail)
			}
			return r.lines.rowLine, b, nil
		}
	}
}

// row reads strictly, since with lazy quotes a stray one silently swallows the rows after it.
func (r *csvReader) row() ([]string, *Rejection, error) {
	r.lines.startRow()
	cells, err := r.rows.Read()
	var syntax *csv.ParseError
	switch {
	case r.lines.oversize():
		r.lines.keepFirstLine()
		return nil, oversizeRecord(), nil
	case !errors.As(err, &syntax):
		return cells, nil, err
	}
	// Many tools never quote, and then a quotation mark is just text.
	cells = strings.Split(r.lines.keepFirstLine(), string(r.header.separator))
	if len(cells) != len(r.header.names) {
		return nil, reject(Malformed, "a quotation mark is not closed, or not doubled inside quotes"), nil
	}
	return cells, nil, nil
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// repeatsHeader spots the seam of files joined with cat.
func (r *csvReader) repeatsHeader(cells []string) bool {
	return len(cells) > 1 && slices.EqualFunc(cells, r.header.names, func(cell, name string) bool {
		return strings.Trim(cell, byteOrderMark+` "`) == strings.Trim(name, ` "`)
	})
}

func (r *csvReader) addRow(b *batch, cells []string) {
	var row record
	for _, c := range r.header.columns {
		if c.index < len(cells) {
			row.offer(c.meaning, gjson.Result{Type: gjson.String, Str: r.clean(c.field, cells[c.index])})
		}
	}
	width := len(r.header.names)
	if !row.has(fieldText) || len(cells) > width && !isBlank(cells[width:]) {
		b.fail(reject(Malformed, "the row has %d cells and the header %d: a text with %q or a line break needs quotes",
			len(cells), width, r.header.separator))
		return
	}
	r.dropPaddedID(&row)
	b.addTweet(&row, nil)
}

// clean undoes what spreadsheets and data frames do to a cell.
func (r *csvReader) clean(f field, cell string) string {
	if f == fieldText {
		if r.twarc {
			return strings.ReplaceAll(cell, `\n`, "\n")
		}
		return cell
	}
	cell = strings.TrimSpace(cell)
	if isMissing(cell) {
		return ""
	}
	if digits := strings.Trim(cell, `='"`); isDigits(digits) { // '123 and ="123" keep a number as text
		cell = digits
	}
	if f == fieldTime || f == fieldClock {
		return fromSerialDate(cell)
	}
	return cell
}

// dropPaddedID drops an id such as 1763534653748150000, whose last digits a spreadsheet has lost.
// After an id that has all its digits, the zeros are taken for chance.
func (r *csvReader) dropPaddedID(row *record) {
	id := exactID(row.scalar(fieldID))
	if len(id) <= floatDigits || !isDigits(id) {
		return
	}
	padded := strings.Trim(id[floatDigits:], "0") == ""
	if padded && !r.exactLast {
		row.values[fieldID] = gjson.Result{}
	}
	r.exactLast = !padded
}
