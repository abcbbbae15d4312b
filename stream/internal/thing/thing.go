// Package thing holds a window's entities steady from one window to the next.
//
// A window knows only its own posts, so its view of a name changes: it may lack the full name, the
// evidence for a link, or the type. A Memory keeps what the windows so far have agreed on. Each of
// its beliefs has a hold, which is the weight of the posts for it less those against it. A window
// changes a belief only by outweighing that.
//
// [Memory.Identify] changes nothing, so an open window may be identified any number of times.
// [Memory.Learn] takes the final ones, in order.
package thing

import (
	"crypto/sha256"
	"encoding/base32"
	"strings"
	"time"

	"hybridseg/internal/strictmath"
	"hybridseg/ner"
)

// An Identity is what a record says of a thing, whatever its counts.
type Identity struct {
	ID                               string
	FormerIDs                        []string // the newest last
	Key, Name, Type                  string
	Wikipedia, Wikidata, Description string
}

// A Memory holds things, and the names that they go by. The zero value knows none.
type Memory struct {
	things  map[string]*thing // by id
	ties    map[string]*tie   // by name
	lessons map[string]Lesson // by name
}

type thing struct {
	Identity
	typeHold hold
	fame     hold // its most voices in a window, by which it keeps its place in a full memory
	burst    burst
	ties     []*tie
}

// A tie is the belief that a name stands for a thing.
type tie struct {
	name  string
	thing *thing
	hold  hold
	// lasting is set for a name that has been much used for the thing, and could mean little else.
	lasting bool
}

func (t *tie) isAmbiguous() bool { return !t.lasting && !strings.Contains(t.name, " ") }

// A burst is given by two instants, in Unix milliseconds.
type burst struct{ began, lastSeen int64 }

// A hold is a weight that fades.
type hold struct {
	weight float64
	at     int64 // in Unix milliseconds
}

func (h hold) faded(now int64, halfLife time.Duration) float64 {
	return float64(h.weight * strictmath.Exp2(float64(h.at-now)/float64(halfLife.Milliseconds())))
}

// A Window is the one at hand.
type Window struct {
	End           time.Time
	Length, Slide time.Duration
	Pipeline      *ner.Pipeline
}

const (
	halfLife     = 6              // of a belief's hold, in lengths of a window
	fameHalfLife = 24 * time.Hour // so that a day without mention costs a thing little
	lastingHold  = 3              // makes a tie last, and is what such a tie never fades below
)

func (w Window) now() int64 { return w.End.UnixMilli() }

func (w Window) weightOf(h hold) float64 { return h.faded(w.now(), halfLife*w.Length) }

func (w Window) holdOf(t *tie) float64 {
	if t.lasting {
		return max(lastingHold, w.weightOf(t.hold))
	}
	return w.weightOf(t.hold)
}

// A Sighting is one of a window's entities.
type Sighting struct {
	*ner.Entity
	Weights []float64 // of the posts that use its key, and then each of its aliases
}

func (s *Sighting) name(i int) string {
	if i == 0 {
		return s.Key
	}
	return s.Aliases[i-1]
}

func (s *Sighting) weight() (sum float64) {
	for _, weight := range s.Weights {
		sum += weight
	}
	return sum
}

// fullestName is the key, unless that came from the knowledge base and nobody wrote it.
func (s *Sighting) fullestName() (fullest string) {
	for i, weight := range s.Weights {
		if weight > 0 && len(s.name(i)) > len(fullest) {
			if fullest = s.name(i); i == 0 {
				break
			}
		}
	}
	return fullest
}

// fits keeps Paris the city from following Paris Hilton.
func (s *Sighting) fits(t *thing) bool {
	return t.Type == s.Type || t.Type == ner.Other || s.Type == ner.Other
}

var idEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567")

// idOf makes an id that is the same in every group.
func idOf(kind byte, text string) string {
	sum := sha256.Sum256(append(append(make([]byte, 0, 64), kind), text...))
	return idEncoding.EncodeToString(sum[:10])
}

// LinkID returns the id of the thing with a Wikipedia title.
func LinkID(title string) string { return idOf(0, title) }
