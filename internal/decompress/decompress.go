// Package decompress reads input that may be compressed with gzip, zstd or bzip2.
package decompress

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// NewReader returns the plain bytes of some input, compressed or not. It goes by the first four
// bytes, since a pipe has no name. Closing the reader does not close the input.
func NewReader(input io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReaderSize(input, 64<<10)
	magic, err := buffered.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	starts := func(prefix string) bool { return bytes.HasPrefix(magic, []byte(prefix)) }
	switch {
	case starts("\x1f\x8b"):
		return gzip.NewReader(buffered)
	case starts("\x28\xb5\x2f\xfd"), starts("\x50\x2a\x4d\x18"): // pzstd starts with a frame to skip
		r, err := zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return r.IOReadCloser(), nil
	case starts("BZh"):
		return io.NopCloser(bzip2.NewReader(buffered)), nil
	case starts("\xfd7zX"):
		return nil, errors.New("compressed with xz: pipe it in with xzcat, or use gzip, zstd or bzip2")
	}
	return io.NopCloser(buffered), nil
}

// ReadFile returns the plain bytes of a file. Its errors name the file.
func ReadFile(path string) ([]byte, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	plain, err := NewReader(bytes.NewReader(file))
	if err == nil {
		file, err = io.ReadAll(plain)
		err = errors.Join(err, plain.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// PlainName returns a file's name without the extension that compression gave it, if any.
func PlainName(name string) string {
	switch extension := filepath.Ext(name); strings.ToLower(extension) {
	case ".gz", ".zst", ".zstd", ".bz2":
		return strings.TrimSuffix(name, extension)
	}
	return name
}
