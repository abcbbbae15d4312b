package postfile_test

import (
	"fmt"
	"strings"
	"testing"

	"hybridseg/stream/post"
)

// BenchmarkGrowth shows that time is linear: each shape of input has the same MB/s at both sizes.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct{ name, head, unit, tail string }{
		{"lines.jsonl", "", jsonLines(at(0, "Quillon & Harrow opens in Port Verrin today")), ""},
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
