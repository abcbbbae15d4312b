package decompress_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"hybridseg/internal/decompress"
)

func plain(input string) (string, error) {
	r, err := decompress.NewReader(strings.NewReader(input))
	if err != nil {
		return "", err
	}
	defer func() { _ = r.Close() }()
	data, err := io.ReadAll(r)
	return string(data), err
}

func TestEachFormatIsReadAndItsDamageReported(t *testing.T) {
	var gzipped bytes.Buffer
	w := gzip.NewWriter(&gzipped)
	_, _ = io.WriteString(w, "Hi") // a buffer cannot fail
	_ = w.Close()
	for name, input := range map[string]string{
		"gzip": gzipped.String(),
		"zstd": string(zstd.EncodeTo(nil, []byte("Hi"))),
		"bzip2": "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\xba\x2a\x82\x04\x00\x00\x00\x05\x00\x00" +
			"\x40\x00\x20\x20\x00\x21\x00\x82\xb1\x77\x24\x53\x85\x09\x0b\xa2\xa8\x20\x40",
	} {
		if got, err := plain(input + input); got != "HiHi" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
		if _, err := plain(input[:len(input)-3]); err == nil {
			t.Errorf("%s: input that is cut short gave no error", name)
		}
	}
}

func TestPlainInputPassesThrough(t *testing.T) {
	for _, input := range []string{"", "a", "Port Verrin"} {
		if got, err := plain(input); got != input || err != nil {
			t.Errorf("%q gave %q, %v", input, got, err)
		}
	}
}
