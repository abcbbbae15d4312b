package codepoint_test

import (
	"slices"
	"testing"

	"hybridseg/internal/codepoint"
)

func TestOffsetsConvertBothWaysInAnyOrder(t *testing.T) {
	const text = "aé\xff東🎉z"
	offsets := codepoint.ByteOffsets(text)
	if want := []int{0, 1, 3, 4, 7, 11, 12}; !slices.Equal(offsets, want) {
		t.Fatalf("got %v, want %v", offsets, want)
	}
	counter := codepoint.In(text)
	for _, point := range []int{0, 2, 2, 5, 6, 1, 4} {
		if got := counter.Offset(offsets[point]); got != point {
			t.Errorf("byte %d is code point %d, want %d", offsets[point], got, point)
		}
	}
}
