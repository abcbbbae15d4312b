package coref

import (
	"math"

	"hybridseg/internal/strictmath"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/namekey"
	"hybridseg/ner/link"
)

// A survey is what a window is about, by its names' first guesses.
type survey struct {
	backers   map[link.ThingID]backers
	holders   map[*variant]*variant // for a name, the commonest longer one that starts or ends with it
	isClub    []bool                // by rank
	mainField link.Field            // that of most mentions
	mainShare float64
	fields    []link.Field // by rank, for the names that could rank
	sport     float64      // the share of the mentions that are of clubs
}

// backers are the names that are guessed to stand for one thing.
type backers struct {
	mentions      float64
	first, second *variant // the commonest
}

// backing returns the mentions that a name's guess lends to its thing.
func (v *variant) backing() float64 {
	if !v.isLinked() || v.shortForm {
		return 0
	}
	return math.Round(v.own*v.chance*confidenceSteps) / confidenceSteps
}

func (n *names) survey() *survey {
	w := &survey{backers: make(map[link.ThingID]backers, len(n.all)/2), holders: map[*variant]*variant{}, isClub: make([]bool, len(n.company.all))}
	total := 10.0 // so that a few posts make no window of sport
	for _, v := range n.all {
		if backing := v.backing(); backing > 0 {
			b := w.backers[v.link.Thing]
			if b.mentions += backing; b.first == nil {
				b.first = v
			} else if b.second == nil {
				b.second = v
			}
			w.backers[v.link.Thing] = b
		}
		if total += v.own; !v.isMerged() && n.seemsClub(v) {
			w.isClub[v.rank], w.sport = true, w.sport+v.mentions
		}
	}
	w.sport /= total
	w.findFields(n.company.all[:min(len(n.company.all), mostRanked)], total)
	for _, v := range n.several {
		for _, word := range []string{v.Words[0], v.lastWord()} {
			if part := n.spelled(word); part != nil && part.root() != v.root() && w.holders[part] == nil && n.kindOf(v.root()) == n.kindOf(part) {
				w.holders[part] = v.root()
			}
		}
	}
	return w
}

// findFields takes the main field from teams and names in full, whose first guesses are seldom wrong.
func (w *survey) findFields(commonest []*variant, total float64) {
	w.fields = make([]link.Field, len(commonest))
	mentions := map[link.Field]float64{}
	for rank, v := range commonest {
		if !v.isLinked() || v.isMerged() {
			continue
		}
		field := v.link.thing.Field()
		if w.fields[rank] = field; field == link.NoField || v.link.Sources&link.Title == 0 && v.link.thing.Kind != link.Team {
			continue
		}
		if mentions[field] += v.mentions; mentions[field]/total > w.mainShare {
			w.mainField, w.mainShare = field, mentions[field]/total
		}
	}
}

func (n *names) seemsClub(v *variant) bool {
	if v.isLinked() && v.link.thing.Kind != link.Place {
		return v.link.thing.IsClub()
	}
	return v.mayBeClub() && n.shareOf(v, entitytype.Organization) >= 0.3
}

// describeWindow sets the features of the window, and reports whether any is not 0.
func (n *names) describeWindow(e *evidence, w *survey, v *variant, s *sense) bool {
	b := w.backers[s.Thing]
	if v.link == s {
		b.mentions -= v.backing()
	}
	if b.first == v {
		b.first = b.second
	}
	mayRank := v.rank < mostRanked
	if b.first != nil {
		e[named] = float32(b.mentions / (b.mentions + 0.5 + v.own/10))
		e[namedOften] = float32(min(1, strictmath.Log(1+b.mentions)/4))
		if other := b.first.root(); other != v && mayRank {
			e[namedInCompany] = float32(n.company.likeness(v, other))
		}
	} else if len(v.Words) == 1 && s.Sources&(link.Title|link.BareTitle) == 0 {
		// Among many mentions of someone little known, some would give the full name.
		e[neverNamed] = float32(strictmath.Log(1+v.mentions)*n.shareOf(v, entitytype.Person)) * obscurityOf(s)
		if e[neverNamed] > 0 && mayRank && w.mainShare > 0 && s.thing.Field() != w.mainField {
			e[strangerToField] = e[neverNamed] * float32(w.mainShare)
		}
	}
	if holder := w.holders[v]; holder != nil && (!holder.isLinked() || holder.link.Thing != s.Thing) && s.thing.Kind != link.Place {
		e[partOfAnother] = float32(holder.mentions / (holder.mentions + v.mentions))
	}
	if mayRank {
		n.describeCompany(e, w, v, s)
	}
	return *e != evidence{}
}

// describeCompany sets the features that rest on the names which share posts with v.
func (n *names) describeCompany(e *evidence, w *survey, v *variant, s *sense) {
	if _, qualifier := s.thing.Split(); qualifier != "" && s.thing.Kind == link.Place {
		if region := n.spelled(namekey.Of(qualifier)); region != nil && region.root() != v {
			e[qualifierNamed] = float32(math.Sqrt(n.company.overlap(v, region.root())))
		}
	}
	if w.sport > 0 && s.thing.IsClub() {
		e[clubAmongClubs] = float32(n.company.share(v, func(other *variant) bool { return w.isClub[other.rank] }))
		e[clubInSport] = float32(w.sport)
	}
	if field := s.thing.Field(); field != link.NoField {
		const ofWholeWindow = 30 // the companions that a window of one field stands in for
		var same, other float64
		if field != w.mainField {
			other = float64(ofWholeWindow * w.mainShare * w.mainShare)
		}
		for _, c := range n.company.circleOf(v).companions {
			switch {
			case c.rank >= mostRanked || w.fields[c.rank] == link.NoField:
			case w.fields[c.rank] == field:
				same += float64(c.weight)
			default:
				other += float64(c.weight)
			}
		}
		e[inField] = float32(same / (same + other + 1))
		if s.Sources&link.Title == 0 { // a name in full means the same anywhere
			outside := float32(other / (same + other + 2))
			e[outOfField] = outside * outside * outside
		}
	}
}
