package token_test

import (
	"fmt"

	"hybridseg/segment/token"
)

func ExampleAppend() {
	const text = "Zoë's at St. Pancras #GoodMorning"
	for _, t := range token.Append(nil, text) {
		fmt.Println(t.In(text), token.Key(t.In(text), t.Kind), t.Kind.InPhrase())
	}
	// Output:
	// Zoë zoe true
	// 's 's true
	// at at true
	// St st true
	// Pancras pancras true
	// #GoodMorning goodmorning false
}
