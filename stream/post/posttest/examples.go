// Package posttest holds an invented example of each format, with its right reading, for tests.
package posttest

import (
	"bytes"
	"embed"
	"encoding/json"
	"slices"
	"testing"
	"time"

	"hybridseg/stream/post"
)

//go:embed formats
var formats embed.FS

// An Example is a file and what it holds.
type Example struct {
	Name    string
	Data    []byte
	Posts   []post.Post
	Deletes []post.Post
	Skipped int // with the deletes
}

// Examples returns an example of each format.
func Examples(tb testing.TB) []Example {
	var examples []Example
	for line := range bytes.Lines(read(tb, "expected.jsonl")) {
		var want struct {
			File, Kind, ID, Author, Text, Lang string
			CreatedAt                          time.Time `json:"created_at"`
			EditOf                             string    `json:"edit_of"`
			LocalID                            string    `json:"local_id"`
			Repost                             bool
		}
		if err := json.Unmarshal(line, &want); err != nil {
			tb.Fatal(err)
		}
		if len(examples) == 0 || examples[len(examples)-1].Name != want.File {
			examples = append(examples, Example{Name: want.File, Data: read(tb, want.File)})
		}
		example := &examples[len(examples)-1]
		p := post.Post{ID: want.ID, Time: want.CreatedAt, Author: want.Author, Text: want.Text, Lang: want.Lang, Repost: want.Repost}
		p.LocalID = want.LocalID
		if want.EditOf != "" {
			p.ID, p.EditID = want.EditOf, want.ID
		}
		if want.Kind == "post" {
			example.Posts = append(example.Posts, p)
			continue
		}
		if example.Skipped++; want.Kind == "delete" {
			p.Retracts = post.OnePost
			example.Deletes = append(example.Deletes, p)
		}
	}
	return examples
}

// WireExamples returns the examples of what is found on a topic.
func WireExamples(tb testing.TB) []Example {
	return slices.DeleteFunc(Examples(tb), func(e Example) bool {
		return e.Name == "archive-tweets.js" || e.Name == "export.csv" || e.Name == "plain.txt"
	})
}

// Records returns the values that a wire example has on a topic.
func (e Example) Records() [][]byte {
	records := slices.Collect(bytes.Lines(e.Data))
	for i, record := range records {
		if string(record) == "null\n" {
			records[i] = nil // a tombstone
		}
	}
	return records
}

func read(tb testing.TB, name string) []byte {
	data, err := formats.ReadFile("formats/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}
