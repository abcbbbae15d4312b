package ner

import (
	"slices"
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/segment/lexicon"
)

func (w *window) pooledTypes(name int32) (sums []int32, total int32) {
	sums = w.typeSums[int(name)*len(w.types):][:len(w.types)]
	for _, sum := range sums {
		total += sum
	}
	return sums, total
}

// shareOfType returns how much of the tagger's probability for a name went to one type.
func (w *window) shareOfType(name int32, kind uint8) float32 {
	sums, total := w.pooledTypes(name)
	return float32(sums[kind]) / float32(total+1)
}

// typeAt returns the likeliest type of a place, by the tagger's view of it and of the name's other
// places, and the share of that view which speaks against it.
func (w *window) typeAt(p place) (kind uint8, doubt float32) {
	const pooledTypeWeight, listedTypeWeight = 1.5, 2 // against 1 for the place itself
	pooled, total := w.pooledTypes(p.name)
	if total == 0 {
		return w.typeByLists(w.names[p.name].Lists), 0.5
	}
	own, listed := w.guessesAt(p), w.names[p.name].soleType()
	if listed == "" && w.startsAsClub(p) {
		listed = Organization
	}
	var poll typePoll
	for kind, sum := range pooled {
		score := pooledTypeWeight * float32(sum) / float32(total)
		if w.kinds[kind] == listed {
			score += listedTypeWeight
		}
		if len(own) > 0 && int(own[0].kind) == kind {
			score += float32(own[0].probability) / 255
			own = own[1:]
		}
		poll.add(kind, w.things[kind], score)
	}
	return poll.winner()
}

// A typePoll finds the type with the highest score.
type typePoll struct {
	best, bestThing leader
	all, things     float32
}

func (p *typePoll) add(kind int, isThing bool, score float32) {
	p.all += score
	if p.best.offer(kind, score); isThing {
		p.things += score
		p.bestThing.offer(kind, score)
	}
}

func (p *typePoll) winner() (kind uint8, doubt float32) {
	const thingWeight = 1.5 // the tagger takes too many for organisations and people
	best := p.best
	if thingWeight*p.things > best.score {
		best = leader{p.bestThing.kind, p.things}
	}
	return best.kind, 1 - best.score/p.all
}

// isThing reports whether a type is one of those that corpora seldom tell apart. The tagger's
// probability is split among them, so they first compete as one.
func isThing(kind string) bool { return kind == Product || kind == Work || kind == Other }

type leader struct {
	kind  uint8
	score float32
}

func (l *leader) offer(kind int, score float32) {
	if score > l.score {
		*l = leader{uint8(kind), score}
	}
}

// soleType returns the type of a name of several words that gazetteers of only one type list.
func (n *name) soleType() string {
	if n.length < 2 {
		return ""
	}
	switch lists := n.Lists & lexicon.Typed; {
	case lists == lexicon.Person:
		return Person
	case lists == lexicon.Product:
		return Product
	case lists != 0 && lists&^(lexicon.Company|lexicon.Organization|lexicon.Team) == 0:
		return Organization
	}
	return ""
}

// startsAsClub reports whether a place starts with a body's legal form, as "FC Porto" does. The rest
// often looks like a town to the tagger.
func (w *window) startsAsClub(p place) bool {
	doc := &w.docs[p.doc]
	first := &doc.units[p.start]
	return p.len > 1 && first.casing == feature.Upper && first.end-first.start == 2 && w.isLegalForm(strings.ToLower(doc.text[first.start:first.end]))
}

// typeByLists types a name of which the tagger said nothing.
func (w *window) typeByLists(lists lexicon.Lists) uint8 {
	kind := Other
	switch {
	case lists&lexicon.Person != 0:
		kind = Person
	case lists&(lexicon.Location|lexicon.Facility) != 0:
		kind = Location
	case lists&(lexicon.Company|lexicon.Organization|lexicon.Team) != 0:
		kind = Organization
	}
	return uint8(max(0, slices.Index(w.kinds, kind)))
}

var placeWords = [...]lexicon.Hash{
	lexicon.HashWord("in"), lexicon.HashWord("at"), lexicon.HashWord("to"), lexicon.HashWord("from"), lexicon.HashWord("of"),
}

// retypeTeams takes a town for its team in a post that names other teams, and not as a place. Lists
// of results have no other context for the tagger to go by. Findings are in order of doc.
func (w *window) retypeTeams() {
	organization := slices.Index(w.kinds, Organization)
	isListed := func(f finding) bool { return w.names[f.name].Lists&lexicon.Team != 0 }
	isTeam := func(f finding) bool { return int(f.kind) == organization && isListed(f) }
	for start, end := 0, 0; start < len(w.found); start = end {
		for end < len(w.found) && w.found[end].doc == w.found[start].doc {
			end++
		}
		found, doc := w.found[start:end], &w.docs[w.found[start].doc]
		if !slices.ContainsFunc(found, isTeam) {
			continue
		}
		for i, f := range found {
			asPlace := f.start > 0 && slices.Contains(placeWords[:], doc.words[f.start-1].Hash)
			if w.kinds[f.kind] == Location && isListed(f) && !asPlace {
				found[i].kind = uint8(organization)
			}
		}
	}
}
