// Package wire reads and writes the two things that our binary formats are made of: uvarints, and
// bytes that follow their length.
package wire

import "encoding/binary"

// AppendSized appends the length of value, and then value.
func AppendSized[T string | []byte](b []byte, value T) []byte {
	return append(binary.AppendUvarint(b, uint64(len(value))), value...)
}

// A Reader returns zeros once its data has been cut short, so a caller need only check at the end.
type Reader struct {
	rest []byte
	cut  bool
}

// NewReader returns a reader whose results share the memory of data.
func NewReader(data []byte) *Reader { return &Reader{rest: data} }

// More reports whether there is anything left to read.
func (r *Reader) More() bool { return len(r.rest) > 0 }

// Cut reports whether a read went past the end.
func (r *Reader) Cut() bool { return r.cut }

// Uvarint reads a number.
func (r *Reader) Uvarint() uint64 {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.rest, r.cut = nil, true
		return 0
	}
	r.rest = r.rest[size:]
	return value
}

// Sized reads what AppendSized wrote.
func (r *Reader) Sized() []byte { return r.Bytes(r.Uvarint()) }

// Bytes reads n bytes.
func (r *Reader) Bytes(n uint64) []byte {
	if n > uint64(len(r.rest)) {
		r.rest, r.cut = nil, true
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}
