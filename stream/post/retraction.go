package post

import (
	"iter"
	"maps"
	"slices"
	"time"
)

// A Scope says what a retraction takes back.
type Scope uint8

// The scopes of a retraction.
const (
	Nothing Scope = iota // not a retraction, but a post
	OnePost              // the post whose ID or LocalID equals the retraction's ID or LocalID
	Account              // every post of the retraction's Author, up to its Time
)

// Retractions is a set of retractions. The zero value is empty.
type Retractions struct {
	ids      map[string]bool
	accounts map[string]time.Time // the time of each one's latest retraction
}

// Add puts a retraction in the set. That of an account needs its Time.
func (r *Retractions) Add(retraction Post) {
	if r.ids == nil {
		r.ids, r.accounts = map[string]bool{}, map[string]time.Time{}
	}
	switch author := retraction.Author; retraction.Retracts {
	case OnePost:
		r.ids[retraction.ID], r.ids[retraction.LocalID] = true, true
		delete(r.ids, "")
	case Account:
		if author != "" && !retraction.Time.Before(r.accounts[author]) {
			r.accounts[author] = retraction.Time
		}
	case Nothing:
	}
}

// Labels yields every id and author that the set names.
func (r *Retractions) Labels() iter.Seq[string] {
	return slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(r.ids)), maps.Keys(r.accounts)))
}

// Covers reports whether the set takes back the post with these ids, author and time.
func (r *Retractions) Covers(id, localID, author string, at time.Time) bool {
	until, gone := r.accounts[author]
	return gone && !at.After(until) || r.ids[id] || r.ids[localID]
}
