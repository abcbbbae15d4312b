// Package codepoint converts between offsets in bytes, which the code uses, and offsets in code
// points, which records and corpora use. An invalid byte counts as one code point.
package codepoint

import "unicode/utf8"

// A Counter converts the byte offsets of one text. It takes linear time in all if they rise.
type Counter struct {
	text          string
	bytes, points int // the last offset, in both units
}

// In returns a counter for a text.
func In(text string) *Counter { return &Counter{text: text} }

// Offset returns how many code points come before a byte offset.
func (c *Counter) Offset(bytes int) int {
	if bytes < c.bytes {
		c.bytes, c.points = 0, 0
	}
	c.bytes, c.points = bytes, c.points+utf8.RuneCountInString(c.text[c.bytes:bytes])
	return c.points
}

// ByteOffsets returns where each code point starts, and then the text's length.
func ByteOffsets(text string) []int {
	offsets := make([]int, 0, len(text)+1)
	for at := range text {
		offsets = append(offsets, at)
	}
	return append(offsets, len(text))
}
