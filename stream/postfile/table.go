package postfile

import (
	"errors"
	"io"
	"slices"
	"strings"

	"hybridseg/stream/internal/tabular"
	"hybridseg/stream/post"
)

// rowsBeforeReport is enough to show which columns are in use, and comes soon even in a live pipe.
const rowsBeforeReport = 100

// A tableReader reads the posts of a file's tables: one, or a workbook's sheets.
type tableReader struct {
	file      File
	nextTable func() (*tabular.Table, error, bool)
	refusal   error // of the first table that has no posts' columns
	found     bool  // one had them

	table *tabular.Table
	posts *post.Table
	rows  int
	held  []tabular.Row // read ahead
}

func newTableReader(f File, next func() (*tabular.Table, error, bool)) *tableReader {
	return &tableReader{file: f, nextTable: next}
}

func only(t *tabular.Table) func() (*tabular.Table, error, bool) {
	return func() (next *tabular.Table, _ error, ok bool) {
		next, t = t, nil
		return next, nil, next != nil
	}
}

func (r *tableReader) next() (int, decoded, error) {
	for {
		if r.table == nil {
			if err := r.open(); err != nil {
				return 0, decoded{}, err
			}
		}
		row, err := r.row()
		if errors.Is(err, io.EOF) {
			r.report(r.rows < rowsBeforeReport)
			r.table = nil
			continue
		} else if err != nil {
			return row.Line, decoded{}, err
		}
		d, err := r.decode(row)
		if err == nil && row.Line < r.table.Header.Line && !isPosted(d.posts) {
			if r.isTitle(row) {
				continue
			}
			d = decoded{rejection: reject(post.Malformed, "the row is above the header, and has no time or id to show that it is a post")}
		}
		r.rows++
		r.report(r.rows == rowsBeforeReport)
		return row.Line, d, err
	}
}

// open goes on to the next table that has posts' columns.
func (r *tableReader) open() error {
	for {
		t, err, ok := r.nextTable()
		switch {
		case !ok && !r.found && r.refusal != nil:
			return r.refusal
		case !ok:
			return io.EOF
		case err != nil:
			return err
		}
		first, err := t.Next()
		if errors.Is(err, io.EOF) && (t.Header.Cells == nil || r.file.Table(t.Header.Cells) != nil) {
			continue
		} else if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		names, shown := t.Header.Cells, t.Header.Cells
		if names == nil {
			names, shown = make([]string, len(first.Cells)), first.Cells
		}
		refusal := noHeader(r.file.Decoder, shown)
		if r.posts = r.file.Table(names); r.posts != nil {
			refusal = r.posts.Check()
		}
		if refusal == nil {
			r.table, r.found, r.rows, r.held, r.posts.From1904 = t, true, 0, []tabular.Row{kept(first)}, t.From1904
			return nil
		} else if r.refusal == nil {
			r.refusal = refusal
		}
		if t.Sheet != "" && r.file.OnColumns != nil {
			r.file.OnColumns(t.Sheet, post.Columns{})
		}
	}
}

func (r *tableReader) report(due bool) {
	if due && r.file.OnColumns != nil {
		r.file.OnColumns(r.table.Sheet, r.posts.Used())
	}
}

func kept(row tabular.Row) tabular.Row {
	row.Cells = slices.Clone(row.Cells)
	return row
}

func (r *tableReader) row() (row tabular.Row, err error) {
	if len(r.held) == 0 {
		return r.table.Next()
	}
	row, r.held[0], r.held = r.held[0], tabular.Row{}, r.held[1:]
	return row, nil
}

func (r *tableReader) decode(row tabular.Row) (d decoded, err error) {
	if errors.Is(row.Fault, tabular.ErrTooLarge) {
		return decoded{rejection: reject(post.TooLarge, row.Fault.Error())}, nil
	} else if row.Fault != nil {
		return decoded{rejection: reject(post.Malformed, row.Fault.Error())}, nil
	}
	d.posts, d.rejection = r.posts.Decode(row.Cells)
	if isAmbiguous(d.rejection) && r.posts.DateOrder() == "" {
		row = kept(row)
		if err := r.readUntilDateOrder(); err != nil {
			return d, err
		}
		d.posts, d.rejection = r.posts.Decode(row.Cells)
	}
	// A column is written one way, so going on would lose the first twelve days of each month.
	if isAmbiguous(d.rejection) {
		err = errors.New(d.rejection.Detail)
	}
	return d, err
}

func isAmbiguous(r *post.Rejection) bool { return r != nil && r.Reason == post.AmbiguousDate }

// readUntilDateOrder holds rows until one has a date that can be read only one way.
func (r *tableReader) readUntilDateOrder() error {
	const besideCell = 16
	for size := 0; r.posts.DateOrder() == "" && size < maxDocumentBytes; {
		row, err := r.table.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		r.held = append(r.held, kept(row))
		for _, cell := range row.Cells {
			size += besideCell + len(cell)
		}
		size += 4 * besideCell
		r.posts.Decode(row.Cells)
	}
	return nil
}

// isPosted reports whether a row has what no title has.
func isPosted(posts []post.Post) bool {
	return len(posts) > 0 && posts[0].Text != "" &&
		(!posts[0].Time.IsZero() || isNumber(posts[0].ID) || strings.Contains(posts[0].ID, "://"))
}

// isTitle reports whether a row above the header fills fewer cells than it does, or more.
func (r *tableReader) isTitle(row tabular.Row) bool {
	return len(row.Cells) < 2 || len(row.Cells) != len(r.table.Header.Cells) ||
		slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.TrimSpace(cell) == "" })
}
