package broker_test

import (
	"context"
	"fmt"
	"log"

	"github.com/segmentio/kafka-go"

	"hybridseg/access/embedded"
	"hybridseg/stream/broker"
)

func Example() {
	servers, err := embedded.Start(embedded.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer servers.Close()
	ctx := context.Background()

	writer := broker.NewWriter(servers.Kafka, broker.Topic{Name: "greetings", Partitions: 1})
	var place broker.Place
	for _, text := range []string{"hello", "again"} {
		if err := writer.Write(ctx, []kafka.Message{{Topic: "greetings", Value: []byte(text)}}); err != nil {
			fmt.Println(err)
		}
		fetched, err := broker.Fetch(ctx, servers.Kafka, "greetings", 0, place)
		if err != nil {
			fmt.Println(err)
		}
		for _, record := range fetched.Records {
			fmt.Printf("%d: %s\n", record.Offset, record.Value)
		}
		place = fetched.Next
	}
	// Output:
	// 0: hello
	// 1: again
}
