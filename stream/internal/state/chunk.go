package state

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"hybridseg/internal/wire"
	"hybridseg/ner"
	"hybridseg/store"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// An Entry is a post as it is kept in a pane.
type Entry struct {
	trend.Post
	From int64 // the first window that it joins
}

// PostChunk returns a new chunk of a pane's posts.
func PostChunk(pane int64, entries []Entry, windows trend.Windows) (store.Chunk, error) {
	const usualBytes = 450
	data := make([]byte, 0, usualBytes*len(entries))
	var analysis []byte
	for _, e := range entries {
		flags := uint64(pane-e.From) * 2
		if e.Repost {
			flags++
		}
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(e.Time.Sub(windows.Start(pane)))), flags)
		for _, label := range [...]string{e.ID, e.LocalID, e.Author, e.Lang} {
			data = wire.AppendSized(data, label)
		}
		var err error
		if analysis, err = e.Analysis.AppendBinary(analysis[:0]); err != nil {
			return store.Chunk{}, err
		}
		data = wire.AppendSized(data, analysis)
	}
	return store.Chunk{ChunkID: store.ChunkID{Pane: pane, Name: store.NewID()}, Data: data}, nil
}

// ReadPosts keeps nothing of the chunk's memory.
func ReadPosts(chunk store.Chunk, windows trend.Windows, pipeline *ner.Pipeline) ([]Entry, error) {
	var entries []Entry
	var stored [][]byte
	start, r := windows.Start(chunk.Pane), wire.NewReader(chunk.Data)
	for r.More() {
		offset, flags := r.Uvarint(), r.Uvarint()
		entries = append(entries, Entry{From: chunk.Pane - int64(flags/2), Post: trend.Post{
			Time: start.Add(time.Duration(offset)), Repost: flags%2 == 1,
			ID: string(r.Sized()), LocalID: string(r.Sized()), Author: string(r.Sized()), Lang: string(r.Sized()),
		}})
		stored = append(stored, r.Sized())
	}
	if r.Cut() {
		return nil, fmt.Errorf("%w: a chunk of pane %d is cut short", store.ErrUnreadable, chunk.Pane)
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

// A Retraction is the stored form of a delete: of the post with either id or, if it has an Author,
// of that account's posts up to its Time.
type Retraction struct {
	ID      string    `json:"id,omitempty"`
	LocalID string    `json:"local_id,omitempty"`
	Author  string    `json:"author_id,omitempty"`
	Time    time.Time `json:"time,omitzero"`
	At      time.Time `json:"at,omitzero"` // it reaches the windows that the stream had not passed by then
}

// NewRetraction keeps what is needed of a decoded one.
func NewRetraction(p post.Post, at time.Time) Retraction {
	if p.Retracts == post.Account {
		return Retraction{Author: p.Author, Time: p.Time, At: at}
	}
	return Retraction{ID: p.ID, LocalID: p.LocalID, At: at}
}

// AddTo puts the retraction in a set.
func (r Retraction) AddTo(set *post.Retractions) {
	p := post.Post{ID: r.ID, LocalID: r.LocalID, Author: r.Author, Time: r.Time, Retracts: post.OnePost}
	if r.Author != "" {
		p.Retracts = post.Account
	}
	set.Add(p)
}

const retractionPrefix = "-" // which no name from store.NewID has

// RetractionChunk returns a new chunk of the retractions whose last window is that of a pane.
func RetractionChunk(pane int64, retractions []Retraction) (store.Chunk, error) {
	data, err := json.Marshal(retractions)
	return store.Chunk{ChunkID: store.ChunkID{Pane: pane, Name: retractionPrefix + store.NewID()}, Data: data}, err
}

// HoldsRetractions tells the two kinds of chunk apart.
func HoldsRetractions(id store.ChunkID) bool { return strings.HasPrefix(id.Name, retractionPrefix) }
