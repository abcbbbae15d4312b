package state

import (
	"encoding/binary"

	"hybridseg/internal/wire"
	"hybridseg/stream/trend"
)

// readRestOfFormat1 reads what follows an entry's flags in a chunk of format 1: no local id, and a
// text only inside the analysis, which follows its length as a uint32.
func readRestOfFormat1(r *wire.Reader, p *trend.Post) (text []byte) {
	const beforeText = 13 // a checksum, a hash and some flags
	p.ID, p.Author, p.Lang = string(r.Sized()), string(r.Sized()), string(r.Sized())
	size := r.Bytes(4)
	if size == nil {
		return nil
	}
	analysis := wire.NewReader(r.Bytes(uint64(binary.LittleEndian.Uint32(size))))
	analysis.Bytes(beforeText)
	return analysis.Sized()
}
