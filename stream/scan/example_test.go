package scan_test

import (
	"fmt"
	"log"
	"slices"
	"time"

	"hybridseg/ner"
	"hybridseg/stream/post"
	"hybridseg/stream/scan"
	"hybridseg/stream/trend"
)

func ExampleWindows() {
	pipeline, err := ner.New(ner.Config{})
	if err != nil {
		log.Fatal(err)
	}
	engine := &trend.Engine{Pipeline: pipeline, Windows: trend.Windows{Length: time.Minute, Slide: time.Minute}}
	start := time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)
	posts := []post.Post{
		{ID: "1", Time: start, Text: "we are in Lisbon"},
		{ID: "2", Time: start.Add(10 * time.Second), Text: "we are in Madrid"},
		{ID: "2", Time: start.Add(20 * time.Second), Retracts: post.OnePost},
		{ID: "3", Time: start.Add(30 * time.Second), Text: "she flew to Lisbon"},
	}
	reject := func(p post.Post, reason string) { log.Println(p.ID, reason) }
	for _, report := range scan.Windows(engine, trend.DefaultGrace, slices.Values(posts), reject) {
		for _, r := range report.Records {
			fmt.Println(r.WindowEnd.Format(time.Kitchen), r.Name, r.Posts)
		}
	}
	// Output:
	// 12:01PM Lisbon 2
}
