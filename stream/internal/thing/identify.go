package thing

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/ner"
)

// reach is how many posts each of those behind a tie can account for.
const reach = 5

// A verdict says which thing a sighting is.
type verdict struct {
	id string
	// own is set if the window itself says so. What only the memory says is no evidence for it.
	own bool
	// overruled is set if the window says otherwise.
	overruled bool
}

// An identifier works on one window.
type identifier struct {
	*Memory
	Window
	sightings []Sighting
	absorbed  map[string]string // by the id of a thing that has proved to be another, that one's id
	bearers   map[string][]*Sighting
}

// Identify groups a window's sightings, which are in key order, into one row for each thing. It
// also returns each sighting's row.
func (m *Memory) Identify(w Window, sightings []Sighting) (rows []Row, rowOf []int32) {
	id := identifier{Memory: m, Window: w, sightings: sightings, absorbed: map[string]string{}}
	verdicts := make([]verdict, len(sightings))
	for i := range sightings {
		verdicts[i] = id.judge(&sightings[i])
	}
	rows, rowOf = make([]Row, 0, len(sightings)), make([]int32, len(sightings))
	byID, members := make(map[string]int32, len(sightings)), make([]member, len(sightings))
	for i, v := range verdicts {
		v.id = id.survivor(v.id)
		members[i] = member{&sightings[i], v}
		row, exists := byID[v.id]
		if !exists {
			row, byID[v.id] = int32(len(rows)), int32(len(rows))
			rows = append(rows, Row{Identity: Identity{ID: v.id}, known: m.things[v.id], members: members[i : i+1 : i+1]})
		} else {
			rows[row].members = append(rows[row].members, members[i])
		}
		rowOf[i] = row
	}
	for former := range id.absorbed {
		row := &rows[byID[id.survivor(former)]]
		row.absorbed = append(row.absorbed, m.things[former])
	}
	id.describe(rows, rowOf)
	return rows, rowOf
}

func (id *identifier) survivor(thing string) string {
	for id.absorbed[thing] != "" {
		thing = id.absorbed[thing]
	}
	return thing
}

// judge goes by the user's id, then by the link, then by the memory. It notes the things that the
// sighting shows to be one.
func (id *identifier) judge(s *Sighting) verdict {
	t := id.ties[s.fullestName()]
	named := id.thingsKeyedBy(s)
	var v verdict
	switch rival := id.againstLink(s, t, named); {
	case s.ID != "":
		v = verdict{id: s.ID, own: true}
	case rival != nil:
		return verdict{id: rival.ID, overruled: true}
	case s.Wikipedia != "":
		v = verdict{id: LinkID(s.Wikipedia), own: true}
	default:
		if t != nil && id.follows(s, t) {
			named = append(named, t.thing)
		}
		if len(named) == 0 {
			return verdict{id: id.mint(s.Key), own: true}
		}
		best := slices.MaxFunc(named, id.compareStanding)
		v = verdict{id: best.ID, own: slices.Contains(s.Aliases, best.Key) || s.Key == best.Key}
		if t != nil && t.isAmbiguous() && best.Wikipedia != "" {
			v.own = false // the window does not bear the link out
		}
	}
	for _, other := range named {
		if isKeyed := other.Key == s.Key || slices.Contains(s.Aliases, other.Key); isKeyed && other.ID != v.id && (other.Wikipedia == "" || s.ID != "") {
			id.absorbed[other.ID] = v.id
		}
	}
	return v
}

// againstLink returns the thing, if any, for which earlier windows outweigh a sighting's link. They gave
// another link or, with far more posts, none to a word that may mean many things.
func (id *identifier) againstLink(s *Sighting, t *tie, named []*thing) *thing {
	if s.Wikipedia == "" || s.Listed {
		return nil
	}
	if t != nil && t.thing.Wikipedia != "" && t.thing.Wikipedia != s.Wikipedia && id.holdOf(t) > s.weight() {
		return t.thing
	}
	for _, other := range named {
		if t := id.ties[other.Key]; other.Wikipedia == "" && t.isAmbiguous() && !strings.Contains(s.Key, " ") && id.holdOf(t) > reach*s.weight() {
			return other
		}
	}
	return nil
}

// thingsKeyedBy returns the things whose fullest name so far is one of the sighting's. A name that
// is only a thing's alias shows nothing: two people may share a surname.
func (id *identifier) thingsKeyedBy(s *Sighting) (things []*thing) {
	for i := range s.Weights {
		t := id.ties[s.name(i)]
		if t != nil && t.thing.Key == t.name && (s.fits(t.thing) || t.thing.Wikipedia == "" && i == 0) && !id.refutes(s, t) {
			things = append(things, t.thing)
		}
	}
	return things
}

// refutes reports whether a sighting with no link speaks against one that was made by a single word:
// it has another's full name, or far more posts than the link rests on.
func (id *identifier) refutes(s *Sighting, t *tie) bool {
	if s.Wikipedia != "" || t.thing.Wikipedia == "" || strings.Contains(t.name, " ") {
		return false
	}
	first, _, isFull := strings.Cut(s.Key, " ")
	if !isFull {
		return !t.lasting && reach*id.holdOf(t) < s.weight()
	}
	own := id.ties[s.Key]
	return (own == nil || own.thing != t.thing) && !strings.Contains(ner.Key(t.thing.Wikipedia), first+" ")
}

// compareStanding says which of two things keeps its id when they prove to be one.
func (id *identifier) compareStanding(a, b *thing) int {
	return cmp.Or(
		min(1, len(a.Wikipedia))-min(1, len(b.Wikipedia)),
		cmp.Compare(a.fame.faded(id.now(), fameHalfLife), b.fame.faded(id.now(), fameHalfLife)),
		strings.Compare(a.ID, b.ID),
	)
}

// follows reports whether a name on which the window has no view still means what it did.
func (id *identifier) follows(s *Sighting, t *tie) bool {
	hold := id.holdOf(t)
	switch {
	case t.name == t.thing.Key && t.thing.Wikipedia == "":
		return true
	case id.isContested(t, hold):
		return false
	case !s.fits(t.thing):
		return t.lasting || hold > s.weight()
	}
	return t.lasting || reach*hold >= s.weight()
}

// isContested reports whether the window talks much of another whose name starts or ends with a tie's.
func (id *identifier) isContested(t *tie, hold float64) bool {
	const least, windowsInHold = 2, 8 // a steady use builds up a hold of about so many windows' weight
	if id.bearers == nil {
		id.bearers = map[string][]*Sighting{}
		for i := range id.sightings {
			s := &id.sightings[i]
			if first, _, several := strings.Cut(s.Key, " "); several && s.weight() >= least {
				last := s.Key[strings.LastIndexByte(s.Key, ' ')+1:]
				id.bearers[first], id.bearers[last] = append(id.bearers[first], s), append(id.bearers[last], s)
			}
		}
	}
	return slices.ContainsFunc(id.bearers[t.name], func(s *Sighting) bool {
		other := id.ties[s.Key]
		return s.weight() >= hold/windowsInHold && s.fits(t.thing) && (other == nil || other.thing != t.thing)
	})
}

// mint makes an id from a key, so that it is the same before the thing is learned as afterwards.
func (id *identifier) mint(key string) string {
	for attempt := byte(1); ; attempt++ {
		minted, t := idOf(attempt, key), id.ties[key]
		holder := id.things[minted]
		if (holder == nil || holder.Key == key) && (t == nil || !slices.Contains(t.thing.FormerIDs, minted)) || attempt == 255 {
			return minted
		}
	}
}
