package story_test

import (
	"fmt"
	"time"

	"hybridseg/stream/story"
)

func ExampleMemory_Tell() {
	start := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	window := story.Window{
		Start: start, End: start.Add(5 * time.Minute),
		Posts: []story.Post{{Weight: 1, Offset: 250}, {Weight: 1, Offset: 270}, {Weight: 1, Offset: 290}},
		Terms: []story.Term{
			{Member: story.Member{Kind: story.Phrase, Key: "red card", Name: "red card"}, Voices: 20, Score: 8, Posts: []int32{1, 2}},
			{Member: story.Member{Kind: story.Entity, Key: "okonde", Name: "Okonde"}, Voices: 30, Score: 12, Posts: []int32{0, 1, 2}},
		},
		Crowd: func(posts []int32) story.Crowd { return story.Crowd{Authors: len(posts)} },
	}
	var memory story.Memory
	telling := memory.Tell(window)
	memory.Learn(telling)
	for _, s := range telling.Stories {
		fmt.Println(s.Title, "is", s.Status, "since", s.StartedAt.Format(time.TimeOnly))
	}
	// Output: Okonde, red card is new since 12:04:10
}
