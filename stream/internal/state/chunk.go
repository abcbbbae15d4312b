package state

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
	"time"

	"hybridseg/internal/wire"
	"hybridseg/store"
	"hybridseg/stream/trend"
)

// A Label says which posts a chunk holds. It is part of the chunk's name, so that a consumer loads only those that it needs.
type Label struct {
	trend.Cohort
	Joins int64 // the first window that they are in, which is later than the cohort's if that had closed
	Slot  int   // or AnySlot
}

// AnySlot labels a chunk of too few posts to be worth parting.
const AnySlot = -1

// PostChunks returns new chunks of some posts that have one label but for their slots. They were
// analysed under a version of the settings.
func PostChunks(label Label, posts []trend.Post, windows trend.Windows, version string) ([]store.Chunk, error) {
	const usualBytes, leastPerSlot = 570, 16
	bySlot, slots := map[int][]byte{}, 1
	if len(posts) >= leastPerSlot*trend.Slots {
		slots = trend.Slots
	}
	var analysis []byte
	for i := range posts {
		p, slot := &posts[i], AnySlot
		if slots > 1 {
			slot = p.Slot()
		}
		data := bySlot[slot]
		if data == nil {
			data = make([]byte, 0, usualBytes*len(posts)/slots)
		}
		data = wire.AppendFlags(binary.AppendUvarint(data, uint64(p.Time.Sub(windows.Start(label.Pane)))), p.Repost, p.Sensitive)
		for _, text := range [...]string{p.ID, p.LocalID, p.Author, p.Lang, p.Analysis.Text()} {
			data = wire.AppendSized(data, text)
		}
		var err error
		if analysis, err = p.Analysis.AppendBinary(analysis[:0]); err != nil {
			return nil, err
		}
		bySlot[slot] = wire.AppendSized(data, analysis)
	}
	var chunks []store.Chunk
	for slot, data := range bySlot {
		name := fmt.Sprintf("%s.%d.%t.%d.%d.%s", version, label.Pane-label.From, label.Late, label.Pane-label.Joins, slot, store.NewID())
		chunks = append(chunks, store.Chunk{ChunkID: store.ChunkID{Pane: label.Pane, Name: name}, Data: data})
	}
	return chunks, nil
}

// LabelOf reads the name of a chunk of posts. That of format 1 has no label.
func LabelOf(id store.ChunkID) (label Label, labelled bool) {
	fields := strings.Split(id.Name, ".")
	if len(fields) != 6 {
		return Label{}, false
	}
	number := func(field int) int64 {
		n, _ := strconv.ParseInt(fields[field], 10, 64)
		return n
	}
	return Label{trend.Cohort{From: id.Pane - number(1), Pane: id.Pane, Late: fields[2] == "true"}, id.Pane - number(3), int(number(4))}, true
}

// EachPost calls use with each post of a chunk, less its analysis. The bytes are the chunk's own.
func EachPost(chunk store.Chunk, windows trend.Windows, use func(p trend.Post, text, analysis []byte)) error {
	label, labelled := LabelOf(chunk.ChunkID)
	start, r := windows.Start(chunk.Pane), wire.NewReader(chunk.Data)
	for r.More() {
		var text, analysis []byte
		p := trend.Post{Time: start.Add(time.Duration(r.Uvarint())), Joins: label.Joins}
		if labelled {
			r.Flags(&p.Repost, &p.Sensitive)
			p.ID, p.LocalID, p.Author, p.Lang = r.Text(), r.Text(), r.Text(), r.Text()
			text, analysis = r.Sized(), r.Sized()
		} else {
			text = readRestOfFormat1(r, chunk.Pane, &p)
		}
		use(p, text, analysis)
	}
	if r.Cut() {
		return fmt.Errorf("%w: a chunk of pane %d is cut short", store.ErrUnreadable, chunk.Pane)
	}
	return nil
}

// ReadPosts analyses the posts again if the chunk is of another version. It keeps nothing of the chunk's memory.
func ReadPosts(chunk store.Chunk, engine *trend.Engine, version string) ([]trend.Post, error) {
	var posts []trend.Post
	var texts, stored [][]byte
	err := EachPost(chunk, engine.Windows, func(p trend.Post, text, analysis []byte) {
		posts, texts, stored = append(posts, p), append(texts, text), append(stored, analysis)
	})
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(chunk.Name, version+".") {
		for i := range posts {
			posts[i].Analysis = engine.Pipeline.Analyze(string(texts[i]), posts[i].Lang)
		}
		return posts, nil
	}
	analyses, err := engine.Pipeline.RestoreAll(stored)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrUnreadable, err)
	}
	for i := range posts {
		posts[i].Analysis = &analyses[i]
	}
	return posts, nil
}
