package postfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"hybridseg/internal/decompress"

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
	buffered := bufio.NewReaderSize(file, bufferSize)
	switch magic, err := buffered.Peek(4); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case string(magic) == "PK\x03\x04":
		return nil, errors.New("a workbook or a zip file: save the sheet as CSV, or give a Twitter archive by a path that ends in .zip")
	case string(magic) == "PAR1", string(magic) == "Obj\x01":
		return nil, errors.New("a Parquet or Avro file: export it as JSON lines or CSV")
	}
	plain, err := decompress.NewReader(buffered)
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(plain, unicode.BOMOverride(decoder)), plain}, nil
}
