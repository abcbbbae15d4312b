package postfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"hybridseg/internal/decompress"
	"hybridseg/stream/internal/framing"
	"hybridseg/stream/post"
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
	if format == post.Auto || format == post.CSV {
		if format, err = f.detect(in, &h); err != nil {
			return nil, err
		}
		in = bufio.NewReaderSize(io.MultiReader(bytes.NewReader(h.text), in), bufferSize)
	}
	switch format {
	case post.Text:
		return &textReader{in: in}, nil
	case post.CSV:
		return newCSVReader(in, h.header)
	}
	return &jsonReader{Decoder: f.Decoder, in: in}, nil
}

// A head is what has been read of a file to find its format.
type head struct {
	text   []byte
	header *header // the best so far
}

func (f File) detect(in *bufio.Reader, h *head) (post.Format, error) {
	hint := cmp.Or(f.Format, formatOfName(f.Name))
	if hint == post.JSON {
		return post.JSON, nil
	}
	firstLine := ""
	for number := 1; number <= headLines; number++ {
		piece, err := in.ReadSlice('\n') // a buffer's worth will do
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
			return post.Auto, err
		}
		h.text = append(h.text, piece...)
		line := string(piece)
		if strings.TrimSpace(line) != "" {
			firstLine = cmp.Or(firstLine, line)
			if format := f.formatOfLine(line, number, hint, h); format != post.Auto {
				return format, nil
			}
		}
		if !strings.HasSuffix(line, "\n") {
			break
		}
	}
	switch {
	case h.header != nil:
		return post.CSV, nil
	case hint == post.CSV && firstLine != "":
		return post.Auto, fmt.Errorf("no header with a text column: expected a name such as %q, or give one with "+
			"--text-column; the file starts %.80q", cmp.Or(f.Columns.Text, "text"), strings.TrimSpace(firstLine))
	}
	return post.JSON, nil
}

// formatOfLine returns the format that a line settles, or Auto to look at the next.
func (f File) formatOfLine(line string, number int, hint post.Format, h *head) post.Format {
	found := findHeader(line, number, f.Decoder)
	if hint == post.Text {
		// Collectors and spreadsheets also write .txt files, whose keys must not become entities.
		if strings.HasPrefix(line, `{"`) && (len(line) >= bufferSize || decodes(f.Decoder, line)) {
			return post.JSON
		}
		if found == nil || found.Fields() < 2 || strings.Contains(line, ", ") {
			return post.Text
		}
	}
	switch {
	case hint == post.Auto && startsJSON(line):
		return post.JSON
	case found == nil:
		return post.Auto
	case h.header == nil || found.Fields() > h.header.Fields() || len(h.header.names) == 1 && len(found.names) > 1:
		h.header = found
	}
	if found.Fields() < 2 { // a lone "Tweet" may be a title, with the real header below
		return post.Auto
	}
	return post.CSV
}

func decodes(d post.Decoder, line string) bool {
	_, rejection := d.Decode([]byte(line))
	return rejection == nil
}

func startsJSON(line string) bool {
	line = strings.TrimSpace(line)
	return strings.ContainsAny(line[:1], "{[\x00\x01\x1e") || strings.HasPrefix(line, archivePrefix) ||
		strings.HasPrefix(line, `"{`) || framing.IsServerSent(line)
}

func formatOfName(name string) post.Format {
	switch strings.ToLower(filepath.Ext(decompress.PlainName(name))) {
	case ".json", ".jsonl", ".ndjson", ".js":
		return post.JSON
	case ".csv", ".tsv":
		return post.CSV
	case ".txt":
		return post.Text
	}
	return post.Auto
}
