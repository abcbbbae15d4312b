package postfile_test

import (
	"bytes"
	"testing"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
	"hybridseg/stream/postfile"
)

func FuzzFile(f *testing.F) {
	for _, example := range posttest.Examples(f) {
		f.Add(example.Name, example.Data[:min(len(example.Data), 800)])
	}
	f.Add("", []byte("Title\r\ndate;time;text\r\n45365;;\"a\r\n;;b\"\"\r\n14.03.2024;12:00;c"))
	f.Fuzz(func(t *testing.T, name string, content []byte) {
		previous, posts := 1, 0
		file := postfile.File{Name: name, Reader: bytes.NewReader(content), OnReject: func(line int, r *post.Rejection) {
			if posttest.CheckPrintable(t, r); line < previous {
				t.Fatalf("line %d is reported after line %d", line, previous)
			}
			previous = line
		}}
		summary, err := file.Each(t.Context(), func(p post.Post) error {
			posttest.CheckSound(t, p)
			if p.Retracts == post.Nothing {
				posts++
			}
			return nil
		})
		if summary.Posts != posts || err == nil && posts == 0 {
			t.Fatalf("%d posts, but %+v, %v", posts, summary, err)
		}
	})
}
