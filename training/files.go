// Package training is the recipe for the shipped lexicon and model. Its functions read a data
// folder laid out as docs/model.md describes, and give the same bytes for the same data.
package training

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"hybridseg/internal/decompress"
)

// A folder reads tab-separated files, compressed or not. Its first error stops all later reading.
type folder struct {
	path string
	err  error
}

// rows calls visit with each row, padded to at least the given columns, of the files that match.
func (f *folder) rows(pattern string, columns int, visit func(row []string)) {
	paths, _ := filepath.Glob(filepath.Join(f.path, pattern))
	if len(paths) == 0 && f.err == nil {
		f.err = fmt.Errorf("the data folder %s has no %s", f.path, pattern)
	}
	for _, path := range paths {
		if f.err != nil {
			return
		}
		file, err := os.ReadFile(path)
		if err == nil {
			err = readRows(bytes.NewReader(file), columns, visit)
		}
		if err != nil {
			f.err = fmt.Errorf("%s: %w", path, err)
		}
	}
}

func readRows(file io.Reader, columns int, visit func(row []string)) error {
	plain, err := decompress.NewReader(file)
	if err != nil {
		return err
	}
	defer plain.Close() //nolint:errcheck // only read
	lines := bufio.NewScanner(plain)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		row := strings.Split(lines.Text(), "\t")
		visit(append(row, make([]string, max(0, columns-len(row)))...))
	}
	return lines.Err()
}

// number reads a count. An empty cell is zero.
func (f *folder) number(cell string) float64 {
	n, err := strconv.ParseFloat(cell, 64)
	if err != nil && cell != "" && f.err == nil {
		f.err = fmt.Errorf("in the data folder %s: %w", f.path, err)
	}
	return n
}
