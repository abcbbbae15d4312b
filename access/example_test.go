package access_test

import (
	"context"
	"fmt"
	"log"

	"hybridseg/access"
	"hybridseg/access/embedded"
)

func Example() {
	servers, err := embedded.Start(embedded.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer servers.Close()

	cluster, _ := access.OpenKafka(access.KafkaConfig{Brokers: servers.Kafka.Brokers})
	defer cluster.Close()
	fmt.Println(cluster.Check(context.Background()))

	_, err = access.OpenKafka(access.KafkaConfig{Brokers: []string{"kafka://localhost"}})
	fmt.Println(err)
	// Output:
	// <nil>
	// --brokers takes host:port, with no scheme, user or password
}
