package thing

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const (
	maxAliases   = 16
	maxFormerIDs = 8
)

// A Row is one thing in a window.
type Row struct {
	Identity
	Subtype    string
	Aliases    []string // its other names, in this window or before, sorted
	Confidence float64

	members  []member // the heaviest first
	known    *thing   // nil if it is new
	absorbed []*thing
}

type member struct {
	*Sighting
	verdict
}

// describe fills in the rows from their members and the memory. Their keys all differ.
func (id *identifier) describe(rows []Row, rowOf []int32) {
	types, recalled := id.Pipeline.Types(), map[string]bool{}
	for i := range rows {
		r := &rows[i]
		isAnothers := func(key string) bool {
			at, found := slices.BinarySearchFunc(id.sightings, key, func(s Sighting, key string) int { return strings.Compare(s.Key, key) })
			return found && int(rowOf[at]) != i
		}
		slices.SortStableFunc(r.members, compareSay)
		lead := r.members[0]
		r.Key, r.Name, r.Type, r.Confidence = lead.Key, lead.Name, lead.Type, r.meanConfidence()
		if t := r.known; t != nil {
			r.Wikipedia, r.Wikidata, r.Description = t.Wikipedia, t.Wikidata, t.Description
			if r.keepsName() && !isAnothers(t.Key) && !recalled[t.Key] {
				r.Key, r.Name, recalled[t.Key] = t.Key, t.Name, true
			}
			if !lead.Listed && (!lead.own || id.weightOf(t.typeHold) > lead.weight()) && slices.Contains(types, t.Type) {
				r.Type = t.Type
			}
		}
		if lead.own && (lead.Wikipedia != "" || lead.ID != "") {
			r.Wikipedia, r.Wikidata, r.Description = lead.Wikipedia, lead.Wikidata, lead.Description
		}
		if !lead.Listed && isTitle(lead.Name, r.Wikipedia) {
			r.Name = lead.Name
		} else if !lead.Listed && r.known != nil && isTitle(r.known.Name, r.Wikipedia) {
			r.Name = r.known.Name
		}
		if r.Type == lead.Type {
			r.Subtype = lead.Subtype
		}
		r.gatherFormerIDs()
		r.gatherAliases(id.Window, isAnothers)
	}
}

// isTitle reports whether a name is a title, less any qualifier or legal form. A thing that has been
// shown so is not shown by a mere spelling again.
func isTitle(name, title string) bool {
	rest, starts := strings.CutPrefix(title, name)
	return name != "" && starts && (rest == "" || strings.HasPrefix(rest, " (") || strings.Count(rest, " ") == 1 && strings.HasSuffix(rest, "."))
}

// compareSay puts first the member that has most say: a listed one, one that the window itself
// takes for the thing, a linked one, the heaviest.
func compareSay(a, b member) int {
	say := func(m member) (say int) {
		for _, has := range []bool{m.Listed, m.own, m.Wikipedia != ""} {
			if say *= 2; has {
				say++
			}
		}
		return say
	}
	return cmp.Or(say(b)-say(a), cmp.Compare(b.weight(), a.weight()))
}

func (r *Row) meanConfidence() float64 {
	if len(r.members) == 1 {
		return r.members[0].Confidence
	}
	var sum, weight float64
	for _, m := range r.members {
		sum, weight = sum+float64(m.Confidence*m.weight()), weight+m.weight()
	}
	return sum / max(weight, 1e-9)
}

// keepsName reports whether a known thing is shown as before. A window may rename it only if it has
// seen the old name too, and has one as full.
func (r *Row) keepsName() bool {
	const enough = 3 // posts, to choose a spelling by
	lead, old := r.members[0], r.known
	switch {
	case lead.Listed, old.Name == "": // as in format 1
		return false
	case lead.Key == old.Key:
		return lead.weight() < enough || lead.Name == strings.ToLower(lead.Name)
	}
	return !lead.own || !slices.Contains(lead.Aliases, old.Key) || strings.Count(lead.Key, " ") < strings.Count(old.Key, " ")
}

func (r *Row) gatherFormerIDs() {
	if r.known != nil {
		r.FormerIDs = r.known.FormerIDs
	}
	slices.SortFunc(r.absorbed, func(a, b *thing) int { return strings.Compare(a.ID, b.ID) })
	for _, t := range r.absorbed {
		r.FormerIDs = slices.Concat(t.FormerIDs, r.FormerIDs, []string{t.ID})
	}
	r.FormerIDs = r.FormerIDs[max(0, len(r.FormerIDs)-maxFormerIDs):]
}

// IsKnown reports whether the knowledge base or the user's list says what the row is.
func (r *Row) IsKnown() bool { return r.Wikipedia != "" || r.members[0].Listed }

// pasts yields the things that the row was known as.
func (r *Row) pasts(yield func(*thing) bool) {
	if r.known == nil || yield(r.known) {
		slices.Values(r.absorbed)(yield)
	}
}

// gatherAliases takes the most used of the members' names and the remembered ones.
func (r *Row) gatherAliases(w Window, isAnothers func(string) bool) {
	type use struct {
		name   string
		weight float64
	}
	uses := make([]use, 0, 2*maxAliases)
	for _, m := range r.members {
		for i, weight := range m.Weights {
			if weight > 0 || !m.overruled {
				uses = append(uses, use{m.name(i), weight})
			}
		}
	}
	for past := range r.pasts {
		for _, t := range past.ties {
			if hold := w.holdOf(t); hold >= leastHold && !isAnothers(t.name) {
				uses = append(uses, use{t.name, hold})
			}
		}
	}
	slices.SortFunc(uses, func(a, b use) int { return cmp.Or(cmp.Compare(b.weight, a.weight), strings.Compare(a.name, b.name)) })
	r.Aliases = []string{}
	for _, u := range uses {
		if len(r.Aliases) < maxAliases && u.name != r.Key && !slices.Contains(r.Aliases, u.name) {
			r.Aliases = append(r.Aliases, u.name)
		}
	}
	slices.Sort(r.Aliases)
}

// BurstBegan returns when a row that is bursting in a window began to: at the start of the slide
// that tipped it. One window's lull does not end a burst.
func (r *Row) BurstBegan(w Window) time.Time {
	began := w.End.Add(-w.Slide).UnixMilli()
	for past := range r.pasts {
		if w.now()-past.burst.lastSeen <= max(2*w.Slide, w.Length/5).Milliseconds() {
			began = min(began, past.burst.began)
		}
	}
	return time.UnixMilli(began).UTC()
}
