package boundary_test

import (
	"fmt"

	"hybridseg/ner/lang/boundary"
)

func ExampleTrain() {
	model := boundary.Train([][]string{
		{"東京", "に", "行く"}, {"大阪", "で", "食べる"}, {"京都", "に", "住む"}, {"パリ", "で", "歌う"},
	})
	fmt.Println(model.Cut(nil, "大阪に行く"), model.Cut(nil, "Osaka"))
	// Output: [6 9] []
}
