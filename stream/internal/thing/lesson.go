package thing

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"
)

// A Lesson is a name that the stream has established, and that is then taken for one however it is
// written. It has a span, so that posts which are judged again get the lessons that they first had.
type Lesson struct {
	Type string
	// These are the ends of windows, in Unix milliseconds. until is 0 while it holds.
	learned, confirmed, until int64
}

const (
	MaxLessons = 5_000
	lessonLife = 7 * 24 * time.Hour // since it was last confirmed

	// A name is established by a crowd, which a flood from a few accounts is not.
	leastAuthors, leastVoices = 8, 5
	leastConfidence           = 0.6
)

// Lessons yields the names and types that the windows before the one with some end have taught.
func (m *Memory) Lessons(end time.Time) iter.Seq2[string, string] {
	return func(yield func(name, entityType string) bool) {
		now := end.UnixMilli()
		for name, l := range m.lessons {
			if l.learned < now && (l.until == 0 || now <= l.until) && !yield(name, l.Type) {
				return
			}
		}
	}
}

func (m *Memory) learnLessons(w Window, r *Row, figures Figures) {
	if figures.Authors < leastAuthors || r.Confidence < leastConfidence {
		return
	}
	var total float64
	for _, member := range r.members {
		total += member.weight()
	}
	for _, member := range r.members {
		for i, weight := range member.Weights {
			if name := member.name(i); !member.Listed && figures.Voices*weight >= leastVoices*total && len(name) <= maxNameBytes {
				m.confirm(w, name, r.Type)
			}
		}
	}
}

func (m *Memory) confirm(w Window, name, entityType string) {
	l, known := m.lessons[name]
	if !known {
		l = Lesson{Type: entityType, learned: w.now()}
	}
	if l.confirmed = w.now(); known || w.Pipeline.IsDistinctive(name) {
		m.lessons[strings.Clone(name)] = l
	}
}

// trimLessons ends those that are old or too many, and forgets them once no open window had them.
func (m *Memory) trimLessons(w Window) {
	maps.DeleteFunc(m.lessons, func(_ string, l Lesson) bool { return l.until != 0 && l.until < w.End.Add(-w.Length).UnixMilli() })
	end := func(name string) {
		if l := m.lessons[name]; l.until == 0 {
			l.until = w.now()
			m.lessons[name] = l
		}
	}
	for name, l := range m.lessons {
		if w.now()-l.confirmed > lessonLife.Milliseconds() {
			end(name)
		}
	}
	if len(m.lessons) > MaxLessons {
		newestFirst := slices.SortedFunc(maps.Keys(m.lessons), func(a, b string) int {
			return cmp.Or(cmp.Compare(m.lessons[b].confirmed, m.lessons[a].confirmed), strings.Compare(a, b))
		})
		for _, name := range newestFirst[MaxLessons:] {
			end(name)
		}
	}
}
