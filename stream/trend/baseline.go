package trend

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"hybridseg/internal/strictmath"
	"hybridseg/ner"
)

// Spans of time, in lengths of a window.
const (
	warmUp   = 2
	halfLife = 6
	// A baseline that has heard nothing for this long describes other times, and starts afresh.
	staleAfter = 8 * halfLife
	// tieLife is how long a short name is taken to mean the full name it last stood for.
	tieLife = 2 * halfLife
)

// Bounds on a baseline's size.
const (
	maxNames    = 20_000
	maxTies     = 5_000
	maxKeyBytes = 100
	minVoices   = 0.05
)

// A Baseline remembers how much each name is usually talked about. The zero value knows nothing.
//
// From each window it learns only the first pane, which is in no later window. A burst is
// therefore never compared with itself, and no queue of overlapping windows has to be kept.
// Voices are filed under the spelling that people used, and summed over an entity's names when
// it is scored, so they follow it however later windows merge or split those names.
type Baseline struct {
	since, through int64              // the panes learned, in Unix milliseconds
	voices         float64            // of all posts, decayed
	names          map[string]float64 // each name's part of voices
	ties           map[string]tie     // by alias
}

// A tie records which entity an alias last stood for.
type tie struct {
	key, entityType string
	seen            int64
}

// Advance learns from a final window, after it has been reported. Windows come in order;
// empty ones may be left out, and one that is not newer than the last is ignored.
func (b *Baseline) Advance(c *Count) {
	now := c.paneEnd.UnixMilli()
	if c.Posts == 0 || !b.isBlank() && now <= b.through {
		return
	}
	if b.before(c).isBlank() {
		*b = Baseline{through: now, names: map[string]float64{}, ties: map[string]tie{}}
	}
	if b.voices == 0 {
		b.since = c.Start.UnixMilli()
	}
	b.decay(strictmath.Exp2(-c.lengthsSince(b.through, c.paneEnd) / halfLife))
	b.through = now
	b.voices += c.whole.voicesIn(c.whole.paneWeight)
	for i := range c.entities {
		b.learn(&c.entities[i])
	}
	b.trimNames(c)
	b.trimTies(c)
}

func (b *Baseline) isBlank() bool { return b.voices == 0 && len(b.ties) == 0 }

// lengthsSince measures from a stored time to t in lengths of the window.
func (c *Count) lengthsSince(unixMilli int64, t time.Time) float64 {
	return float64(t.UnixMilli()-unixMilli) / float64(c.End.Sub(c.Start).Milliseconds())
}

// before returns the baseline that applies to a window.
func (b *Baseline) before(c *Count) *Baseline {
	if c.lengthsSince(b.through, c.Start) > staleAfter {
		return &Baseline{}
	}
	return b
}

func (b *Baseline) warming(c *Count) bool {
	return b.voices == 0 || c.lengthsSince(b.since, c.Start) < warmUp
}

// recall returns an entity's usual share of a window's voices, and its aliases. These gain the
// full name that it went by lately, if this window has only the short one.
func (b *Baseline) recall(e *ner.Entity, c *Count) (share float64, aliases []string) {
	aliases = append([]string{}, e.Aliases...)
	voices := b.names[clip(e.Key)]
	for _, alias := range aliases {
		voices += b.names[clip(alias)]
	}
	if t, ok := b.ties[e.Key]; ok && t.fits(e) && c.lengthsSince(t.seen, c.Start) <= tieLife {
		if at, has := slices.BinarySearch(aliases, t.key); !has {
			voices += b.names[t.key]
			if !c.has(t.key) {
				aliases = slices.Insert(aliases, at, t.key)
			}
		}
	}
	return min(1, voices/max(b.voices, 1)), aliases
}

// fits keeps Paris the city from following Paris Hilton.
func (t tie) fits(e *ner.Entity) bool {
	return t.entityType == e.Type || t.entityType == ner.Other || e.Type == ner.Other
}

func (c *Count) has(key string) bool {
	_, found := slices.BinarySearchFunc(c.entities, key, func(t tally, key string) int { return strings.Compare(t.Key, key) })
	return found
}

func (b *Baseline) decay(factor float64) {
	b.voices *= factor
	for key, voices := range b.names {
		if voices *= factor; voices < minVoices {
			delete(b.names, key)
		} else {
			b.names[key] = voices
		}
	}
}

func (b *Baseline) learn(t *tally) {
	rest := t.paneWeight
	for i, alias := range t.Aliases {
		b.add(alias, t.voicesIn(t.aliasWeights[i]))
		rest -= t.aliasWeights[i]
		if max(len(alias), len(t.Key)) <= maxKeyBytes {
			b.ties[strings.Clone(alias)] = tie{strings.Clone(t.Key), t.Type, b.through}
		}
	}
	b.add(t.Key, t.voicesIn(rest))
}

func (b *Baseline) add(key string, voices float64) {
	if voices > 0 {
		b.names[strings.Clone(clip(key))] += voices // a key may be part of a post's text
	}
}

func clip(key string) string { return key[:min(len(key), maxKeyBytes)] }

// trimNames keeps the window's most talked-about names whatever their past. Otherwise a newcomer
// to a full baseline would be dropped at every window, and so trend for ever.
func (b *Baseline) trimNames(c *Count) {
	if len(b.names) <= maxNames {
		return
	}
	var current []ranked
	for i := range c.entities {
		t := &c.entities[i]
		current = append(current, ranked{clip(t.Key), t.voices})
		for _, alias := range t.Aliases {
			current = append(current, ranked{clip(alias), t.voices})
		}
	}
	current = slices.DeleteFunc(current, func(r ranked) bool { return b.names[r.key] == 0 })
	current, _ = splitHighest(current, maxNames/4)
	protected := make(map[string]bool, len(current))
	for _, r := range current {
		protected[r.key] = true
	}
	others := make([]ranked, 0, len(b.names))
	for key, voices := range b.names {
		if !protected[key] {
			others = append(others, ranked{key, voices})
		}
	}
	_, dropped := splitHighest(others, maxNames-len(protected))
	for _, r := range dropped {
		delete(b.names, r.key)
	}
}

func (b *Baseline) trimTies(c *Count) {
	maps.DeleteFunc(b.ties, func(_ string, t tie) bool { return c.lengthsSince(t.seen, c.Start) > tieLife })
	if len(b.ties) <= maxTies {
		return
	}
	all := make([]ranked, 0, len(b.ties))
	for alias, t := range b.ties {
		all = append(all, ranked{alias, b.names[t.key]})
	}
	_, dropped := splitHighest(all, maxTies)
	for _, r := range dropped {
		delete(b.ties, r.key)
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
