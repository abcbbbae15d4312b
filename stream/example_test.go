package stream_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/access/embedded"
	"hybridseg/ner"
	"hybridseg/stream"
	"hybridseg/stream/broker"
	"hybridseg/stream/trend"
)

func Example() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	servers, err := embedded.Start(embedded.Options{})
	must(err)
	defer servers.Close()
	pipeline, err := ner.New(ner.Config{})
	must(err)

	config := stream.DefaultConfig()
	config.Kafka, config.Redis = servers.Kafka, servers.Redis
	config.Engine = &trend.Engine{Pipeline: pipeline, Windows: trend.Windows{Length: time.Minute, Slide: time.Minute}}
	consumer, err := stream.New(config)
	must(err)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	go func() { must(consumer.Run(ctx)) }()

	producer := broker.NewWriter(servers.Kafka, broker.InputTopic(config.InputTopic))
	defer producer.Close()
	must(producer.Write(ctx, []kafka.Message{
		{Topic: config.InputTopic, Value: []byte(`{"created_at": "2024-03-01T12:00:10Z", "text": "Just landed in Lisbon"}`)},
	}))
	must(consumer.Drain(ctx))

	windows, err := consumer.Recent(ctx)
	must(err)
	var window trend.Summary
	must(json.Unmarshal(windows[0], &window))
	fmt.Println(window.WindowEnd.Format(time.TimeOnly), window.Top[0].Name, window.Top[0].Type)
	// Output: 12:01:00 Lisbon location
}
