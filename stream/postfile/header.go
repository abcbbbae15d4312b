package postfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hybridseg/stream/internal/tabular"
	"hybridseg/stream/post"
)

// headerDepth is how far down a header may be, below titles or in a file that was appended to.
const headerDepth = 1000

// tableKind says how a table of posts is known.
func (f File) tableKind() tabular.Reader {
	kind := tabular.Reader{Rate: f.rateHeader, Wants: f.Reads, Depth: headerDepth}
	if isNumber(f.Columns.Text) { // there may well be no header, and a pipe must not wait for one
		kind.Depth = 1
	}
	if c := f.Columns; slices.ContainsFunc([]string{c.ID, c.Time, c.Author, c.Text, c.Lang}, isNumber) {
		kind.Wants = nil
	}
	return kind
}

// dataCell matches a time or an id, which no header has.
var dataCell = regexp.MustCompile(`\d:\d\d|^\d{7,}$`)

// rateHeader goes by names alone, since any row has the columns that are given by number.
func (f File) rateHeader(names []string) int {
	d := f.Decoder
	if isNumber(d.Columns.Text) {
		if slices.Contains(names, d.Columns.Text) && isNumber(strings.Join(names, "")) { // as pandas names columns
			return tabular.Sure
		}
		d.Columns.Text, names = "text", append(slices.Clip(names), "text")
	}
	for _, given := range []*string{&d.Columns.ID, &d.Columns.Time, &d.Columns.Author, &d.Columns.Lang} {
		if isNumber(*given) {
			*given = ""
		}
	}
	t := d.Table(names)
	switch {
	case t == nil:
		return 0
	case isNumber(f.Columns.Text) && t.Known() <= tabular.Sure, t.Known() <= tabular.Sure && slices.ContainsFunc(names, dataCell.MatchString):
		return 0
	}
	return t.Known()
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func noHeader(d post.Decoder, start []string) error {
	return fmt.Errorf("no header with a text column: expected a name such as %q, or give a name or a number with "+
		"--text-column; the file starts %.80q", cmp.Or(d.Columns.Text, "text"), strings.Join(start, ","))
}
