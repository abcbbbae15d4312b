package story

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Bounds on a memory's size.
const (
	maxTraces    = 5 * MaxStories
	maxMarks     = 2 * MaxMembers
	maxFormerIDs = 8
	maxKeyBytes  = 100
)

// A Memory holds the latest stories, so that the next window can continue them. A story that stops
// is kept for two lengths of a window, in case it comes back. The zero Memory holds none.
type Memory struct {
	through int64 // the end of the last window learned, in Unix milliseconds
	traces  traces
}

// A trace is what is remembered of a story.
type trace struct {
	id            string
	formerIDs     []string
	started, seen int64  // in Unix milliseconds; seen is the end of its last window
	title         string // empty until it has been told
	marks         []mark // the lead's first
}

// A mark is what is remembered of a term.
type mark struct {
	id, letters string
	voices      uint64 // in the story
}

// traces are in order of the last seen, and then of rank.
type traces []trace

// Learn takes the telling of a final window. Windows come in order, and one that is not newer than the last is ignored.
func (m *Memory) Learn(t Telling) {
	if t.end.IsZero() || len(m.traces) > 0 && t.end.UnixMilli() <= m.through {
		return
	}
	kept := slices.Clone(t.traces)
	for _, old := range m.recall(t.start, t.end) {
		if len(kept) < maxTraces && !traces(t.traces).has(old.id) {
			kept = append(kept, old)
		}
	}
	m.through, m.traces = t.end.UnixMilli(), kept
}

// recall returns the stories that a window could continue.
func (m *Memory) recall(start, end time.Time) traces {
	oldest := start.Add(start.Sub(end)).UnixMilli()
	if over := slices.IndexFunc(m.traces, func(t trace) bool { return t.seen < oldest }); over >= 0 {
		return m.traces[:over]
	}
	return m.traces
}

func (past traces) has(id string) bool {
	return slices.ContainsFunc(past, func(t trace) bool { return t.id == id })
}

func (t *term) left(m mark) bool {
	return t.ID != "" && t.ID == m.id || slices.Contains(t.letters, m.letters)
}

// lastWith returns the latest story that had a term, or nil.
func (past traces) lastWith(t *term) *trace {
	for i := range past {
		if slices.ContainsFunc(past[i].marks, t.left) {
			return &past[i]
		}
	}
	return nil
}

// overlap returns the voices that a group and a story have in the same terms. It is 0 unless they have
// one lead, or one has the other's and much of the rest: the next goal is another story.
func (g *group) overlap(old *trace) (voices uint64) {
	var now, then uint64
	sameLead, sharesLead := false, false
	for i, t := range g.terms[:min(len(g.terms), maxMarks)] {
		now += t.voicesInStory()
		if at := slices.IndexFunc(old.marks, t.left); at >= 0 {
			voices += min(old.marks[at].voices, t.voicesInStory())
			sameLead, sharesLead = sameLead || i == 0 && at == 0, sharesLead || i == 0 || at == 0
		}
	}
	for _, m := range old.marks {
		then += m.voices
	}
	if sameLead || sharesLead && 3*voices >= min(now, then) {
		return voices
	}
	return 0
}

func (t *term) voicesInStory() uint64 {
	return 1 + uint64(t.Voices*float64(len(t.inStory))/float64(len(t.Posts)))
}

// follow returns a trace for each group. The pairs of a group and a story that overlap most are
// matched first, so at a merge or a split the id goes with the larger part. A story that had stopped
// before latest is not continued by a rise that began after it, such as a player's next goal.
func (past traces) follow(groups []*group, latest int64, end time.Time) traces {
	type pair struct {
		group   int
		old     *trace
		overlap uint64
	}
	var pairs []pair
	for i, g := range groups {
		slices.SortStableFunc(g.terms[1:], func(a, b *term) int { return cmp.Compare(b.voicesInStory(), a.voicesInStory()) }) // the first make its marks
		for j := range past {
			isOver := past[j].seen < latest && !g.terms[0].fromTheStart && past[j].seen <= g.terms[0].started.UnixMilli()
			if overlap := g.overlap(&past[j]); overlap > 0 && !isOver {
				pairs = append(pairs, pair{i, &past[j], overlap})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.old.seen, a.old.seen), cmp.Compare(b.overlap, a.overlap))
	})
	now := make(traces, len(groups))
	for _, p := range pairs {
		if now[p.group].id == "" && !now.has(p.old.id) {
			now[p.group] = *p.old
		}
	}
	for i, g := range groups {
		t := &now[i]
		if t.id == "" {
			t.started = g.terms[0].started.UnixMilli()
			t.id = newID(g.terms[0], t.started, func(id string) bool { return past.has(id) || now.has(id) })
		}
		t.seen, t.marks = end.UnixMilli(), g.marks()
		t.formerIDs = slices.DeleteFunc(slices.Clone(t.formerIDs), now.has) // it has split off again
	}
	for _, p := range pairs {
		if t := &now[p.group]; p.old.title != "" && !now.has(p.old.id) && !now.absorbed(p.old.id) && len(t.formerIDs) < maxFormerIDs {
			t.formerIDs = append(t.formerIDs, p.old.id)
		}
	}
	return now
}

func (past traces) absorbed(id string) bool {
	return slices.ContainsFunc(past, func(t trace) bool { return slices.Contains(t.formerIDs, id) })
}

// newID owes nothing to the window, so a story mostly has the same id while its first is open as when that is final.
func newID(lead *term, started int64, taken func(id string) bool) string {
	for minute := started / time.Minute.Milliseconds(); ; minute++ {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", minute, lead.letters[0]))
		if id := fmt.Sprintf("%x", sum[:8]); !taken(id) {
			return id
		}
	}
}

func (g *group) marks() (marks []mark) {
	for _, t := range g.terms {
		if len(marks) < maxMarks && len(t.letters[0]) <= maxKeyBytes {
			marks = append(marks, mark{t.ID, strings.Clone(t.letters[0]), t.voicesInStory()})
		}
	}
	return marks
}
