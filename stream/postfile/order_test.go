package postfile_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
	"hybridseg/stream/postfile"
)

var noon = time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)

func at(second int, text string) post.Post {
	return post.Post{Time: noon.Add(time.Duration(second) * time.Second), Text: text}
}

func jsonLines(posts ...post.Post) string {
	var b []byte
	for _, p := range posts {
		b = append(post.AppendRecord(b, p), '\n')
	}
	return string(b)
}

func TestTimeOrderKeepsTiesAndPutsUndatedLast(t *testing.T) {
	var ties []post.Post
	for c := 'z'; c >= 'a'; c-- {
		ties = append(ties, at(2, string(c)))
	}
	undated := post.Post{Text: "undated"}
	content := jsonLines(undated, at(3, "last")) + "oops\n" + jsonLines(ties...) + jsonLines(at(1, "first"))
	want := slices.Concat([]post.Post{at(1, "first")}, ties, []post.Post{at(3, "last"), undated})
	for _, file := range []postfile.File{saved(t, "posts.jsonl.gz", gzipped(t, content)), piped("stdin", content)} {
		readWith(postfile.File.EachInTimeOrder, file).check(t, want, "3:malformed")
	}
}

func TestSortLimit(t *testing.T) {
	ordered := []post.Post{at(1, "A"), at(2, "B"), at(3, "C")}
	disordered := jsonLines(ordered[0], ordered[2], ordered[1])
	limited := func(file postfile.File, limit int) reading {
		file.SortLimit = limit
		return readWith(postfile.File.EachInTimeOrder, file)
	}
	limited(saved(t, "posts", jsonLines(ordered...)), 1).check(t, ordered)
	limited(saved(t, "posts", disordered), 3).check(t, ordered)
	limited(piped("stdin", disordered), 3).check(t, ordered)
	for _, file := range []postfile.File{saved(t, "posts", disordered), piped("stdin", disordered)} {
		r := limited(file, 2)
		r.checkError(t, "over 2 posts would have to be sorted in memory: give a file (not a pipe) that is oldest first")
		posttest.Equal(t, r.posts, nil)
	}
}

func TestWhatIsAppendedAfterTheOrderWasCheckedIsLeft(t *testing.T) {
	var posts []post.Post
	for second := range 5000 { // too much to be held from the first pass
		posts = append(posts, at(second, strings.Repeat("A", 4000)))
	}
	file := saved(t, "posts", jsonLines(posts...))
	file.SortLimit = 1
	collector, err := os.OpenFile(file.Name, os.O_APPEND|os.O_WRONLY, 0)
	must(t, err)
	summary, err := file.EachInTimeOrder(context.Background(), func(p post.Post) (err error) {
		if p.Time.Equal(noon) {
			_, err = collector.WriteString(jsonLines(at(1, "late")))
		}
		return err
	})
	if must(t, collector.Close()); err != nil || summary.Posts != len(posts) {
		t.Errorf("got %+v, %v", summary, err)
	}
}

func TestNeedTimes(t *testing.T) {
	file := piped("stdin", jsonLines(post.Post{Text: "A"}, at(1, "B")))
	file.NeedTimes = true
	read(file).check(t, []post.Post{at(1, "B")}, "1:undated")

	file = piped("stdin", jsonLines(post.Post{Text: "A"}))
	file.NeedTimes = true
	read(file).checkError(t, "hybridseg tag")
}
