package post_test

import (
	"fmt"

	"hybridseg/stream/post"
)

func ExampleDecoder_Decode() {
	var decoder post.Decoder
	posts, _ := decoder.Decode([]byte(`{"id_str": "1", "user": {"id_str": "7"}, "text": "Fish &amp; chips"}`))
	p := posts[0]
	fmt.Println(p.ID, p.Author, p.Text)

	deletes, _ := decoder.Decode([]byte(`{"delete": {"status": {"id_str": "1"}}}`))
	var gone post.Retractions
	gone.Add(deletes[0])
	fmt.Println("deleted:", gone.Covers(p.ID, p.LocalID, p.Author, p.Time))

	_, rejection := decoder.Decode([]byte(`{"message": "Unauthorized"}`))
	fmt.Println(rejection.Reason)
	// Output:
	// 1 7 Fish & chips
	// deleted: true
	// no_text
}
