package posttest

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"hybridseg/stream/post"
)

// Equal fails a test whose posts are not the wanted ones.
func Equal(t *testing.T, got, want []post.Post) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

// CheckSound holds for any post: it is within the limits, and survives being sent as a plain record.
func CheckSound(t *testing.T, p post.Post) {
	if !utf8.ValidString(p.Text) || utf8.RuneCountInString(p.Text) > post.MaxTextLength {
		t.Fatalf("bad text %q", p.Text)
	}
	record := post.AppendRecord(nil, p)
	if !json.Valid(record) || bytes.ContainsRune(record, '\n') {
		t.Fatalf("bad record %q", record)
	}
	decoded, _ := post.Decoder{}.Decode(record)
	Equal(t, decoded, []post.Post{p})
}

// CheckPrintable holds for any rejection, since it is shown on a terminal.
func CheckPrintable(t *testing.T, r *post.Rejection) {
	if len(r.Detail) > 1000 || strings.ContainsFunc(r.Detail, unicode.IsControl) || !slices.Contains(post.Reasons, r.Reason) {
		t.Fatalf("bad rejection %#v", r)
	}
}

// Split parts posts from retractions.
func Split(all []post.Post) (posts, retractions []post.Post) {
	for _, p := range all {
		if p.Retracts == post.Nothing {
			posts = append(posts, p)
		} else {
			retractions = append(retractions, p)
		}
	}
	return posts, retractions
}
