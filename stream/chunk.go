package stream

import (
	"encoding/binary"
	"fmt"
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

// readChunk keeps nothing of the chunk's memory.
func readChunk(chunk store.Chunk, windows trend.Windows, pipeline *ner.Pipeline) ([]entry, error) {
	count, r := 0, chunkReader{rest: chunk.Data}
	for ; len(r.rest) > 0 && !r.cut; count++ {
		r.entry()
	}
	if r.cut {
		return nil, fmt.Errorf("%w: a chunk of pane %d is cut short", store.ErrUnreadable, chunk.Pane)
	}
	entries, stored := make([]entry, count), make([][]byte, count)
	start := windows.Start(chunk.Pane)
	var labels slab.Strings
	r.rest = chunk.Data
	for i := range entries {
		e, raw := &entries[i], r.entry()
		e.Time, e.from, e.Repost = start.Add(time.Duration(raw.offset)), chunk.Pane-int64(raw.flags/2), raw.flags%2 == 1
		e.ID, e.Author, e.Lang, stored[i] = labels.Clone(raw.id), labels.Clone(raw.author), labels.Clone(raw.lang), raw.analysis
	}
	analyses, err := pipeline.RestoreAll(stored)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrUnreadable, err)
	}
	for i := range entries {
		entries[i].Post = entries[i].With(&analyses[i])
	}
	return entries, nil
}

type rawEntry struct {
	offset, flags              uint64
	id, author, lang, analysis []byte
}

func (r *chunkReader) entry() rawEntry {
	return rawEntry{r.uvarint(), r.uvarint(), r.label(), r.label(), r.label(), r.bytes(r.uint32())}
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
