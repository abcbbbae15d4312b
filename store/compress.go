package store

import (
	"encoding"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Neither constructor can fail with these options.
var (
	encoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20))
	decoder, _ = zstd.NewReader(nil)
)

// Packed is data as Redis keeps it: a zstd frame, or nil for none.
type Packed []byte

// Pack compresses data once, for all the places that it goes to.
func Pack(data []byte) Packed { return compress(data) }

// Unpack gives p's data to a reader, whose error counts as [ErrUnreadable].
func (p Packed) Unpack(into encoding.BinaryUnmarshaler) error {
	data, err := decoder.DecodeAll(p, nil)
	if err == nil {
		err = into.UnmarshalBinary(data)
	}
	_, err = readable(nil, err)
	return err
}

func compress(data []byte) []byte { return encoder.EncodeAll(data, make([]byte, 0, len(data)/2+64)) }

func decompress(data string) ([]byte, error) {
	return readable(decoder.DecodeAll([]byte(data), nil))
}

// A large window's chunks would otherwise leave twice its size in garbage.
var buffers = sync.Pool{New: func() any { return new(buffer) }}

type buffer struct{ packed, plain []byte }

// withDecompressed lends use the plain form of data.
func withDecompressed(data string, use func([]byte) error) (err error) {
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	b.packed = append(b.packed[:0], data...)
	if b.plain, err = readable(decoder.DecodeAll(b.packed, b.plain[:0])); err != nil {
		return err
	}
	return use(b.plain)
}

func readable(plain []byte, err error) ([]byte, error) {
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return plain, nil
}
