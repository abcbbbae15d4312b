package wikimedia_test

import (
	"context"
	"fmt"
	"log"

	"hybridseg/ner/link"
	"hybridseg/ner/link/wikimedia"
)

func ExampleBuild() {
	dumps := []string{"testdata/page.sql", "testdata/redirect.sql", "testdata/page_props.sql"}
	file, _, err := wikimedia.Build(context.Background(), dumps, wikimedia.Options{})
	if err != nil {
		log.Fatal(err)
	}
	base, err := link.Open(file)
	if err != nil {
		log.Fatal(err)
	}
	thing := base.Thing(base.AppendSenses(nil, link.Hash("the gulls"), "")[0].Thing)
	fmt.Println(thing.Title, thing.Kind, thing.Wikidata())
	// Output: Verrin Rovers F.C. team Q902
}
