// Package sections lays out the body of a file as named sections. Each is a name and a content,
// both after their length as a uvarint.
package sections

import "encoding/binary"

// Append adds a section to a body.
func Append(body []byte, name string, content []byte) []byte {
	body = append(binary.AppendUvarint(body, uint64(len(name))), name...)
	return append(binary.AppendUvarint(body, uint64(len(content))), content...)
}

// Split returns the contents of a body by name, in place, and reports whether it is whole.
func Split(body []byte) (map[string][]byte, bool) {
	contents := map[string][]byte{}
	for len(body) > 0 {
		name, rest, _ := cut(body)
		content, rest, ok := cut(rest)
		if !ok {
			return nil, false
		}
		contents[string(name)], body = content, rest
	}
	return contents, true
}

func cut(data []byte) (field, rest []byte, ok bool) {
	size, used := binary.Uvarint(data)
	if used <= 0 || size > uint64(len(data)-used) {
		return nil, nil, false
	}
	return data[used:][:size], data[used:][size:], true
}
