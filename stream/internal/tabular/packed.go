package tabular

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"

	"hybridseg/stream/internal/framing"
)

// MaxUnpackedBytes bounds all the parts of a workbook, and a Parquet file's row group, once unpacked.
const MaxUnpackedBytes = 1 << 30

const (
	zipMagic     = "PK\x03\x04"
	parquetMagic = "PAR1"
	oldXLSMagic  = "\xd0\xcf\x11\xe0" // also of a workbook with a password
)

// IsPacked reports whether a file that starts so is a workbook or Parquet. It takes five bytes to tell.
func IsPacked(start string) bool {
	return strings.HasPrefix(start, zipMagic) || strings.HasPrefix(start, oldXLSMagic) ||
		strings.HasPrefix(start, parquetMagic) && (len(start) == len(parquetMagic) || start[len(parquetMagic)] == '\x15')
}

// A File can be read at any place, as both formats need.
type File interface {
	io.ReaderAt
	Size() int64
}

// Packed yields a workbook's sheets that are not hidden, or a Parquet file's table. Each lasts until the next.
func (r Reader) Packed(file File) iter.Seq2[*Table, error] {
	return func(yield func(*Table, error) bool) {
		magic := make([]byte, len(zipMagic))
		_, err := file.ReadAt(magic, 0)
		switch string(magic) {
		case zipMagic:
			err = r.eachSheet(file, func(t *Table) bool { return yield(t, nil) })
		case parquetMagic:
			var t *Table
			if t, err = r.parquet(file); err == nil {
				yield(t, nil)
			}
		case oldXLSMagic:
			err = errors.New("an .xls workbook, or one with a password: save it as .xlsx with none, or as CSV")
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// guarded calls a library that may panic on a damaged file. The cause is not wrapped, since an
// io.EOF in it must not pass for the end of the table.
func guarded[T any](format string, call func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = fmt.Errorf("cannot read it as %s: %.200s", format, strings.Map(printable, err.Error()))
		}
	}()
	return call()
}

// printable keeps a damaged file's bytes, which a library may quote, from commanding a terminal.
func printable(r rune) rune {
	if unicode.IsPrint(r) {
		return r
	}
	return '?'
}

// bounded returns a row, or its fault if it is over the limit.
func bounded(line int, cells []string) Row {
	size := 0
	for _, cell := range cells {
		size += len(cell)
	}
	if size > framing.MaxRecordBytes {
		return Row{Line: line, Fault: ErrTooLarge}
	}
	return Row{Line: line, Cells: cells}
}
