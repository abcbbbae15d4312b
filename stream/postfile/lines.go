package postfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"hybridseg/stream/internal/framing"
	"hybridseg/stream/post"
)

// newLineReader buffers text whose lines end in LF or CRLF, or, as a Mac's spreadsheet may save
// them, in CR, which it turns into LF.
func newLineReader(text io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(text, bufferSize)
	if _, err := in.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	head, _ := in.Peek(in.Buffered())
	line, _, _ := bytes.Cut(head, []byte("\n"))
	if bytes.ContainsRune(bytes.TrimRight(line, "\r"), '\r') && framing.SchemaPrefix(line[0]) == 0 {
		in = bufio.NewReaderSize(returnsToNewlines{in}, bufferSize)
	}
	return in, nil
}

type returnsToNewlines struct{ io.Reader }

func (r returnsToNewlines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}

// A textReader reads plain text, a post to a line.
type textReader struct {
	in     *bufio.Reader
	line   int
	record []byte
}

func (r *textReader) next() (line int, d decoded, err error) {
	for {
		if r.record, err = framing.AppendLine(r.record[:0], r.in); err != nil {
			return r.line, d, err
		}
		if r.line++; len(bytes.TrimSpace(r.record)) > 0 {
			d.posts, d.rejection = post.Decoder{Format: post.Text}.Decode(r.record)
			return r.line, d, nil
		}
	}
}
