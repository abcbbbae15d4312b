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

// BenchmarkGrowth shows that time is linear: each shape of input has the same MB/s at both sizes.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct{ name, head, unit, tail string }{
		{"lines.jsonl", "", plainRecord + "\n", ""},
		{"unclosed.jsonl", "", "{\"a\":[\n", ""},
		{"members.json", "{", `"text":"a",`, `"id":1}`},
		{"page.json", `{"data":[`, `{"text":"a"},`, "1]}"},
		{"wrapped.json", strings.Repeat(`{"payload":`, 90) + "[", "1,", "1]" + strings.Repeat("}", 90)},
		{"markup.json", `{"account":{"acct":"a"},"content":"`, "<a <b &#", `"}`},
		{"events.json", `{"payload":"[`, "data:", `"}`},
		{"dates.csv", "date,text\n", "14 Marzo 2024,a\n", ""},
		{"quotes.csv", "id,text\n", "1,\"a\n2,b\n", ""},
		{"open.csv", "id,text\n1,\"\n", "\"\"a\"\",\"\"\n", ""},
	} {
		for _, size := range []int{256 << 10, 4 << 20} {
			content := shape.head + strings.Repeat(shape.unit, size/len(shape.unit)) + shape.tail
			b.Run(fmt.Sprintf("%s/%dKiB", shape.name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(content)))
				for b.Loop() {
					_, _ = piped(shape.name, content).Each(b.Context(), func(post.Post) error { return nil })
				}
			})
		}
	}
}
