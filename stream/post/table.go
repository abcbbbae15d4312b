package post

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// A Table reads posts from the rows below one header, in order.
type Table struct {
	From1904 bool // a date that is a count of days counts from 1904, as in old workbooks from a Mac

	decoder Decoder
	names   []string
	columns []int // those that may hold a field
	used    [fieldLang + 1][]string

	order     DateOrder // as the dates so far have shown it
	twarc     bool      // twarc-csv writes a line break as a backslash and an n, or once wrote JSON strings
	quoted    int       // texts that were JSON strings, less those that were not
	exactLast bool      // the last long id had all its digits
}

// textHolders are columns whose dicts may hold a text.
var textHolders = []string{"record", "commit", "legacy", "value"}

// Table returns a reader of rows whose columns have these names, or nil if none of them can hold a text.
// One of the Columns that is a number, and no name, counts the columns from 1. With no header, give empty names.
func (d Decoder) Table(names []string) *Table {
	t := &Table{decoder: d, names: slices.Clone(names)}
	for _, given := range d.Columns.byField() {
		if n, _ := strconv.Atoi(*given); 0 < n && n <= len(names) && !slices.Contains(names, *given) {
			t.names[n-1] = *given
		}
	}
	if !t.findColumns() {
		return nil
	}
	return t
}

// findColumns reports whether any can hold a text.
func (t *Table) findColumns() (hasText bool) {
	b := t.decoder.newBatch(nil)
	defer b.release()
	for i, name := range t.names {
		t.twarc = t.twarc || name == "referenced_tweets.retweeted.id" || strings.HasPrefix(name, "__twarc.")
		b.take(name, b.paths, name, value{text: "?", kind: gjson.String})
		if len(b.members) > 0 {
			t.columns = append(t.columns, i)
		}
		hasText = hasText || slices.ContainsFunc(b.members, b.mayHoldText)
		b.cutBack(0)
	}
	return hasText
}

// Reads reports whether a column with this name may hold anything that is read.
func (d Decoder) Reads(name string) bool {
	t := Table{decoder: d, names: []string{name}}
	t.findColumns()
	return t.columns != nil || t.twarc
}

func (b *batch) mayHoldText(m member) bool {
	if b.Columns.Text != "" {
		return m.path == &givenPaths()[fieldText]
	}
	wraps := m.path.compound[unmarked].field == fieldWrapper || m.path.compound[unmarked].field == fieldPage
	if m.rest != "" {
		return wraps && b.Table([]string{m.rest}) != nil
	}
	return wraps || slices.Contains(textHolders, m.path.name) ||
		slices.ContainsFunc(m.path.scalar[:], func(m meaning) bool { return m.field == fieldText })
}

// Known returns how many of the columns it reads.
func (t *Table) Known() int { return len(t.columns) }

// Check makes sure that each of the decoder's Columns is there.
func (t *Table) Check() error {
	for _, given := range t.decoder.Columns.byField() {
		if *given != "" && !slices.ContainsFunc(t.names, func(name string) bool { return strings.EqualFold(name, *given) }) {
			return fmt.Errorf("no column %q among %.200q", *given, strings.Join(t.names, ", "))
		}
	}
	return nil
}

// DateOrder returns the order that was given, or else the one that the rows so far have shown, if any.
func (t *Table) DateOrder() DateOrder { return cmp.Or(t.decoder.DateOrder, t.order) }

// Used returns the columns that each field has come from so far, quoted, for people to read.
func (t *Table) Used() Columns {
	var used Columns
	for f, name := range used.byField() {
		for _, column := range t.used[f] {
			*name = strings.TrimPrefix(fmt.Sprintf("%s and %.40q", *name, column), " and ")
		}
	}
	return used
}

// noteUse notes where a part of a field came from. There may be no table.
func (t *Table) noteUse(r *record, part, f field) {
	if t == nil {
		return
	}
	if m := r.best(part); !m.isEmpty() && !slices.Contains(t.used[f], m.key) {
		t.used[f] = append(t.used[f], m.key)
	}
}

// Decode is [Decoder.Decode] for a row.
func (t *Table) Decode(cells []string) ([]Post, *Rejection) {
	b := t.decoder.newBatch(nil)
	defer b.release()
	b.table = t
	width := len(t.names)
	if len(cells) > width && strings.TrimSpace(strings.Join(cells[width:], "")) != "" ||
		!t.addRow(b, len(cells), func(i int) value { return value{text: cells[i], kind: gjson.String, cell: true} }) {
		return nil, reject(Malformed, "the row has %d cells and the header %d: a text with the separator or a line break needs quotes",
			len(cells), width)
	}
	return b.posts, b.rejection
}

// addRow reports whether a row was long enough to hold its text.
func (t *Table) addRow(b *batch, width int, cell func(int) value) bool {
	start := len(b.members)
	defer b.cutBack(start)
	for _, i := range t.columns {
		if i < width {
			b.take(t.names[i], b.paths, t.names[i], cell(i))
		}
	}
	r := b.recordFrom(start)
	if width < len(t.names) && !r.has(fieldText) {
		return false
	}
	t.dropPaddedID(&r)
	b.addRecord(&r, nil)
	return true
}

// dropPaddedID drops an id such as 1763534653748150000, whose last digits a spreadsheet has lost.
// After an id that has all its digits, the zeros are taken for chance.
func (t *Table) dropPaddedID(row *record) {
	id := exactID(row.get(fieldID))
	if len(id) <= floatDigits || !isDigits(id) {
		return
	}
	padded := strings.Trim(id[floatDigits:], "0") == ""
	if padded && !t.exactLast {
		row.fields &^= 1 << fieldID
	}
	t.exactLast = !padded
}

var jsonEscape = regexp.MustCompile(`\\(u[0-9a-f]{4}|["n])`)

// unescape returns the text that a cell stands for. A post may be a quotation, so it takes an
// escape, or other such cells, to show a JSON string.
func (t *Table) unescape(cell string) string {
	if strings.HasPrefix(cell, `"`) && gjson.Valid(cell) && (t.quoted > 0 || t.twarc && t.quoted == 0 || jsonEscape.MatchString(cell)) {
		t.quoted++
		return gjson.Parse(cell).Str
	}
	if t.quoted--; t.twarc {
		return strings.ReplaceAll(cell, `\n`, "\n")
	}
	return unescapeCell(cell)
}

// cleanCell undoes what spreadsheets and data frames do to a cell that holds no text.
func cleanCell(cell string) string {
	if cell = unescapeCell(strings.TrimSpace(cell)); isMissing(cell) {
		return ""
	}
	if digits := strings.Trim(cell, `='"`); isDigits(digits) { // '123 and ="123" keep a number as text
		cell = digits
	}
	return cell
}
