package state

import (
	"encoding/binary"

	"hybridseg/internal/wire"
	"hybridseg/stream/trend"
)

// readRestOfFormat1 reads what follows a post's time in a chunk of format 1: no local id, and a
// text only inside the analysis, which follows its length as a uint32.
func readRestOfFormat1(r *wire.Reader, pane int64, p *trend.Post) (text []byte) {
	const beforeText = 13 // a checksum, a hash and some flags
	flags := r.Uvarint()
	p.Joins, p.Repost = pane-int64(flags/2), flags%2 == 1
	p.ID, p.Author, p.Lang = r.Text(), r.Text(), r.Text()
	size := r.Bytes(4)
	if size == nil {
		return nil
	}
	analysis := wire.NewReader(r.Bytes(uint64(binary.LittleEndian.Uint32(size))))
	analysis.Bytes(beforeText)
	return analysis.Sized()
}
