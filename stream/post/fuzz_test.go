package post_test

import (
	"testing"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
)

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
			posttest.CheckSound(t, p)
		}
		if rejection != nil {
			posttest.CheckPrintable(t, rejection)
		}
	})
}
