// Feed prints each window's stories. Run it as: go run ./examples/feed localhost:9092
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
			End     string `json:"window_end"`
			Stories []struct {
				Title, Status string
				Authors       int
			}
		}
		if err := json.Unmarshal(message.Value, &window); err != nil {
			log.Fatal(err)
		}
		fmt.Println("Trending at", window.End)
		for i, story := range window.Stories {
			fmt.Printf("%2d. %q (%s, %d people)\n", i+1, story.Title, story.Status, story.Authors)
		}
	}
}
