package demo_test

import (
	"fmt"
	"time"

	"hybridseg/stream/demo"
)

func ExamplePosts() {
	posts := demo.Posts()
	fmt.Println(posts[len(posts)-1].Time.Sub(posts[0].Time).Round(time.Minute))
	// Output: 36m0s
}
