package postfile_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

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

// BenchmarkFormatGrowth reports how much more time and memory a post takes in a file ten times as long. Linear gives 1.
func BenchmarkFormatGrowth(b *testing.B) {
	type row struct {
		ID   int64  `parquet:"id"`
		Text string `parquet:"text"`
	}
	text := func(i int) string { return fmt.Sprint("Quillon & Harrow opens shop ", i, " in Port Verrin today") }
	list := func(head, item, tail string) func(int) string {
		return func(n int) string {
			items := make([]string, n)
			for i := range items {
				items[i] = fmt.Sprintf(item, i, text(i))
			}
			return head + strings.Join(items, ",") + tail
		}
	}
	for name, write := range map[string]func(posts int) string{
		"outbox": list(`{"orderedItems":[`, `{"actor":"http://a","object":{"id":"%d","attributedTo":"http://a","content":"<p>%s</p>"}}`, "]}"),
		"feed":   list(`{"feed":[`, `{"post":{"uri":"at://a/%d","record":{"text":%q}}}`, "]}"),
		"graphql": list(`{"data":{"entries":[`,
			`{"content":{"itemContent":{"tweet_results":{"result":{"rest_id":"%d","legacy":{"full_text":%q}}}}}}`, "]}}"),
		"frame":   list(`{"text":{`, `"%d":%q`, "}}"),
		"dicts":   list("n,user,text\n,", "\"{'id': %d}\",b'%s'\n", ""),
		"pending": list("lang,date,text\n,", "01/03/2024,%d %s\n", ",13/03/2024,A\n"),
		"workbook": func(n int) string {
			rows := [][]any{{"id", "text"}}
			for i := range n {
				rows = append(rows, []any{i, text(i)})
			}
			return workbook(b, false, rows)
		},
		"parquet": func(n int) string {
			rows := make([]row, n)
			for i := range rows {
				rows[i] = row{int64(i), text(i)}
			}
			return asParquet(b, rows...)
		},
	} {
		b.Run(name, func(b *testing.B) {
			const few, many = 5_000, 50_000
			short, long := write(few), write(many)
			var timeRatio, memoryRatio float64
			for b.Loop() {
				baseTime, baseBytes := cost(b, short, few, many/few)
				longTime, longBytes := cost(b, long, many, 1)
				timeRatio, memoryRatio = longTime/baseTime, longBytes/baseBytes
			}
			b.ReportMetric(timeRatio, "time-growth")
			b.ReportMetric(memoryRatio, "memory-growth")
		})
	}
}

// cost returns the seconds and the allocated bytes that it takes to read a file so many times.
func cost(b *testing.B, content string, posts, times int) (seconds, bytes float64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	for range times {
		summary, err := piped("stdin", content).Each(b.Context(), func(post.Post) error { return nil })
		if err != nil || summary.Posts < posts {
			b.Fatal(summary, err)
		}
	}
	runtime.ReadMemStats(&after)
	return time.Since(start).Seconds(), float64(after.TotalAlloc - before.TotalAlloc)
}
