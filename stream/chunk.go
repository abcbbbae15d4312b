package stream

import (
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"hybridseg/internal/slab"
	"hybridseg/ner"
	"hybridseg/store"
	"hybridseg/stream/trend"
)

// An entry is a post as it is kept in a pane.
//
// A chunk is a run of entries, each of them:
//
//	uvarint  nanoseconds since the pane's start
//	uvarint  (pane - from) * 2, plus 1 for a repost
//	3 times  a uvarint length and that many bytes: the id, the author, the language
//	uint32   the length of the analysis, little-endian, and then the analysis
type entry struct {
	trend.Post
	from int64 // the first window that it joins
}

func writeChunk(entries []entry, windows trend.Windows) (chunk []byte, err error) {
	const usualBytes = 450
	chunk = make([]byte, 0, usualBytes*len(entries))
	for i := 0; i < len(entries) && err == nil; i++ {
		chunk, err = appendEntry(chunk, entries[i], windows)
	}
	return chunk, err
}

func appendEntry(chunk []byte, e entry, windows trend.Windows) ([]byte, error) {
	pane := windows.Last(e.Time)
	flags := uint64(pane-e.from) * 2
	if e.Repost {
		flags++
	}
	chunk = binary.AppendUvarint(chunk, uint64(e.Time.Sub(windows.Start(pane))))
	chunk = binary.AppendUvarint(chunk, flags)
	for _, label := range [...]string{e.ID, e.Author, e.Lang} {
		chunk = append(binary.AppendUvarint(chunk, uint64(len(label))), label...)
	}
	length := len(chunk)
	chunk, err := e.Analysis.AppendBinary(append(chunk, 0, 0, 0, 0))
	if err != nil {
		return nil, err
	}
	binary.LittleEndian.PutUint32(chunk[length:], uint32(len(chunk)-length-4))
	return chunk, nil
}

func readChunk(chunk store.Chunk, windows trend.Windows, pipeline *ner.Pipeline) ([]entry, error) {
	const leastBytes = 300 // of most entries
	entries := make([]entry, 0, len(chunk.Data)/leastBytes+1)
	start := windows.Start(chunk.Pane)
	var labels slab.Strings
	for r := (chunkReader{rest: chunk.Data}); len(r.rest) > 0; {
		var e entry
		e.Time = start.Add(time.Duration(r.uvarint()))
		flags := r.uvarint()
		e.from, e.Repost = chunk.Pane-int64(flags/2), flags%2 == 1
		e.ID, e.Author, e.Lang = labels.Clone(r.label()), labels.Clone(r.label()), labels.Clone(r.label())
		analysis := r.bytes(r.uint32())
		if r.cut {
			return nil, fmt.Errorf("%w: a chunk of pane %d is cut short", store.ErrUnreadable, chunk.Pane)
		}
		restored, err := pipeline.Restore(analysis)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", store.ErrUnreadable, err)
		}
		e.Post = e.With(restored)
		entries = append(entries, e)
	}
	return slices.Clone(entries), nil // it is kept for long, so without room to grow
}

type chunkReader struct {
	rest []byte
	cut  bool
}

func (r *chunkReader) bytes(n uint64) []byte {
	if n > uint64(len(r.rest)) {
		r.cut = true
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *chunkReader) uvarint() uint64 {
	value, size := binary.Uvarint(r.rest)
	r.cut = r.cut || size <= 0
	r.rest = r.rest[max(size, 0):]
	return value
}

func (r *chunkReader) uint32() uint64 {
	if b := r.bytes(4); b != nil {
		return uint64(binary.LittleEndian.Uint32(b))
	}
	return 0
}

func (r *chunkReader) label() []byte { return r.bytes(r.uvarint()) }
