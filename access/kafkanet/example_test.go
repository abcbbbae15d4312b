package kafkanet_test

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
	cluster := servers.Kafka.Cluster
	_, err = cluster.TopicNow(context.Background(), "missing")
	fmt.Println("reachable:", cluster.Ping(context.Background()) == nil, "topic found:", err == nil)
	// Output: reachable: true topic found: false
}
