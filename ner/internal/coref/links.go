package coref

import (
	"slices"

	"hybridseg/internal/slab"
	"hybridseg/internal/strictmath"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/internal/namekey"
	"hybridseg/ner/link"
)

// The chances from which a link is given, and from which it may overrule what the spellings suggest.
const (
	leastChance = 0.55
	sureChance  = 0.75
)

// A sense is one thing that a variant may stand for.
type sense struct {
	link.Sense
	thing link.Thing
	alone float64 // its log odds against no link, by the name's own evidence
	odds  float64
}

func (v *variant) isLinked() bool { return v.link != nil && v.chance >= leastChance }

func (v *variant) isSure() bool { return v.link != nil && v.chance >= sureChance }

// isOtherThan reports whether two names surely stand for two things.
func (v *variant) isOtherThan(other *variant) bool {
	return v.isSure() && other.isSure() && v.link.Thing != other.link.Thing
}

// priorOf returns the prior that v's name gives to the thing of another name's sense.
func (v *variant) priorOf(other *sense) float64 {
	for i := range v.senses {
		if other != nil && v.senses[i].Thing == other.Thing {
			return float64(v.senses[i].Prior)
		}
	}
	return 0
}

// guessLinks gives each name its senses, and the link that it would have in any window.
func guessLinks(n *names) {
	var room slab.Slab[sense]
	room.Reset(2 * len(n.all))
	var found []link.Sense
	for _, v := range n.all {
		if found = n.lookUp(found[:0], v); len(found) == 0 {
			continue
		}
		v.senses = room.Take(len(found))
		for i := range found {
			v.senses[i] = sense{Sense: found[i], thing: n.Base.Thing(found[i].Thing)}
		}
		name := n.describeName(v)
		for i := range v.senses {
			s, e := &v.senses[i], name
			n.describeSense(&e, v, s)
			s.alone = e.weigh(n.LinkWeights, 0, firstOfWindow)
			s.odds = strictmath.Exp(s.alone)
			if n.cases != nil {
				n.cases.note(v, i, &e, 0, firstOfWindow)
			}
		}
		v.takeLikeliest()
	}
}

// lookUp appends the senses of a name or, if it has none, of that name without what dresses it.
func (n *names) lookUp(senses []link.Sense, v *variant) []link.Sense {
	if senses = n.Base.AppendSenses(senses, v.Hash, v.language()); len(senses) > 0 || len(v.Words) < 2 {
		return senses
	}
	switch words := n.Vocabulary(); {
	case v.lastWord() == "'s":
		return n.Base.AppendSenses(senses, namekey.Hash(v.Words[:len(v.Words)-1]...), v.language())
	case slices.Contains(words.DefiniteArticles, v.Words[0]), slices.Contains(words.Titles, v.Words[0]) && len(v.Words) > 2:
		return n.Base.AppendSenses(senses, namekey.Hash(v.Words[1:]...), v.language())
	}
	return senses
}

// takeLikeliest weighs the senses against each other, and against there being no link.
func (v *variant) takeLikeliest() {
	total := 1.0
	v.link = nil
	for i := range v.senses {
		s := &v.senses[i]
		if total += s.odds; s.thing.Kind != link.Ambiguous && (v.link == nil || s.odds > v.link.odds) {
			v.link = s
		}
	}
	if v.link != nil {
		v.chance = v.link.odds / total
	}
}

// chooseLinks weighs each entity's senses again, with what the rest of the window is about.
func chooseLinks(n *names) {
	window := n.survey()
	for _, v := range n.all {
		if v.isMerged() {
			delete(n.cases, v)
			continue
		}
		for i := range v.senses {
			var e evidence
			if s := &v.senses[i]; n.describeWindow(&e, window, v, s) {
				s.odds = strictmath.Exp(s.alone + e.weigh(n.LinkWeights, firstOfWindow, features))
			}
			if n.cases != nil {
				n.cases.note(v, i, &e, firstOfWindow, features)
			}
		}
	}
	for _, v := range n.all { // only now, so that one choice does not sway the next
		v.takeLikeliest()
	}
}

// mergeFullNamesOfOneThing goes before the short forms, for which they would else be rivals.
func mergeFullNamesOfOneThing(n *names) { mergeLinked(n.several, (*variant).isSure) }

func mergeNamesOfOneThing(n *names) { mergeLinked(n.all, (*variant).isLinked) }

func mergeLinked(all []*variant, qualifies func(*variant) bool) {
	heads := make(map[link.ThingID]*variant, len(all)/2)
	for _, v := range all {
		if v.isMerged() || !qualifies(v) {
			continue
		}
		switch head := heads[v.link.Thing]; {
		case head == nil:
			heads[v.link.Thing] = v
		case v.fitness() > head.fitness():
			heads[v.link.Thing], v.chance = v, max(v.chance, head.chance)
			head.mergeInto(v)
		default:
			head.chance = max(v.chance, head.chance)
			v.mergeInto(head)
		}
	}
}

// takeKnownTypes gives all the names of a linked entity the type of its thing.
func takeKnownTypes(n *names) {
	for _, v := range n.all {
		if v.isMerged() || !v.isLinked() {
			continue
		}
		kind := mention.TypeOfKind(v.link.thing.Kind)
		known, exists := n.Types.OfKind(kind)
		if kind != "" && n.kindOf(v) == kind { // a user's tagger may have several types of one kind
			known = v.commonestType()
		} else if kind == "" || !exists || !n.overrulesTagger(v) {
			continue
		}
		for member := range v.members {
			member.takeType(known)
		}
	}
}

// overrulesTagger reports whether a link is better evidence of a type than the words around a name are.
// A product or an event often has the name of the firm behind it.
func (n *names) overrulesTagger(v *variant) bool {
	switch v.link.thing.Kind {
	case link.Team:
		return v.isSure() || n.kindOf(v) == entitytype.Location
	case link.Product, link.Event:
		return v.isSure() && n.kindOf(v) != entitytype.Organization
	default:
		return v.isSure() || len(v.Words) > 1
	}
}
