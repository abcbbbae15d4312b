package link_test

import (
	"fmt"
	"log"

	"hybridseg/ner/link"
)

func Example() {
	var builder link.Builder
	builder.Add(link.Thing{Title: "Port Verrin", Description: "town in Zentrovia"}, 10,
		[]link.Alias{{Name: "Port Verrin", Weight: 9}, {Name: "Verrin", Weight: 4}})
	builder.Add(link.Thing{Title: "Verrin F.C.", QID: 42}, 5,
		[]link.Alias{{Name: "Verrin F.C.", Weight: 4}, {Name: "Verrin", Weight: 1}})
	file, err := builder.Bytes()
	if err != nil {
		log.Fatal(err)
	}

	base, err := link.Open(file)
	if err != nil {
		log.Fatal(err)
	}
	for _, sense := range base.AppendSenses(nil, link.Hash("VERRIN"), "") {
		thing := base.Thing(sense.Thing)
		fmt.Printf("%.1f %s (%s)\n", sense.Prior, thing.Title, thing.Kind)
	}
	// Output:
	// 0.8 Port Verrin (place)
	// 0.2 Verrin F.C. (team)
}
