// Package baseline remembers, in bounded space, what share of all talk each key usually has.
package baseline

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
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
	all     float64
	entries []ranked       // each key's part of all
	places  map[string]int // in entries
}

func (b *Baseline) voicesOf(key string) float64 {
	if at, known := b.places[clip(key)]; known {
		return b.entries[at].worth
	}
	return 0
}

// IsBlank reports whether it has learned nothing.
func (b *Baseline) IsBlank() bool { return b.all == 0 }

// Share returns the part of all voices that some keys have together.
func (b *Baseline) Share(key string, others ...string) float64 {
	voices := b.voicesOf(key)
	for _, other := range others {
		voices += b.voicesOf(other)
	}
	return min(1, voices/max(b.all, 1))
}

// Advance keeps a share of all that it has learned, and adds the voices of some new posts.
func (b *Baseline) Advance(kept, voices float64) {
	b.all = float64(b.all*kept) + voices
	for at := len(b.entries) - 1; at >= 0; at-- {
		if b.entries[at].worth *= kept; b.entries[at].worth < minVoices {
			b.drop(at)
		}
	}
}

func (b *Baseline) drop(at int) {
	gone, last := b.entries[at].key, len(b.entries)-1
	b.places[b.entries[last].key] = at
	b.entries[at] = b.entries[last]
	b.entries = slices.Delete(b.entries, last, last+1)
	delete(b.places, gone)
}

// Add credits a key with some of the new posts' voices.
func (b *Baseline) Add(key string, voices float64) {
	if voices <= 0 {
		return
	}
	if at, known := b.places[clip(key)]; known {
		b.entries[at].worth += voices
		return
	}
	if b.places == nil {
		b.places = map[string]int{}
	}
	key = strings.Clone(clip(key)) // it may be part of something larger
	b.places[key] = len(b.entries)
	b.entries = append(b.entries, ranked{key, voices})
}

func clip(key string) string { return key[:min(len(key), maxKeyBytes)] }

// Trim drops the keys with the least past, but not those with the most voices at present. Otherwise
// a newcomer to a full baseline would be dropped at every window, and so trend for ever.
func (b *Baseline) Trim(present iter.Seq2[string, float64]) {
	if len(b.entries) <= MaxKeys {
		return
	}
	var current []ranked
	for key, voices := range present {
		if b.voicesOf(key) > 0 {
			current = append(current, ranked{clip(key), voices})
		}
	}
	all := slices.Clone(b.entries)
	current, _ = splitHighest(current, MaxKeys/4)
	for _, r := range current {
		all[b.places[r.key]].worth = math.Inf(1)
	}
	_, dropped := splitHighest(all, MaxKeys)
	for _, r := range dropped {
		b.drop(b.places[r.key])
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
	data = binary.AppendUvarint(wire.AppendAmount(data, b.all), uint64(len(b.entries)))
	for _, e := range slices.SortedFunc(slices.Values(b.entries), func(a, b ranked) int { return strings.Compare(a.key, b.key) }) {
		data = wire.AppendAmount(wire.AppendSized(data, e.key), e.worth)
	}
	return data
}

// Read replaces the baseline with a stored one.
func (b *Baseline) Read(r *wire.Reader) {
	*b = Baseline{all: r.Amount()}
	for range r.Count() {
		b.Add(r.Text(), r.Amount())
	}
}
