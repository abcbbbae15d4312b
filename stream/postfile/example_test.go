package postfile_test

import (
	"context"
	"fmt"
	"strings"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
)

func ExampleFile_EachInTimeOrder() {
	const sheet = "Date;Text\n14.03.2024 15:00;Back from Lisbon\n14.03.2024 09:00;Off to Lisbon\n"
	file := postfile.File{Name: "posts.csv", Reader: strings.NewReader(sheet)}
	summary, err := file.EachInTimeOrder(context.Background(), func(p post.Post) error {
		fmt.Println(p.Time.Format(time.Kitchen), p.Text)
		return nil
	})
	fmt.Println(summary.Posts, err)
	// Output:
	// 9:00AM Off to Lisbon
	// 3:00PM Back from Lisbon
	// 2 <nil>
}
