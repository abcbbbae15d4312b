package trend_test

import (
	"fmt"

	"hybridseg/stream/trend"
)

// A reader of the entities topic gives the assembler each record, with its revision header.
func ExampleAssembler() {
	var assembler trend.Assembler
	for _, record := range []trend.Record{
		{Key: "madrid", Rank: 2, WindowEntities: 2},
		{Key: "madrid", Rank: 2, WindowEntities: 2}, // delivered twice
		{Key: "lisbon", Rank: 1, WindowEntities: 2},
	} {
		if window, whole := assembler.Add(record, 1); whole {
			for _, r := range window.Top {
				fmt.Println(r.Rank, r.Key)
			}
		}
	}
	// Output:
	// 1 lisbon
	// 2 madrid
}
