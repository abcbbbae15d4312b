package post

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

const (
	bufferSize = 64 << 10
	headLines  = 50 // how far down a CSV header may be
)

// records chooses how to cut a file up, by its Format or else its name and first lines. It reads
// no further than it must, because the rest of a pipe may not have been written yet.
func (f File) records(text io.Reader) (recordReader, error) {
	in, err := newLineReader(text)
	if err != nil {
		return nil, err
	}
	format := f.Format
	var h head
	if format == Auto || format == CSV {
		if format, err = f.detect(in, &h); err != nil {
			return nil, err
		}
		in = bufio.NewReaderSize(io.MultiReader(bytes.NewReader(h.text), in), bufferSize)
	}
	switch format {
	case Text:
		return &textReader{in: in}, nil
	case CSV:
		return newCSVReader(f.Decoder, in, h.header)
	}
	return &jsonReader{Decoder: f.Decoder, in: in}, nil
}

// A head is what has been read of a file to find its format.
type head struct {
	text   []byte
	header *header // the best so far
}

func (f File) detect(in *bufio.Reader, h *head) (Format, error) {
	hint := cmp.Or(f.Format, formatOfName(f.Name))
	if hint == JSON {
		return JSON, nil
	}
	firstLine := ""
	for number := 1; number <= headLines; number++ {
		piece, err := in.ReadSlice('\n') // a buffer's worth will do
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
			return Auto, err
		}
		h.text = append(h.text, piece...)
		line := string(piece)
		if strings.TrimSpace(line) != "" {
			firstLine = cmp.Or(firstLine, line)
			if format := f.formatOfLine(line, number, hint, h); format != Auto {
				return format, nil
			}
		}
		if !strings.HasSuffix(line, "\n") {
			break
		}
	}
	switch {
	case h.header != nil:
		return CSV, nil
	case hint == CSV && firstLine != "":
		return Auto, fmt.Errorf("no header with a text column: expected a name such as %q, or give one with "+
			"--text-column; the file starts %.80q", cmp.Or(f.Columns.Text, "text"), strings.TrimSpace(firstLine))
	}
	return JSON, nil
}

// formatOfLine returns the format that a line settles, or Auto to look at the next.
func (f File) formatOfLine(line string, number int, hint Format, h *head) Format {
	found := findHeader(line, number, &f.Columns)
	if hint == Text {
		// Collectors and spreadsheets also write .txt files, whose keys must not become entities.
		if strings.HasPrefix(line, `{"`) && (len(line) >= bufferSize || decodes(f.Decoder, line)) {
			return JSON
		}
		if found == nil || found.known < 2 || strings.Contains(line, ", ") {
			return Text
		}
	}
	switch {
	case hint == Auto && startsJSON(line):
		return JSON
	case found == nil:
		return Auto
	case h.header == nil || found.known > h.header.known || len(h.header.names) == 1 && len(found.names) > 1:
		h.header = found
	}
	if found.known < 2 { // a lone "Tweet" may be a title, with the real header below
		return Auto
	}
	return CSV
}

func decodes(d Decoder, line string) bool {
	_, rejection := d.Decode([]byte(line))
	return rejection == nil
}

func startsJSON(line string) bool {
	line = strings.TrimSpace(line)
	return strings.ContainsAny(line[:1], "{[\x00\x01\x1e") || strings.HasPrefix(line, archivePrefix) ||
		strings.HasPrefix(line, `"{`) || isServerSent(line)
}

func formatOfName(name string) Format {
	switch extension := filepath.Ext(name); strings.ToLower(extension) {
	case ".gz", ".zst", ".zstd", ".bz2":
		return formatOfName(strings.TrimSuffix(name, extension))
	case ".json", ".jsonl", ".ndjson", ".js":
		return JSON
	case ".csv", ".tsv":
		return CSV
	case ".txt":
		return Text
	}
	return Auto
}
