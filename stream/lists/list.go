// Package lists reads a user's own names and mute list, however a spreadsheet or an editor saved them.
package lists

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"hybridseg/internal/delimited"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxListBytes bounds a names or mute file.
const maxListBytes = 64 << 20

// A row is one line of a list, split into trimmed cells.
type row struct {
	line  int
	cells []string
}

// readList returns the text of a list file, with any byte-order mark honoured and removed.
func readList(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxListBytes+1))
	switch {
	case err != nil:
		return "", err
	case len(data) > maxListBytes:
		return "", fmt.Errorf("%s is larger than %d MiB", path, maxListBytes>>20)
	case !utf8.Valid(data) || slices.Contains(data, 0):
		return "", fmt.Errorf("%s is not UTF-8 text; save it as UTF-8 text or CSV", path)
	}
	return string(data), nil
}

// splitRows drops empty rows and comments.
func splitRows(text string) ([]row, error) {
	if start := strings.TrimSpace(text); start != "" && strings.ContainsRune("[{", rune(start[0])) &&
		json.NewDecoder(strings.NewReader(start)).Decode(new(json.RawMessage)) == nil {
		return nil, errors.New("this is JSON; save the list as CSV, or as text with an entry a line")
	}
	var rows []row
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if strings.Contains(line, "#") {
			line = comment.ReplaceAllString(line, "")
		}
		cells := delimited.Split(line, delimited.Separators(line)[0])
		if strings.Join(cells, "") != "" {
			rows = append(rows, row{i + 1, cells})
		}
	}
	return rows, nil
}

// A comment's # stands alone, as "#Tag" and "C#" are names.
var comment = regexp.MustCompile(`(^|\s)#+(\s.*)?$`)
