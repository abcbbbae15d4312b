// Package lists reads a user's own names and mute list, however a spreadsheet or an editor saved them.
package lists

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"hybridseg/stream/internal/tabular"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxListBytes = 64 << 20 // of a names or mute file, and of the cells in it
	headerDepth  = 1000
)

// readList returns the content of a list file.
func readList(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxListBytes+1))
	if len(data) > maxListBytes {
		return "", fmt.Errorf("%s is larger than %d MiB", path, maxListBytes>>20)
	}
	return string(data), err
}

// A row is one of a list's, with trimmed cells.
type row struct {
	line   int
	cells  []string
	header []string // its table's, if any
	above  bool     // it is above the header, as a title is
}

// readRows returns a list's rows, without its header, empty rows and comments. rate is [tabular.Reader.Rate].
func readRows(content string, rate func(names []string) int) (rows []row, err error) {
	size := 0
	add := func(t *tabular.Table) error {
		for {
			r, err := t.Next()
			switch {
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return err
			case r.Fault != nil && r.Line > t.Header.Line:
				return fmt.Errorf("line %d: %w", r.Line, r.Fault)
			}
			next := row{line: r.Line, header: t.Header.Cells, above: r.Line < t.Header.Line}
			for _, cell := range r.Cells {
				next.cells, size = append(next.cells, strings.TrimSpace(cell)), size+len(cell)+1
			}
			if size > 2*maxListBytes {
				return fmt.Errorf("it unpacks to more than %d MiB", 2*maxListBytes>>20)
			} else if len(next.cells) > 0 && !isComment(next.cells[0]) {
				rows = append(rows, next)
			}
		}
	}
	reader := tabular.Reader{Rate: rate, Depth: headerDepth, Typed: true}
	if tabular.IsPacked(content) {
		for t, err := range reader.Packed(strings.NewReader(content)) {
			if err == nil {
				err = add(t)
			}
			if err != nil {
				return nil, err
			}
		}
		return rows, nil
	}
	text, err := plainText(content)
	if err != nil {
		return nil, err
	}
	t, err := reader.Text(bufio.NewReader(strings.NewReader(text)))
	if err == nil {
		err = add(t)
	}
	return rows, err
}

// plainText honours a byte-order mark, ends lines in one way, and empties comments.
func plainText(content string) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), content)
	if err != nil || !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return "", errors.New("this is not UTF-8 text; save it as UTF-8 text or CSV, or as a workbook")
	}
	if start := strings.TrimSpace(text); start != "" && strings.ContainsRune("[{", rune(start[0])) &&
		json.NewDecoder(strings.NewReader(start)).Decode(new(json.RawMessage)) == nil {
		return "", errors.New("this is JSON; save the list as CSV, or as text with an entry a line")
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i, line := range lines {
		if !strings.Contains(line, "#") {
			continue
		}
		if at := comment.FindStringIndex(line); at != nil && strings.Count(line[:at[0]], `"`)%2 == 0 {
			lines[i] = line[:at[0]]
		}
	}
	return strings.Join(lines, "\n"), nil
}

// A comment's # stands alone, as "#Tag" and "C#" are names.
var comment = regexp.MustCompile(`(^|\s)#+(\s.*)?$`)

// partsEntries reports whether a character parts the entries in one cell.
func partsEntries(r rune) bool { return r == '\n' || tabular.IsSeparator(r) }

func isComment(cell string) bool { return strings.HasPrefix(cell, "# ") }
