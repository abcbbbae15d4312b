package tabular

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"

	"hybridseg/stream/internal/framing"
)

// A lineFeed gives a csv.Reader one line at a time, so that it never reads past a row. The feed
// can then number rows, bound them, and take back the lines that a broken one ran into.
type lineFeed struct {
	in      *bufio.Reader
	again   []byte // lines taken back, to be given before more are read
	row     []byte // the present row's lines
	given   int    // bytes of row
	number  int    // of the last line in row
	rowLine int    // of the first
	header  int    // the line that no row above it runs into
}

func (f *lineFeed) startRow() { f.row, f.given = f.row[:0], 0 }

func (f *lineFeed) oversize() bool { return len(f.row) > framing.MaxRecordBytes }

func (f *lineFeed) Read(p []byte) (int, error) {
	if f.given == len(f.row) {
		if err := f.addLine(); err != nil {
			return 0, err
		}
	}
	n := copy(p, f.row[f.given:])
	f.given += n
	return n, nil
}

func (f *lineFeed) addLine() error {
	if f.oversize() {
		return io.EOF
	}
	if len(f.row) <= len("\r\n") && len(bytes.Trim(f.row, "\r\n")) == 0 { // the csv.Reader skips empty lines
		f.startRow()
		f.rowLine = f.number + 1
	} else if f.number+1 == f.header {
		return io.EOF
	}
	var err error
	if end := bytes.IndexByte(f.again, '\n') + 1; end > 0 {
		f.row, f.again = append(f.row, f.again[:end]...), f.again[end:]
	} else if f.row, err = framing.AppendLine(f.row, f.in); err != nil {
		return err
	} else if !bytes.HasSuffix(f.row, []byte("\n")) {
		f.row = append(f.row, '\n')
	}
	f.number++
	return nil
}

// keepFirstLine returns the row's first line, and takes the others back.
func (f *lineFeed) keepFirstLine() string {
	line, rest, _ := bytes.Cut(f.row, []byte("\n"))
	if len(rest) > 0 {
		f.again, f.number = slices.Concat(rest, f.again), f.rowLine
	}
	return strings.TrimSuffix(string(line), "\r")
}
