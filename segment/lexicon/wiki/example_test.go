package wiki_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/lexicon/wiki"
)

func ExampleBuild() {
	const dump = `<mediawiki><page><title>Orlovale</title><ns>0</ns>
		<revision><text>A town on the [[Brindle River]].</text></revision></page></mediawiki>`
	var file bytes.Buffer
	summary, err := wiki.Build(context.Background(), &file, strings.NewReader(dump), wiki.Options{CountsMemory: 16 << 20})
	if err != nil {
		panic(err)
	}
	lex, err := lexicon.Open(file.Bytes())
	if err != nil {
		panic(err)
	}
	fmt.Println(summary.Words, "words; linked:", lex.Find([]string{"brindle", "river"}).Q() > 0)
	// Output: 6 words; linked: true
}
