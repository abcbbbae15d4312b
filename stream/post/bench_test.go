package post_test

import (
	"fmt"
	"strings"
	"testing"

	"hybridseg/stream/post"
)

const plainRecord = `{"id":"1763534653748150273","created_at":"2024-03-01T12:00:01.000Z","author_id":"101",` +
	`"text":"Quillon &amp; Harrow opens in Port Verrin today, and Tamsin Orlovale is there https://t.co/demo000001","lang":"en"}`

// fullStatus returns a v1.1 retweet of the usual size, about 4 KB.
func fullStatus() string {
	members := func(n int) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, `"some_other_member_%d":"its value",`, i)
		}
		return b.String()
	}
	status := `{"id_str":"1","text":"Port Verrin","user":{"id":1,"id_str":"1","protected":false,` + members(36) + `"lang":null},` +
		members(22) + `%s"lang":"en","timestamp_ms":"1709294401000"}`
	return fmt.Sprintf(status, `"retweeted_status":`+fmt.Sprintf(status, "")+",")
}

func BenchmarkDecode(b *testing.B) {
	for name, record := range map[string][]byte{"plain": []byte(plainRecord), "v1.1": []byte(fullStatus())} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(record)))
			for b.Loop() {
				if posts, _ := (post.Decoder{}).Decode(record); len(posts) != 1 {
					b.Fatal(posts)
				}
			}
		})
	}
}
