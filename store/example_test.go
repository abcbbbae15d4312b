package store_test

import (
	"context"
	"fmt"
	"log"

	"hybridseg/access/embedded"
	"hybridseg/store"
)

// A write names the version that it follows, so of two owners of a partition only one can store a batch.
func Example() {
	ctx := context.Background()
	servers, err := embedded.Start(embedded.Options{})
	if err != nil {
		log.Fatal(err)
	}
	group, _ := store.New(servers.Redis, "example")
	if err := group.Create(ctx, store.Start{Partitions: map[int]store.Partition{0: {Next: 100}}}); err != nil {
		log.Fatal(err)
	}
	seen, err := group.Read(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		_, err := group.Write(ctx, store.Write{Epoch: seen.Epoch, Version: seen.Partitions[0].Version, Next: 150})
		fmt.Println(err)
	}
	servers.Close()
	// Output:
	// <nil>
	// the state in Redis has changed
}
