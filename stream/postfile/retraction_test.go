package postfile_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
	"hybridseg/stream/postfile"
)

func deleteAt(second int) post.Post {
	return post.Post{Retracts: post.OnePost, ID: "gone", Time: at(second, "").Time}
}

func TestRetractionsAreDatedByThePostsAroundThem(t *testing.T) {
	undated := post.Post{Retracts: post.OnePost, ID: "gone"}
	a, b, c, d := at(10, "A"), at(20, "B"), at(30, "C"), at(40, "D")
	stray, future := at(9000, "stray"), post.Post{Time: time.Now().UTC().Add(time.Hour).Truncate(time.Second)}
	for name, test := range map[string]struct{ input, want []post.Post }{
		"undated":             {[]post.Post{b, a, undated, c}, []post.Post{a, b, deleteAt(20), c}},
		"before any post":     {[]post.Post{undated, a}, []post.Post{deleteAt(10), a}},
		"near":                {[]post.Post{a, deleteAt(25), b, c}, []post.Post{a, b, deleteAt(25), c}},
		"far ahead":           {[]post.Post{a, deleteAt(9000), b}, []post.Post{a, deleteAt(10), b, deleteAt(9000)}},
		"far behind":          {[]post.Post{a, deleteAt(-9000), b}, []post.Post{deleteAt(-9000), a, deleteAt(10), b}},
		"after a stray":       {[]post.Post{stray, a, b, c, undated, d}, []post.Post{a, b, c, deleteAt(30), d, stray}},
		"after a future post": {[]post.Post{a, future, undated}, []post.Post{a, deleteAt(10), future}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, file := range []postfile.File{saved(t, "posts", jsonLines(test.input...)), piped("stdin", jsonLines(test.input...))} {
				r := readWith(postfile.File.EachInTimeOrder, file)
				if posttest.Equal(t, r.all, test.want); r.summary != (postfile.Summary{Posts: len(test.input) - 1, Skipped: 1}) {
					t.Errorf("got %+v, %v", r.summary, r.err)
				}
			}
		})
	}
}

func TestMisplacedRetractionsDoNotMakeAFileUnordered(t *testing.T) {
	input := []post.Post{at(0, "A"), deleteAt(9000), at(100, "B"), deleteAt(90), at(200, "C"), at(300, "D"), at(400, "E"), deleteAt(150)}
	content := jsonLines(input...) + "oops\n" // a fault, so that there is a second pass
	file := saved(t, "posts", content)
	file.SortLimit = 3
	got, want := readWith(postfile.File.EachInTimeOrder, file), readWith(postfile.File.EachInTimeOrder, piped("stdin", content))
	must(t, got.err)
	if posttest.Equal(t, got.all, want.all); !slices.IsSortedFunc(got.all, func(a, b post.Post) int { return a.Time.Compare(b.Time) }) {
		t.Errorf("out of order: %+v", got.all)
	}
}

func TestDeletesAloneSufficeOnlyIfAsked(t *testing.T) {
	content := jsonLines(post.Post{Retracts: post.OnePost, ID: "gone"})
	file := piped("stdin", content)
	read(file).checkError(t, "no usable post")
	file.Reader, file.DeletesSuffice = strings.NewReader(content), true
	if r := readWith(postfile.File.EachInTimeOrder, file); r.err != nil || len(r.all) != 1 {
		t.Errorf("got %+v", r)
	}
}
