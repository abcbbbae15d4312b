package source_test

import (
	"context"
	"fmt"

	"hybridseg/stream/post"
	"hybridseg/stream/source"
	"hybridseg/stream/source/sourcetest"
)

func Example() {
	server := sourcetest.Start()
	defer server.Close()
	server.Post("Fog over Port Verrin")

	s, err := source.New(source.Config{URL: server.Jetstream + "?cursor=0"}) // or source.Bluesky
	if err != nil {
		panic(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	err = s.Follow(ctx, "", func(p post.Post, cursor string) error {
		fmt.Println(p.Text, cursor)
		stop()
		return nil
	})
	fmt.Println(err)
	// Output:
	// Fog over Port Verrin 1709294400000000
	// context canceled
}
