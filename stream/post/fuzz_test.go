package post_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
)

// checkSound holds for any post: it is within the limits, and survives being sent as a plain record.
func checkSound(t *testing.T, p post.Post) {
	if !utf8.ValidString(p.Text) || utf8.RuneCountInString(p.Text) > post.MaxTextLength {
		t.Fatalf("bad text %q", p.Text)
	}
	record := post.AppendRecord(nil, p)
	if !json.Valid(record) || bytes.ContainsRune(record, '\n') {
		t.Fatalf("bad record %q", record)
	}
	checkPosts(t, mustDecode(t, post.Decoder{}, string(record)), []post.Post{p})
}

// checkPrintable holds for any rejection, since it is shown on a terminal.
func checkPrintable(t *testing.T, r *post.Rejection) {
	if len(r.Detail) > 1000 || strings.ContainsFunc(r.Detail, unicode.IsControl) || !slices.Contains(post.Reasons, r.Reason) {
		t.Fatalf("bad rejection %#v", r)
	}
}

func FuzzDecode(f *testing.F) {
	for _, example := range posttest.WireExamples(f) {
		for _, record := range example.Records() {
			f.Add(record)
		}
	}
	f.Add([]byte(`{"text":"&amp;amp; \ud83d","date":"14/03/24 3:00 PM EST","id":"1.0"}`))
	f.Add([]byte("event: update\ndata: {\"account\":{\"acct\":\"a\"},\"content\":\"<p>a<br>b\"}"))
	f.Add([]byte(`{"did":"d ","commit":{"operation":"create","collection":"app.bsky.feed.post","rkey":"k "}}`))
	f.Add([]byte("\x00\x00\x00\x00\x07\x00\x12\x02Hi"))
	f.Fuzz(func(t *testing.T, record []byte) {
		posts, rejection := post.Decoder{}.Decode(record)
		for _, p := range posts {
			checkSound(t, p)
		}
		if rejection != nil {
			checkPrintable(t, rejection)
		}
	})
}

func FuzzFile(f *testing.F) {
	for _, example := range posttest.Examples(f) {
		f.Add(example.Name, example.Data[:min(len(example.Data), 800)])
	}
	f.Add("", []byte("Title\r\ndate;time;text\r\n45365;;\"a\r\n;;b\"\"\r\n14.03.2024;12:00;c"))
	f.Fuzz(func(t *testing.T, name string, content []byte) {
		previous, posts := 1, 0
		file := post.File{Name: name, Reader: bytes.NewReader(content), OnReject: func(line int, r *post.Rejection) {
			if checkPrintable(t, r); line < previous {
				t.Fatalf("line %d is reported after line %d", line, previous)
			}
			previous = line
		}}
		summary, err := file.Each(t.Context(), func(p post.Post) error {
			checkSound(t, p)
			posts++
			return nil
		})
		if summary.Posts != posts || err == nil && posts == 0 {
			t.Fatalf("%d posts, but %+v, %v", posts, summary, err)
		}
	})
}
