// Package wire reads and writes what our binary formats are made of: mostly uvarints, and
// bytes that follow their length.
package wire

import (
	"encoding/binary"
	"math"
)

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
		r.Fail()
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
		r.Fail()
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

// Text reads what AppendSized wrote, into memory of its own.
func (r *Reader) Text() string { return string(r.Sized()) }

// Varint reads a number that may be negative.
func (r *Reader) Varint() int64 {
	zigzag := r.Uvarint()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// Uint64 reads eight bytes, the least first.
func (r *Reader) Uint64() uint64 {
	if b := r.Bytes(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// Count reads the length of a list whose items take at least a byte each, so that a damaged one
// cannot ask for much memory.
func (r *Reader) Count() int { return r.Below(len(r.rest) + 1) }

// Below reads a number that must be under a limit, such as an index.
func (r *Reader) Below(limit int) int {
	n := r.Uvarint()
	if n >= uint64(limit) {
		r.Fail()
		return 0
	}
	return int(n)
}

// AppendAmount appends a float as the uvarint of its bits.
func AppendAmount(b []byte, amount float64) []byte {
	return binary.AppendUvarint(b, math.Float64bits(amount))
}

// Amount reads what AppendAmount wrote, which must be finite and not negative.
func (r *Reader) Amount() float64 {
	amount := math.Float64frombits(r.Uvarint())
	if !(amount >= 0 && amount <= math.MaxFloat64) {
		r.Fail()
		return 0
	}
	return amount
}

// Fail makes the data count as cut short.
func (r *Reader) Fail() { r.rest, r.cut = nil, true }

// AppendFlags appends up to eight flags as one byte, the first in its lowest bit.
func AppendFlags(b []byte, flags ...bool) []byte {
	var bits byte
	for i, flag := range flags {
		if flag {
			bits |= 1 << i
		}
	}
	return append(b, bits)
}

// Flags reads what AppendFlags wrote.
func (r *Reader) Flags(flags ...*bool) {
	bits := r.Bytes(1)
	for i, flag := range flags {
		*flag = bits != nil && bits[0]>>i&1 != 0
	}
}

// Rest reads all that is left.
func (r *Reader) Rest() []byte { return r.Bytes(uint64(len(r.rest))) }
