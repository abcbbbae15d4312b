// Feed prints each window's top ten. Run it as: go run ./examples/feed localhost:9092
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/segmentio/kafka-go"
)

func main() {
	reader := kafka.NewReader(kafka.ReaderConfig{Brokers: os.Args[1:], Topic: "entities-windows"})
	for {
		message, err := reader.ReadMessage(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		var window struct {
			End string `json:"window_end"`
			Top []struct{ Name, Type string }
		}
		if err := json.Unmarshal(message.Value, &window); err != nil {
			log.Fatal(err)
		}
		fmt.Println("Trending at", window.End)
		for i, entity := range window.Top[:min(10, len(window.Top))] {
			fmt.Printf("%2d. %q (%s)\n", i+1, entity.Name, entity.Type)
		}
	}
}
