// Package framing holds what both the reader of one record and the cutter of a file into records
// must know about where a record starts and ends.
package framing

import "strings"

// ByteOrderMark may start a record, as well as a file.
const ByteOrderMark = "\uFEFF"

// SchemaPrefix returns the length of the schema-registry prefix that starts with this byte, or 0.
func SchemaPrefix(magic byte) int {
	switch magic {
	case 0:
		return 1 + 4 // a numeric id
	case 1:
		return 1 + 16 // a GUID
	}
	return 0
}

// IsServerSent reports whether text is a server-sent event, a line of one, or Mastodon's heartbeat.
func IsServerSent(text string) bool {
	return strings.HasPrefix(text, "event:") || strings.HasPrefix(text, "data:") || text == ":thump" || text == ":)"
}

// A Nesting follows the brackets of JSON, a byte at a time.
type Nesting struct {
	Depth           int
	Quoted, Escaped bool
}

// Step takes the next byte.
func (n *Nesting) Step(c byte) {
	switch {
	case n.Escaped:
		n.Escaped = false
	case c == '"':
		n.Quoted = !n.Quoted
	case n.Quoted:
		n.Escaped = c == '\\'
	case c == '{' || c == '[':
		n.Depth++
	case c == '}' || c == ']':
		n.Depth--
	}
}
