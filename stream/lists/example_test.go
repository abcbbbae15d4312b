package lists_test

import (
	"fmt"
	"log"

	"hybridseg/stream/lists"
)

func ExampleReadNames() {
	names, err := lists.ReadNames("testdata/names.csv")
	if err != nil {
		log.Fatal(err)
	}
	for _, n := range names {
		fmt.Println(n.Name, n.Type, n.Aliases)
	}
	// Output:
	// São Paulo location [Sampa]
	// Acme, Inc. organization [Acme ACME Corp]
}
