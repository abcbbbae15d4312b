// Package table shows ranked windows to people: as a table on a terminal, and as
// tab-separated lines anywhere else.
package table

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"hybridseg/stream/lists"
	"hybridseg/stream/trend"
)

// Options choose what a table shows.
type Options struct {
	Top      int    // rows a window; 0 is no limit
	Type     string // as lists.MeansType reads it; empty shows every type
	MinScore float64
	Stories  bool // in place of the names; a terminal otherwise has both, unless there is a Type
	Live     bool // on a terminal, each window replaces the last instead of following it
}

// A Table prints windows, and remembers enough of them to show how each entity has moved.
type Table struct {
	out     io.Writer
	options Options
	size    func() (width, height int) // nil unless out is a terminal
	history history
	footer  string
	drawn   bool
}

// New returns a table that suits out.
func New(out io.Writer, options Options) *Table {
	t := &Table{out: out, options: options}
	if IsTerminal(out) {
		t.size = func() (int, int) {
			width, height, err := term.GetSize(int(out.(*os.File).Fd()))
			if err != nil || width == 0 {
				return 80, 24
			}
			return width, height
		}
	}
	return t
}

// IsTerminal reports whether out is a terminal that can move its cursor.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// SetFooter sets the lines that follow a live table from now on.
func (t *Table) SetFooter(footer string) { t.footer = footer }

// Show prints a window. window.Top may hold all its records, which makes histories complete.
func (t *Table) Show(window trend.Summary) error {
	isLatest := t.history.add(window)
	rows := t.options.Select(window.Top)
	var text string
	switch {
	case t.size == nil && t.options.Stories:
		text = plainStories(window, t.options.SelectStories(window.Stories))
	case t.size == nil:
		text = t.plain(window, rows)
	case !t.options.Live:
		width, _ := t.size()
		text = strings.Join(t.lines(window, rows, width), "\n") + "\n\n"
	case isLatest:
		text = t.frame(window, rows)
	}
	_, err := io.WriteString(t.out, text)
	return err
}

// Select returns those of a window's records that the options show.
func (o Options) Select(records []trend.Record) []trend.Record {
	if o.Type != "" || o.MinScore > 0 {
		records = slices.DeleteFunc(slices.Clone(records), func(r trend.Record) bool { return !o.Keeps(r) })
	}
	if o.Top > 0 {
		records = records[:min(o.Top, len(records))]
	}
	return records
}

// Keeps reports whether a record has the type and the score.
func (o Options) Keeps(r trend.Record) bool {
	return r.Score >= o.MinScore && (o.Type == "" || lists.MeansType(o.Type, r.Type))
}

// ShowHeader names the columns of tab-separated lines. A terminal's table has headings anyway.
func (t *Table) ShowHeader() {
	if t.size == nil && t.options.Stories {
		fmt.Fprintln(t.out, "window_end\trank\ttitle\tstatus\tauthors\tstarted_at\tstate\tid")
	} else if t.size == nil {
		fmt.Fprintln(t.out, "window_end\trank\tname\ttype\tauthors\tchange\tstate")
	}
}

func (t *Table) plain(window trend.Summary, rows []trend.Record) string {
	var b strings.Builder
	for _, r := range rows {
		fmt.Fprintf(&b, "%s\t%d\t%s\t%s\t%d\t%s\t%s\n", window.WindowEnd.Format(time.RFC3339Nano),
			r.Rank, Safe(r.Name), Safe(r.Type), r.Authors, change(t.history.trail(r)), state(window))
	}
	return b.String()
}

func state(window trend.Summary) string {
	switch {
	case !window.Final:
		return "provisional"
	case window.Warming:
		return "warming"
	}
	return "final"
}
