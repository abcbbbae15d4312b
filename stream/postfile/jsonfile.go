package postfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"

	"hybridseg/stream/internal/framing"
	"hybridseg/stream/post"
)

// archivePrefix starts the JavaScript assignment that a Twitter archive wraps its array in.
const archivePrefix = "window.YTD."

// A jsonReader cuts JSON lines, arrays and pretty-printed documents into their outermost objects.
// A streaming JSON decoder would not do: it cannot go on after a broken record, nor bound one.
type jsonReader struct {
	post.Decoder
	in         *bufio.Reader
	line       int  // of the next byte, from 0
	indent     int  // of that line
	midLine    bool // past the indent
	inArray    bool
	blank      int // keep-alives passed and not yet counted
	record     []byte
	laterBytes int         // is MaxBytes after the first record, which alone may be a whole document
	posts      []post.Post // of the last record
}

func (r *jsonReader) next() (int, decoded, error) {
	var d decoded
	c, err := r.skipToRecord()
	line := r.line + 1
	if r.blank > 0 && (err == nil || errors.Is(err, io.EOF)) {
		r.blank--
		return line, d, nil
	}
	if errors.Is(err, io.EOF) && r.inArray {
		r.inArray = false
		d.rejection = reject(post.Malformed, "the file ends before its array does")
		return line, d, nil
	} else if err != nil {
		return line, d, err
	}

	r.record = r.record[:0]
	if n := framing.SchemaPrefix(c); n > 0 {
		frame, _ := r.in.Peek(n + 1) // a short frame is rejected below
		c = frame[len(frame)-1]
		r.take(frame[:len(frame)-1])
	}
	if c == '{' || c == '[' {
		err = r.takeValue()
	} else {
		r.record, err = framing.AppendLine(r.record, r.in)
		r.line, r.indent, r.midLine = r.line+1, 0, false
		r.inArray = r.inArray && bytes.HasSuffix(bytes.TrimSpace(r.record), []byte(","))
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return line, d, err
	}
	d.posts, d.rejection = r.DecodeInto(r.posts, r.record)
	r.posts, r.MaxBytes = d.posts, r.laterBytes
	return line, d, nil
}

// skipToRecord passes what lies between records, and returns the first byte of the next.
func (r *jsonReader) skipToRecord() (byte, error) {
	for {
		c, err := r.skipSpace()
		skip := 1
		switch {
		case err != nil:
			return 0, err
		case c == '[' && !r.inArray, c == ']' && r.inArray:
			r.inArray = !r.inArray
		case c == ',', c == ';', c == '\x1e': // the last is jq --seq's separator
		case c == framing.ByteOrderMark[0] && r.startsWith(framing.ByteOrderMark): // files joined with cat
			skip = len(framing.ByteOrderMark)
		case c == 'n' && r.startsWith("null") && r.inArray:
			skip = len("null")
		case c == archivePrefix[0] && r.startsWith(archivePrefix):
			head, _ := r.in.Peek(64)
			skip = max(1, bytes.IndexByte(head, '=')+1)
		default:
			return c, nil
		}
		_, _ = r.in.Discard(skip) // these bytes are in the buffer
	}
}

func (r *jsonReader) startsWith(prefix string) bool {
	head, _ := r.in.Peek(len(prefix))
	return string(head) == prefix
}

// skipSpace returns the next byte that is not white space, and leaves it unread.
func (r *jsonReader) skipSpace() (byte, error) {
	for {
		c, err := r.in.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case c == '\n':
			if !r.midLine && !r.inArray {
				r.blank++
			}
			r.line, r.indent, r.midLine = r.line+1, 0, false
		case c != ' ' && c != '\t' && c != '\r':
			r.midLine = true
			return c, r.in.UnreadByte()
		case !r.midLine:
			r.indent++
		}
	}
}

// takeValue reads up to the bracket that closes the one ahead. If that is missing, it stops at
// the first line that cannot be part of the value, so one broken record spoils no other.
func (r *jsonReader) takeValue() error {
	indent, start := r.indent, len(r.record)
	flat := false // pretty-printed with no indent, which leaves only the brackets to go by
	var n framing.Nesting
	for {
		if _, err := r.in.Peek(1); err != nil {
			return err
		}
		chunk, _ := r.in.Peek(r.in.Buffered())
		end := 0
		for end < len(chunk) && chunk[end] != '\n' {
			n.Step(chunk[end])
			if end++; n.Depth == 0 {
				r.take(chunk[:end])
				return nil
			}
			for !n.Escaped && end < len(chunk) && !structural[chunk[end]] {
				end++
			}
		}
		if end == len(chunk) {
			r.take(chunk)
			continue
		}
		r.take(chunk[:end+1])
		r.line, r.indent, r.midLine = r.line+1, 0, false
		n.Quoted, n.Escaped = false, false
		c, err := r.skipSpace()
		flat = flat || c == '"' && r.indent == indent && len(r.record)-start <= len("{\r\n")
		if err != nil || !flat && r.indent <= indent && !strings.ContainsRune("}],", rune(c)) {
			return err
		}
	}
}

// structural marks the bytes that takeValue has to look at.
var structural = [256]bool{'"': true, '\\': true, '{': true, '}': true, '[': true, ']': true, '\n': true}

// take moves buffered bytes to the record.
func (r *jsonReader) take(buffered []byte) {
	if len(r.record) <= cmp.Or(r.MaxBytes, post.MaxRecordBytes) { // or else it is sure to be rejected
		r.record = append(r.record, buffered...)
	}
	_, _ = r.in.Discard(len(buffered))
}
