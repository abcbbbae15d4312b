package state

import (
	"encoding/json"
	"strings"
	"time"

	"hybridseg/store"
	"hybridseg/stream/post"
)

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

// HoldsRetractions tells such a chunk from others.
func HoldsRetractions(id store.ChunkID) bool { return strings.HasPrefix(id.Name, retractionPrefix) }
