package postfile_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
	"hybridseg/stream/postfile"
)

func fileContent(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// Each file stands for a kind of export. Its posts and accounts are invented.
func TestExports(t *testing.T) {
	const folder = "testdata/exports/"
	for line := range strings.Lines(fileContent(t, folder+"expected.jsonl")) {
		var want struct {
			File  string
			Posts []struct {
				ID, Text string
				Time     time.Time `json:"created_at"`
				Author   string    `json:"author_id"`
			}
			Also map[string][]string // authors that are as good
		}
		must(t, json.Unmarshal([]byte(line), &want))
		t.Run(want.File, func(t *testing.T) {
			content := fileContent(t, folder+want.File)
			for _, file := range []postfile.File{{Name: folder + want.File}, piped("stdin", content), saved(t, want.File+".gz", gzipped(t, content))} {
				switch want.File {
				case "no-header.csv":
					file.Columns = post.Columns{ID: "2", Time: "3", Author: "5", Text: "6"}
				case "unknown-author-column.csv":
					file.Columns.Author = "name"
				}
				got := read(file)
				if got.err != nil || got.reports != nil || len(got.posts) != len(want.Posts) {
					t.Fatalf("%s: got %+v", file.Name, got)
				}
				for i, w := range want.Posts {
					p := got.posts[i]
					if p.ID != w.ID || !p.Time.Equal(w.Time) || p.Text != w.Text || p.Author != w.Author && !slices.Contains(want.Also[w.Author], p.Author) {
						t.Errorf("%s:\ngot  %+v\nwant %+v", file.Name, p, w)
					}
				}
			}
		})
	}
}

// asFrame writes records as a data frame's CSV: with objects in cells, or spread over dotted columns.
func asFrame(t *testing.T, records []string, spread bool) string {
	var rows []map[string]string
	names := map[string]bool{}
	var add func(prefix string, object []byte)
	add = func(prefix string, object []byte) {
		var members map[string]json.RawMessage
		must(t, json.Unmarshal(object, &members))
		for key, raw := range members {
			cell := string(raw)
			if raw[0] == '{' && spread {
				add(prefix+key+".", raw)
				continue
			} else if raw[0] == '"' || raw[0] == 'n' {
				cell = ""
				must(t, json.Unmarshal(raw, &cell))
			}
			rows[len(rows)-1][prefix+key], names[prefix+key] = cell, true
		}
	}
	for _, record := range records {
		rows = append(rows, map[string]string{})
		add("", []byte(record))
	}
	table := [][]string{slices.Sorted(maps.Keys(names))}
	for _, row := range rows {
		var cells []string
		for _, name := range table[0] {
			cells = append(cells, row[name])
		}
		table = append(table, cells)
	}
	var out bytes.Buffer
	must(t, csv.NewWriter(&out).WriteAll(table))
	return out.String()
}

func TestPostsReadTheSameThroughADataFrame(t *testing.T) {
	sources := map[string]string{}
	for _, example := range posttest.Examples(t) {
		sources[example.Name] = string(example.Data)
	}
	for _, name := range []string{"zeeschuimer.ndjson", "mongoexport.jsonl"} {
		sources[name] = fileContent(t, "testdata/exports/"+name)
	}
	for _, name := range []string{
		"twitter-v1.jsonl", "twarc2-flat.jsonl", "snscrape.jsonl", "bluesky-jetstream.jsonl", "mastodon.jsonl", "zeeschuimer.ndjson", "mongoexport.jsonl",
	} {
		var records []string
		var want []post.Post
		for line := range strings.Lines(sources[name]) {
			all, _ := post.Decoder{}.Decode([]byte(line))
			if posts, _ := posttest.Split(all); len(posts) > 0 && line[0] == '{' && !strings.Contains(line, `"event"`) {
				records, want = append(records, line), append(want, posts...)
			}
		}
		for _, spread := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", spread ", spread), func(t *testing.T) {
				read(piped("frame.csv", asFrame(t, records, spread))).check(t, want)
			})
		}
	}
}

func TestADocumentMayBeLargerThanARecord(t *testing.T) {
	const rows = 100
	note := `{"type":"Create","actor":"https://a.example/a","object":{"attributedTo":"https://a.example/a","content":"` + strings.Repeat("a", 90_000) + `"}},`
	r := read(piped("outbox.json", `{"orderedItems":[`+strings.Repeat(note, rows)+`{"text":"A","date":"soon"},{"text":"B","date":"later"}]}`))
	if r.err != nil || r.summary != (postfile.Summary{Posts: rows, Rejected: 2}) {
		t.Errorf("got %+v, %v", r.summary, r.err)
	}
}
