package postfile

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func asUTF8(file io.Reader, encoding string) (io.Reader, error) {
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		known, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, fmt.Errorf("unknown encoding %q: expected a name such as windows-1252 or utf-16le", encoding)
		}
		decoder = known.NewDecoder()
	}
	return transform.NewReader(file, unicode.BOMOverride(decoder)), nil
}
