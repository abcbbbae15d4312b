package state

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"hybridseg/internal/wire"
	"hybridseg/store"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// An Entry is a post as it is kept in a pane.
type Entry struct {
	trend.Post
	From int64 // the first window that it joins
}

// PostChunk returns a new chunk of a pane's posts, which were analysed under a version of the settings.
func PostChunk(pane int64, entries []Entry, windows trend.Windows, version string) (store.Chunk, error) {
	const usualBytes = 570
	data := make([]byte, 0, usualBytes*len(entries))
	var analysis []byte
	for _, e := range entries {
		flags := uint64(pane-e.From) * 2
		if e.Repost {
			flags++
		}
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(e.Time.Sub(windows.Start(pane)))), flags)
		for _, label := range [...]string{e.ID, e.LocalID, e.Author, e.Lang, e.Analysis.Text()} {
			data = wire.AppendSized(data, label)
		}
		var err error
		if analysis, err = e.Analysis.AppendBinary(analysis[:0]); err != nil {
			return store.Chunk{}, err
		}
		data = wire.AppendSized(data, analysis)
	}
	return store.Chunk{ChunkID: store.ChunkID{Pane: pane, Name: version + "." + store.NewID()}, Data: data}, nil
}

// ReadPosts analyses the posts again if the chunk is of another version. It keeps nothing of the chunk's memory.
func ReadPosts(chunk store.Chunk, engine *trend.Engine, version string) ([]Entry, error) {
	var entries []Entry
	var texts, stored [][]byte
	written, _, ofFormat2 := strings.Cut(chunk.Name, ".")
	start, r := engine.Windows.Start(chunk.Pane), wire.NewReader(chunk.Data)
	for r.More() {
		offset, flags := r.Uvarint(), r.Uvarint()
		e := Entry{From: chunk.Pane - int64(flags/2), Post: trend.Post{Time: start.Add(time.Duration(offset)), Repost: flags%2 == 1}}
		if ofFormat2 {
			e.ID, e.LocalID, e.Author, e.Lang = string(r.Sized()), string(r.Sized()), string(r.Sized()), string(r.Sized())
			texts, stored = append(texts, r.Sized()), append(stored, r.Sized())
		} else {
			texts = append(texts, readRestOfFormat1(r, &e.Post))
		}
		entries = append(entries, e)
	}
	if r.Cut() {
		return nil, fmt.Errorf("%w: a chunk of pane %d is cut short", store.ErrUnreadable, chunk.Pane)
	}
	if written != version {
		for i, e := range entries {
			entries[i].Post = e.With(engine.Pipeline.Analyze(string(texts[i]), e.Lang))
		}
		return entries, nil
	}
	analyses, err := engine.Pipeline.RestoreAll(stored)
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
