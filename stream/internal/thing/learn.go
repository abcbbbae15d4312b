package thing

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// Bounds on a memory's size.
const (
	MaxThings    = 10_000
	maxNameBytes = 100
	leastHold    = 0.1 // below which a tie has faded away
)

// Figures are what counting has made of a row.
type Figures struct {
	Authors  int
	Voices   float64
	Bursting bool
}

// Learn takes the rows of a final window, as Identify gave them.
func (m *Memory) Learn(w Window, rows iter.Seq2[*Row, Figures]) {
	if m.things == nil {
		m.things, m.ties, m.lessons = map[string]*thing{}, map[string]*tie{}, map[string]Lesson{}
	}
	for r, figures := range rows {
		// One person's mention of one name needs no memory: its id is made from that name.
		if isNews := figures.Authors > 1 || len(r.Aliases)+len(r.absorbed) > 0; (isNews || r.known != nil) && len(r.Key) <= maxNameBytes {
			m.learnNames(w, r, m.learnThing(w, r, figures))
			m.learnLessons(w, r, figures)
		}
	}
	m.trimThings(w)
	m.trimLessons(w)
}

// share returns what a weight counts for in each of the windows that hold its posts.
func (w Window) share(weight float64) float64 {
	return float64(weight * (float64(w.Slide) / float64(w.Length)))
}

func (m *Memory) learnThing(w Window, r *Row, figures Figures) *thing {
	t := r.known
	if t == nil {
		t = &thing{}
		m.things[r.ID] = t
	}
	if figures.Bursting {
		t.burst = burst{r.BurstBegan(w).UnixMilli(), w.now()}
	}
	fame := figures.Voices
	for past := range r.pasts {
		fame = max(fame, past.fame.faded(w.now(), fameHalfLife))
	}
	for _, former := range r.absorbed {
		for _, tie := range former.ties {
			tie.thing, t.ties = t, append(t.ties, tie)
		}
		delete(m.things, former.ID)
	}
	if lead := r.members[0]; lead.own {
		t.typeHold = hold{contest(w.weightOf(t.typeHold), w.share(lead.weight()), lead.Type == t.Type), w.now()}
	}
	t.Identity, t.fame = r.Identity, hold{fame, w.now()}
	t.Key, t.Name = strings.Clone(t.Key), strings.Clone(t.Name[:min(len(t.Name), 4*maxNameBytes)]) // they may be part of something larger
	return t
}

// contest returns a hold after some posts for or against it. If they outweigh it, the rest is theirs.
func contest(hold, weight float64, agrees bool) float64 {
	if agrees {
		return hold + weight
	}
	return max(hold-weight, weight-hold)
}

func (m *Memory) learnNames(w Window, r *Row, t *thing) {
	for _, member := range r.members {
		for i, weight := range member.Weights {
			switch name, tie := member.name(i), m.ties[member.name(i)]; {
			case len(name) > maxNameBytes || member.Listed && i > 0: // the list says what its aliases mean, for as long as it has them
			case member.overruled && tie != nil && tie.thing == t:
				m.oppose(w, tie, weight)
			case member.own && (tie == nil || tie.thing == t || !m.oppose(w, tie, weight)):
				m.affirm(w, name, t, weight)
			}
		}
	}
	slices.SortFunc(t.ties, func(a, b *tie) int {
		return cmp.Or(cmp.Compare(w.holdOf(b), w.holdOf(a)), strings.Compare(a.name, b.name))
	})
	for i, tie := range slices.Backward(t.ties) {
		if tie.name != t.Key && (i > maxAliases || w.holdOf(tie) < leastHold && tie.hold.at != w.now()) {
			m.untie(tie)
		}
	}
}

func (m *Memory) affirm(w Window, name string, to *thing, weight float64) {
	t := m.ties[name]
	if t == nil {
		t = &tie{name: strings.Clone(name), thing: to}
		m.ties[t.name], to.ties = t, append(to.ties, t)
	}
	before := w.holdOf(t)
	// A thin stream must not wait for a whole window's length to be sure of a name.
	t.hold = hold{max(before+w.share(weight), weight), w.now()}
	if before < lastingHold && t.hold.weight >= lastingHold {
		t.lasting = w.Pipeline.IsDistinctive(name)
	}
}

// oppose wears a tie down, and reports whether it still holds.
func (m *Memory) oppose(w Window, t *tie, weight float64) bool {
	before := w.holdOf(t)
	if before <= weight {
		m.untie(t)
		return false
	}
	t.hold = hold{before - w.share(weight), w.now()}
	t.lasting = t.lasting && t.hold.weight >= lastingHold
	return true
}

func (m *Memory) untie(t *tie) {
	delete(m.ties, t.name)
	t.thing.ties = slices.DeleteFunc(t.thing.ties, func(other *tie) bool { return other == t })
}

// trimThings forgets a tenth of a full memory at once, the least famous.
func (m *Memory) trimThings(w Window) {
	if len(m.things) <= MaxThings {
		return
	}
	type famed struct {
		*thing
		present float64
	}
	all := make([]famed, 0, len(m.things))
	for _, t := range m.things {
		all = append(all, famed{t, t.fame.faded(w.now(), fameHalfLife)})
	}
	slices.SortFunc(all, func(a, b famed) int {
		if a.present != b.present {
			return cmp.Compare(b.present, a.present)
		}
		return strings.Compare(a.ID, b.ID)
	})
	for _, t := range all[MaxThings*9/10:] {
		for _, tie := range t.ties {
			delete(m.ties, tie.name)
		}
		delete(m.things, t.ID)
	}
}
