package value_test

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hybridseg/internal/decompress"
	"hybridseg/ner"
	"hybridseg/ner/feature"
	"hybridseg/ner/value"
)

// unlabelled returns the lines of a file of posts in the data folder.
func unlabelled(b *testing.B, name string) []string {
	b.Helper()
	data := os.Getenv("HYBRIDSEG_DATA")
	if data == "" {
		b.Skip("set HYBRIDSEG_DATA to the data folder")
	}
	text, err := decompress.ReadFile(filepath.Join(data, "unlabelled", name))
	if err != nil {
		b.Fatal(err)
	}
	return strings.Split(string(text), "\n")
}

// labelled returns the posts of testdata/labels.tsv, and the labels of each.
func labelled(b *testing.B) (texts []string, labels [][]string) {
	b.Helper()
	table, err := os.ReadFile("testdata/labels.tsv")
	if err != nil {
		b.Fatal(err)
	}
	files := map[string][]string{}
	for row := range strings.Lines(string(table)) {
		cells := strings.Fields(row)
		line, err := strconv.Atoi(cells[1])
		if err != nil {
			b.Fatal(err)
		}
		if files[cells[0]] == nil {
			files[cells[0]] = unlabelled(b, cells[0])
		}
		texts, labels = append(texts, html.UnescapeString(files[cells[0]][line-1])), append(labels, cells[2:])
	}
	return texts, labels
}

// BenchmarkValueScore scores what the default pipeline shows, with the 200 posts as one window. A
// value is right if its offsets and type are.
func BenchmarkValueScore(b *testing.B) {
	texts, labels := labelled(b)
	p, err := ner.New(ner.Config{})
	if err != nil {
		b.Fatal(err)
	}
	var window []*ner.Analysis
	for _, text := range texts {
		window = append(window, p.Analyze(text, ""))
	}
	result := p.Recognize(window)
	var right, found, wanted float64
	for i := range texts {
		wanted += float64(len(labels[i]))
		for _, v := range result.Values(i) {
			if found++; slices.Contains(labels[i], fmt.Sprintf("%d-%d:%s", v.Start, v.End, v.Type)) {
				right++
			}
		}
	}
	b.ReportMetric(100*right/found, "precision")
	b.ReportMetric(100*right/wanted, "recall")
	b.ReportMetric(200*right/(found+wanted), "F1")
}

// BenchmarkFind times one post.
func BenchmarkFind(b *testing.B) {
	const each = 500
	reader := newReader(b)
	var posts []feature.Post
	for _, text := range slices.Concat(unlabelled(b, "tweeteval.txt.gz")[:each], unlabelled(b, "crisislex.txt.gz")[:each]) {
		posts = append(posts, feature.Post{})
		reader.Read(&posts[len(posts)-1], text)
	}
	for i := 0; b.Loop(); i++ {
		value.Find(&posts[i%len(posts)])
	}
}
