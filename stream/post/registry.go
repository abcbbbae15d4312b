package post

import (
	"slices"
	"strings"

	"hybridseg/stream/internal/framing"

	"google.golang.org/protobuf/encoding/protowire"
)

// schemaHeader carries the schema's id where a schema registry's client does not put it in the value.
const schemaHeader = "__value_schema_id"

// addFramed adds JSON that may have a schema registry's framing, and names what else it finds there.
func (b *batch) addFramed(value string, headerKeys []string) {
	if value == "" {
		return
	}
	framed := slices.Contains(headerKeys, schemaHeader)
	if n := framing.SchemaPrefix(value[0]); !framed && n > 0 && len(value) > n {
		framed, value = true, value[n:]
	}
	if !framed || strings.HasPrefix(strings.TrimSpace(value), "{") || strings.HasPrefix(value, "[") {
		b.addJSON(value)
		return
	}
	const advice = "only JSON is read, so set value.converter=org.apache.kafka.connect.json.JsonConverter on the connector"
	if isProtobuf([]byte(value)) {
		b.fail(reject(Protobuf, "the record is Protobuf (or Avro that resembles it): %s", advice))
	} else {
		b.fail(reject(Avro, "the record is Avro (or Protobuf that is damaged): %s", advice))
	}
}

// isProtobuf reports whether a payload is a list of message indexes and then well-formed fields.
// Only the registry could say for sure: neither encoding has a mark of its own.
func isProtobuf(payload []byte) bool {
	indexes, n := protowire.ConsumeVarint(payload)
	for range min(indexes/2, MaxDepth) { // the count is zigzag-encoded
		if n < 0 {
			return false
		}
		payload = payload[n:]
		_, n = protowire.ConsumeVarint(payload)
	}
	for n > 0 && n < len(payload) {
		payload = payload[n:]
		_, _, n = protowire.ConsumeField(payload)
	}
	return n > 0
}
