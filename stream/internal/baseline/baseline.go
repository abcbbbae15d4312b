// Package baseline remembers, in bounded space, what share of all talk each key usually has.
package baseline

import (
	"cmp"
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"strings"

	"hybridseg/internal/wire"
)

// Bounds on a baseline's size.
const (
	MaxKeys     = 20_000
	maxKeyBytes = 100
	minVoices   = 0.05
)

// A Baseline holds decayed sums of voices. The zero value knows nothing.
type Baseline struct {
	all  float64
	keys map[string]float64 // each one's part of all
}

// IsBlank reports whether it has learned nothing.
func (b *Baseline) IsBlank() bool { return b.all == 0 }

// Share returns the part of all voices that some keys have together.
func (b *Baseline) Share(key string, others ...string) float64 {
	voices := b.keys[clip(key)]
	for _, other := range others {
		voices += b.keys[clip(other)]
	}
	return min(1, voices/max(b.all, 1))
}

// Advance keeps a share of all that it has learned, and adds the voices of some new posts.
func (b *Baseline) Advance(kept, voices float64) {
	b.all = float64(b.all*kept) + voices
	for key, voices := range b.keys {
		if voices *= kept; voices < minVoices {
			delete(b.keys, key)
		} else {
			b.keys[key] = voices
		}
	}
}

// Add credits a key with some of the new posts' voices.
func (b *Baseline) Add(key string, voices float64) {
	if b.keys == nil {
		b.keys = map[string]float64{}
	}
	if voices > 0 {
		b.keys[strings.Clone(clip(key))] += voices // a key may be part of something larger
	}
}

func clip(key string) string { return key[:min(len(key), maxKeyBytes)] }

// Trim drops the keys with the least past, but not those with the most voices at present. Otherwise
// a newcomer to a full baseline would be dropped at every window, and so trend for ever.
func (b *Baseline) Trim(present iter.Seq2[string, float64]) {
	if len(b.keys) <= MaxKeys {
		return
	}
	var current, others []ranked
	for key, voices := range present {
		if key = clip(key); b.keys[key] > 0 {
			current = append(current, ranked{key, voices})
		}
	}
	current, _ = splitHighest(current, MaxKeys/4)
	protected := make(map[string]bool, len(current))
	for _, r := range current {
		protected[r.key] = true
	}
	for key, voices := range b.keys {
		if !protected[key] {
			others = append(others, ranked{key, voices})
		}
	}
	_, dropped := splitHighest(others, MaxKeys-len(protected))
	for _, r := range dropped {
		delete(b.keys, r.key)
	}
}

type ranked struct {
	key   string
	worth float64
}

// splitHighest parts the n entries of most worth from the rest. Ties go by key, so that every
// consumer keeps the same.
func splitHighest(entries []ranked, n int) (highest, rest []ranked) {
	if len(entries) <= n {
		return entries, nil
	}
	slices.SortFunc(entries, func(a, b ranked) int {
		if a.worth != b.worth {
			return cmp.Compare(b.worth, a.worth)
		}
		return strings.Compare(a.key, b.key)
	})
	return entries[:n], entries[n:]
}

// Append appends the form that Read reads. Equal baselines give equal bytes.
func (b *Baseline) Append(data []byte) []byte {
	data = binary.AppendUvarint(wire.AppendAmount(data, b.all), uint64(len(b.keys)))
	for _, key := range slices.Sorted(maps.Keys(b.keys)) {
		data = wire.AppendAmount(wire.AppendSized(data, key), b.keys[key])
	}
	return data
}

// Read replaces the baseline with a stored one.
func (b *Baseline) Read(r *wire.Reader) {
	b.all = r.Amount()
	count := r.Count()
	b.keys = make(map[string]float64, count)
	for range count {
		key := r.Text()
		b.keys[key] = r.Amount()
	}
}
