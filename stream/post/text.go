package post

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// openText decompresses a file and turns it into UTF-8.
func openText(file io.Reader, encoding string) (io.ReadCloser, error) {
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		known, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, fmt.Errorf("unknown encoding %q: expected a name such as windows-1252 or utf-16le", encoding)
		}
		decoder = known.NewDecoder()
	}
	plain, err := decompress(bufio.NewReaderSize(file, bufferSize))
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(plain, unicode.BOMOverride(decoder)), plain}, nil
}

// decompress goes by the first bytes, since a pipe has no name.
func decompress(file *bufio.Reader) (io.ReadCloser, error) {
	magic, err := file.Peek(4)
	if err != nil && err != io.EOF {
		return nil, err
	}
	starts := func(prefix string) bool { return bytes.HasPrefix(magic, []byte(prefix)) }
	switch {
	case starts("\x1f\x8b"):
		return gzip.NewReader(file)
	case starts("\x28\xb5\x2f\xfd"), starts("\x50\x2a\x4d\x18"): // pzstd starts with a frame to skip
		r, err := zstd.NewReader(file, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return r.IOReadCloser(), nil
	case starts("BZh"):
		return io.NopCloser(bzip2.NewReader(file)), nil
	case starts("PK\x03\x04"):
		return nil, errors.New("a workbook or a zip file: save the sheet as CSV, or give a Twitter archive by a path that ends in .zip")
	case starts("\xfd7zX"):
		return nil, errors.New("compressed with xz: pipe it in with xzcat, or use gzip, zstd or bzip2")
	case starts("PAR1"), starts("Obj\x01"):
		return nil, errors.New("a Parquet or Avro file: export it as JSON lines or CSV")
	}
	return io.NopCloser(file), nil
}
