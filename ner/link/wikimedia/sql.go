package wikimedia

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const longestRow = 1 << 20 // bytes; the largest column holds 64 KiB

// A table reads the rows of a mysqldump file. Its statements may be of any length.
type table struct {
	in      *bufio.Reader
	columns []string

	text []byte // the values of the row at hand, one after another
	ends []int  // of each in text
}

// eachRow visits the named columns of each row, which last until the next. NULL is empty.
func eachRow(in *bufio.Reader, names []string, visit func(values [][]byte)) error {
	t, unfinished := &table{in: in}, false
	for {
		start, err := in.Peek(len("INSERT INTO"))
		if string(start) == "INSERT INTO" {
			if err := t.readInsert(names, visit); errors.Is(err, io.EOF) {
				return errCutShort
			} else if err != nil {
				return err
			}
			continue
		}
		var line []byte
		if err == nil || errors.Is(err, io.EOF) {
			line, err = in.ReadSlice('\n')
		}
		switch {
		case bytes.HasPrefix(line, []byte("  `")):
			name, _, _ := bytes.Cut(line[len("  `"):], []byte("`"))
			t.columns = append(t.columns, string(name))
		case bytes.HasPrefix(line, []byte("-- MySQL dump")), bytes.HasPrefix(line, []byte("-- MariaDB dump")):
			unfinished = true
		case bytes.HasPrefix(line, []byte("-- Dump completed")):
			unfinished = false
		}
		switch {
		case errors.Is(err, io.EOF) && unfinished:
			return errCutShort
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, bufio.ErrBufferFull), len(t.columns) > 100:
			return errors.New("the dump is damaged: it has something other than a table and its rows")
		case err != nil:
			return err
		}
	}
}

func (t *table) readInsert(names []string, visit func(values [][]byte)) error {
	places, values := make([]int, len(names)), make([][]byte, len(names))
	for i, name := range names {
		if places[i] = slices.Index(t.columns, name); places[i] < 0 {
			return fmt.Errorf("the table has no column %s", name)
		}
	}
	for {
		switch c, err := t.in.ReadByte(); {
		case err != nil || c == ';':
			return err
		case c != '(':
			continue
		}
		if err := t.readRow(); err != nil {
			return err
		}
		for i, place := range places {
			values[i] = t.text[t.ends[place]:t.ends[place+1]]
		}
		visit(values)
	}
}

// readRow reads what follows a row's opening bracket.
func (t *table) readRow() error {
	t.text, t.ends = t.text[:0], append(t.ends[:0], 0)
	for end := byte(','); end == ','; {
		var err error
		if end, err = t.readValue(); err != nil {
			return err
		}
		if t.ends = append(t.ends, len(t.text)); len(t.ends) > len(t.columns) == (end == ',') {
			return fmt.Errorf("the dump is damaged: a row does not have the table's %d columns, near %.40q", len(t.columns), t.text)
		}
	}
	return nil
}

// readValue appends one to the text, and returns the comma or bracket that ends it.
func (t *table) readValue() (end byte, err error) {
	start, quoted, escaped, last := len(t.text), false, false, byte(0)
	for ; len(t.text) < longestRow; last = end {
		switch end, err = t.in.ReadByte(); {
		case err != nil:
			return 0, err
		case escaped && strings.IndexByte("0nrt", end) >= 0:
			t.text, escaped = append(t.text, ' '), false
		case escaped:
			t.text, escaped = append(t.text, end), false
		case end == '\\':
			escaped = true
		case end == '\'':
			if quoted = !quoted; quoted && last == '\'' { // a quote may also be doubled
				t.text = append(t.text, end)
			}
		case quoted || end != ',' && end != ')':
			t.text = append(t.text, end)
		default:
			if last != '\'' && string(t.text[start:]) == "NULL" {
				t.text = t.text[:start]
			}
			return end, nil
		}
	}
	return 0, fmt.Errorf("the dump is damaged: a row is over %d MiB", longestRow>>20)
}
