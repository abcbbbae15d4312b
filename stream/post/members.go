package post

import (
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/tidwall/gjson"
)

// jsonMembers yields the members of an object that is known to be valid. The library's own loop
// decodes every string and number, though few of a full status's are of use.
func jsonMembers(object string) iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		for at := nextMark(object, 1, &quotes); at < len(object); at = nextMark(object, at, &quotes) {
			var name, v value
			name, at = stringAt(object, at)
			v, at = valueAt(object, nextMark(object, at, &valueStarts))
			if !yield(name.unescaped().text, v) {
				return
			}
		}
	}
}

type byteSet [256]bool

var (
	quotes, stringMarks    = setOf(`"`), setOf(`"\`)
	valueStarts, valueEnds = setOf(`"{[-0123456789tfn`), setOf(",} \t\r\n")
	brackets               = setOf(`"{}[]`)
)

func setOf(members string) (set byteSet) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

func nextMark(json string, at int, marks *byteSet) int {
	for at < len(json) && !marks[json[at]] {
		at++
	}
	return at
}

// nextInString finds a quote or a backslash, eight bytes at a time.
func nextInString(json string, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(json); at += 8 {
		word := binary.LittleEndian.Uint64([]byte(json[at : at+8]))
		quote, backslash := word^ones*'"', word^ones*'\\'
		if zeros := ((quote-ones)&^quote | (backslash-ones)&^backslash) & highs; zeros != 0 {
			return at + bits.TrailingZeros64(zeros)/8
		}
	}
	return nextMark(json, at, &stringMarks)
}

func stringAt(json string, start int) (_ value, end int) {
	if end = nextInString(json, start+1); json[end] == '"' {
		return value{text: json[start+1 : end], kind: gjson.String}, end + 1
	}
	for json[end] != '"' {
		end = nextInString(json, end+2)
	}
	return value{text: json[start : end+1], kind: gjson.String, escaped: true}, end + 1
}

func valueAt(json string, start int) (_ value, end int) {
	kind := gjson.Number
	switch json[start] {
	case '"':
		return stringAt(json, start)
	case '{', '[':
		end = containerEnd(json, start)
		return value{text: json[start:end], kind: gjson.JSON}, end
	case 'n':
		return value{}, start + len("null")
	case 't':
		kind = gjson.True
	case 'f':
		kind = gjson.False
	}
	end = nextMark(json, start, &valueEnds)
	return value{text: json[start:end], kind: kind}, end
}

func containerEnd(json string, at int) int {
	for depth := 0; ; at = nextMark(json, at, &brackets) {
		switch json[at] {
		case '"':
			at = nextInString(json, at+1)
			for json[at] != '"' {
				at = nextInString(json, at+2)
			}
		case '{', '[':
			depth++
		default:
			depth--
		}
		if at++; depth == 0 {
			return at
		}
	}
}
