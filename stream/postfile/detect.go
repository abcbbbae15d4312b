package postfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"

	"hybridseg/internal/decompress"
	"hybridseg/stream/internal/framing"
	"hybridseg/stream/internal/tabular"
	"hybridseg/stream/post"
)

const (
	bufferSize = 64 << 10
	headLines  = 50 // are looked at, in a file whose name does not show its format

	// maxDocumentBytes bounds what is read whole: a file's first JSON record, which may be an outbox or a data
	// frame; a workbook; and Parquet in a pipe.
	maxDocumentBytes = 256 << 20
)

// records chooses how to cut a file up, by its Format or else its name and first lines. It reads
// no further than it must, because the rest of a pipe may not have been written yet.
func (f File) records(raw io.Reader, report func(done int64)) (recordReader, io.Closer, error) {
	plain, err := decompress.NewReader(bufio.NewReaderSize(&meteredReader{Reader: raw, report: report}, bufferSize))
	if err != nil {
		return nil, nil, err
	}
	content := bufio.NewReaderSize(plain, bufferSize)
	magic, err := content.Peek(len("PAR1\x15"))
	var records recordReader
	switch {
	case err != nil && !errors.Is(err, io.EOF):
	case bytes.HasPrefix(magic, []byte("Obj\x01")):
		err = errors.New("an Avro file: export it as JSON lines, CSV or Parquet")
	case tabular.IsPacked(string(magic)):
		defer release(plain)
		file, err := randomAccess(raw, content, string(magic))
		if err != nil {
			return nil, nil, err
		}
		next, stop := iter.Pull2(f.tableKind().Packed(file))
		return newTableReader(f, next), closerFunc(stop), nil
	default:
		records, err = f.textRecords(content)
	}
	if err != nil {
		release(plain)
	}
	return records, plain, err
}

// randomAccess returns a plain file as it is, and reads a pipe or a compressed file into memory.
func randomAccess(raw, content io.Reader, magic string) (tabular.File, error) {
	file, isFile := raw.(tabular.File)
	if isFile {
		start, _ := io.ReadAll(io.NewSectionReader(file, 0, int64(len(magic))))
		isFile = string(start) == magic
	}
	if !isFile {
		data, err := io.ReadAll(io.LimitReader(content, maxDocumentBytes+1))
		if err != nil {
			return nil, err
		}
		file = bytes.NewReader(data)
	}
	if (!isFile || !strings.HasPrefix(magic, "PAR1")) && file.Size() > maxDocumentBytes {
		return nil, fmt.Errorf("over the limit of %d MiB for a workbook, or for Parquet that is piped or compressed", maxDocumentBytes>>20)
	}
	return file, nil
}

func (f File) textRecords(content io.Reader) (recordReader, error) {
	text, err := asUTF8(content, f.Encoding)
	if err != nil {
		return nil, err
	}
	in, err := newLineReader(text)
	if err != nil {
		return nil, err
	}
	format := f.Format
	if format == post.Auto {
		var head []byte
		if format, head, err = f.detect(in); err != nil {
			return nil, err
		}
		in = bufio.NewReaderSize(io.MultiReader(bytes.NewReader(head), in), bufferSize)
	}
	switch format {
	case post.Text:
		return &textReader{in: in}, nil
	case post.CSV:
		t, err := f.tableKind().Text(in)
		return newTableReader(f, only(t)), err
	}
	records := &jsonReader{Decoder: f.Decoder, in: in, laterBytes: f.MaxBytes}
	records.MaxBytes = cmp.Or(f.MaxBytes, maxDocumentBytes)
	return records, nil
}

// detect also returns what it has read.
func (f File) detect(in *bufio.Reader) (_ post.Format, head []byte, _ error) {
	hint, fallback := formatOfName(f.Name), post.JSON
	if hint == post.JSON || hint == post.CSV {
		return hint, nil, nil
	}
	for range headLines {
		piece, err := in.ReadSlice('\n') // a buffer's worth will do
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
			return post.Auto, nil, err
		}
		head = append(head, piece...)
		if line := string(piece); strings.TrimSpace(line) != "" {
			if format, sure := f.formatOfLine(line, hint); sure {
				return format, head, nil
			} else if format != post.Auto {
				fallback = format
			}
		}
		if err != nil {
			break
		}
	}
	return fallback, head, nil
}

func (f File) formatOfLine(line string, hint post.Format) (format post.Format, sure bool) {
	// Collectors and spreadsheets also write .txt files, whose keys must not become entities.
	if hint == post.Auto && startsJSON(line) || strings.HasPrefix(line, `{"`) && (len(line) >= bufferSize || decodes(f.Decoder, line)) {
		return post.JSON, true
	}
	switch rating := f.tableKind().RateLine(line); {
	case isNumber(f.Columns.Text):
		return post.CSV, true
	case hint == post.Text && (rating < tabular.Sure || strings.Contains(line, ", ")):
		return post.Text, true
	case rating > 0:
		return post.CSV, rating >= tabular.Sure
	}
	return post.Auto, false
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
