package ner_test

import (
	"fmt"
	"log"

	"hybridseg/ner"
)

func Example() {
	pipeline, err := ner.New(ner.Config{})
	if err != nil {
		log.Fatal(err)
	}
	var window []*ner.Analysis
	for _, text := range []string{"Great goal by Tamsin Orlovale in Lisbon", "I think Tamsin Orlovale is the best", "Orlovale scores again"} {
		window = append(window, pipeline.Analyze(text, "en"))
	}
	result := pipeline.Recognize(window)
	for i, post := range window {
		for _, m := range result.Mentions(i) {
			fmt.Printf("%d: %q is %s, a %s\n", i, post.Text()[m.Start:m.End], result.Entities[m.Entity].Name, m.Type)
		}
	}
	// Output:
	// 0: "Tamsin Orlovale" is Tamsin Orlovale, a person
	// 0: "Lisbon" is Lisbon, a location
	// 1: "Tamsin Orlovale" is Tamsin Orlovale, a person
	// 2: "Orlovale" is Tamsin Orlovale, a person
}

func ExampleConfig_names() {
	pipeline, err := ner.New(ner.Config{Names: []ner.Name{{Name: "blue whale", Type: "animal", Aliases: []string{"big blue"}}}})
	if err != nil {
		log.Fatal(err)
	}
	result := pipeline.Recognize([]*ner.Analysis{pipeline.Analyze("saw a #BlueWhale", ""), pipeline.Analyze("big blue again", "")})
	for _, entity := range result.Entities {
		fmt.Println(entity.Name, entity.Type, entity.Aliases)
	}
	// Output: blue whale animal [big blue]
}

func ExamplePipeline_RecognizeGroups() {
	pipeline, err := ner.New(ner.Config{})
	if err != nil {
		log.Fatal(err)
	}
	var minutes []*ner.Group
	for _, text := range []string{"We landed in Lisbon", "I met Anna Voskane today", "off to New Zealand"} {
		minutes = append(minutes, ner.NewGroup([]*ner.Analysis{pipeline.Analyze(text, "")}))
	}
	// The second minute is in both windows, and is segmented and judged once.
	for start := range 2 {
		entities := pipeline.RecognizeGroups(minutes[start : start+2]...).Entities
		fmt.Println(entities[0].Name, "and", entities[1].Name)
	}
	// Output:
	// Anna Voskane and Lisbon
	// Anna Voskane and New Zealand
}

func ExampleResult_Values() {
	pipeline, err := ner.New(ner.Config{})
	if err != nil {
		log.Fatal(err)
	}
	const text = "Nintendo will release it on march 27 for $250"
	for _, v := range pipeline.Recognize([]*ner.Analysis{pipeline.Analyze(text, "")}).Values(0) {
		fmt.Println(v.Type, text[v.Start:v.End])
	}
	// Output:
	// date march 27
	// money $250
}

func ExamplePipeline_Parse() {
	pipeline, err := ner.New(ner.Config{})
	if err != nil {
		log.Fatal(err)
	}
	parser, err := ner.ShippedParser()
	if err != nil {
		log.Fatal(err)
	}
	const text = "the old ferry has left"
	first := pipeline.Parse(parser, text, "en").Chunks[0]
	fmt.Println(first.Tag, text[first.Start:first.End])
	// Output: NP the old ferry
}
