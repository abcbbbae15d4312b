package post_test

import (
	"testing"
	"time"

	"hybridseg/stream/post"
)

func TestRetractionsCover(t *testing.T) {
	noon := time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)
	var gone post.Retractions
	if gone.Covers("1", "", "ana", noon) {
		t.Error("the empty set covers a post")
	}
	gone.Add(post.Post{Retracts: post.OnePost, ID: "1", Author: "ana", Time: noon})
	gone.Add(post.Post{Retracts: post.OnePost, LocalID: "local", Time: noon})
	gone.Add(post.Post{Retracts: post.Account, Author: "bo", Time: noon})
	gone.Add(post.Post{Retracts: post.Account, Author: "bo", Time: noon.Add(-time.Hour)})
	gone.Add(post.Post{Retracts: post.Account, Time: noon})
	for _, c := range []struct {
		post post.Post
		want bool
	}{
		{post.Post{ID: "1", Time: noon.Add(time.Hour)}, true},
		{post.Post{ID: "2", LocalID: "1"}, true},
		{post.Post{ID: "2", LocalID: "local"}, true},
		{post.Post{ID: "2", Author: "ana"}, false},
		{post.Post{Author: "bo", Time: noon}, true},
		{post.Post{Author: "bo", Time: noon.Add(time.Second)}, false},
		{post.Post{}, false},
	} {
		if got := gone.Covers(c.post.ID, c.post.LocalID, c.post.Author, c.post.Time); got != c.want {
			t.Errorf("%+v: covered is %v", c.post, got)
		}
	}
}
