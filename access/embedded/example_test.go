package embedded_test

import (
	"context"
	"fmt"
	"log"

	"hybridseg/access/embedded"
)

func Example() {
	servers, err := embedded.Start(embedded.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer servers.Close()
	fmt.Println(servers.Redis.Client.Ping(context.Background()).Val())
	// Output: PONG
}
