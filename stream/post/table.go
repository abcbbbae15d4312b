package post

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A Table reads posts from the rows below one header, in order.
type Table struct {
	decoder Decoder
	names   []string
	columns []column
	fields  int

	twarc     bool // twarc-csv writes a line break as a backslash and an n
	exactLast bool // the last long id had all its digits
}

// A column is one that holds a field.
type column struct {
	index int
	meaning
}

// looseTextNames are good for a column but not for a JSON key, where they often hold a server's error.
var looseTextNames = []string{"body", "message", "post", "comment"}

const looseRank = 100

// Table returns a reader of rows whose columns have these names, or nil if none of them is a text's.
func (d Decoder) Table(names []string) *Table {
	t := &Table{decoder: d, names: names, twarc: slices.Contains(names, "referenced_tweets.retweeted.id")}
	for i, name := range names {
		m, ok := d.Columns.meaning(name)
		if !ok && slices.Contains(looseTextNames, string(appendFolded(nil, name))) {
			m, ok = meaning{fieldText, looseRank}, true
		}
		if !ok || m.field >= firstJSONField || m.field == fieldText && d.Columns.Text != "" && m.rank > 0 {
			continue
		}
		if !t.has(m.field) {
			t.fields++
		}
		t.columns = append(t.columns, column{i, m})
	}
	if !t.has(fieldText) {
		return nil
	}
	return t
}

func (t *Table) has(f field) bool {
	return slices.ContainsFunc(t.columns, func(c column) bool { return c.field == f })
}

// Fields returns how many different fields of a post the columns hold.
func (t *Table) Fields() int { return t.fields }

// Check makes sure that each of the decoder's Columns is there.
func (t *Table) Check() error {
	for f, name := range t.decoder.Columns.byField() {
		if name != "" && !slices.ContainsFunc(t.columns, func(c column) bool { return c.meaning == meaning{field: field(f)} }) {
			return fmt.Errorf("no column %q among %.200q", name, strings.Join(t.names, ", "))
		}
	}
	return nil
}

// Decode is [Decoder.Decode] for a row.
func (t *Table) Decode(cells []string) ([]Post, *Rejection) {
	var row record
	for _, c := range t.columns {
		if c.index < len(cells) {
			row.offer(c.meaning, gjson.Result{Type: gjson.String, Str: t.clean(c.field, cells[c.index])})
		}
	}
	width := len(t.names)
	if !row.has(fieldText) || len(cells) > width && strings.TrimSpace(strings.Join(cells[width:], "")) != "" {
		return nil, reject(Malformed, "the row has %d cells and the header %d: a text with the separator or a line break needs quotes",
			len(cells), width)
	}
	t.dropPaddedID(&row)
	b := batch{Decoder: t.decoder}
	b.addTweet(&row, nil)
	return b.posts, b.rejection
}

// clean undoes what spreadsheets and data frames do to a cell.
func (t *Table) clean(f field, cell string) string {
	if f == fieldText {
		if t.twarc {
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
func (t *Table) dropPaddedID(row *record) {
	id := exactID(row.scalar(fieldID))
	if len(id) <= floatDigits || !isDigits(id) {
		return
	}
	padded := strings.Trim(id[floatDigits:], "0") == ""
	if padded && !t.exactLast {
		row.values[fieldID] = gjson.Result{}
	}
	t.exactLast = !padded
}
