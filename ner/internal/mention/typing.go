package mention

import (
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/segment/lexicon"
)

// typeOf returns the likeliest type of a candidate, by the tagger's view of it and of the name's
// other candidates. The share of that view which speaks against the type is its doubt.
func typeOf(k *Knowledge, c *Candidate) (likeliest entitytype.ID, doubt float32) {
	const pooledWeight, listedWeight = 1.5, 2 // against 1 for the candidate itself
	total := c.Name.typeTotal()
	if total == 0 {
		other, _ := k.Types.OfKind(entitytype.Other)
		return other, 0.5 // the tagger said nothing of it
	}
	own, listed := c.Guesses, c.Name.listedKind()
	if listed == "" && startsAsClub(k, c) {
		listed = entitytype.Organization
	}
	var poll typePoll
	for id, sum := range c.Name.typeSums {
		score := pooledWeight * float32(sum) / float32(total)
		if listed != "" && k.Types.Kinds[id] == listed {
			score += listedWeight
		}
		if len(own) > 0 && int(own[0].Type) == id {
			score, own = score+fraction(own[0].Probability), own[1:]
		}
		poll.add(entitytype.ID(id), k.isThing[id], score)
	}
	return poll.winner()
}

func (n *Name) typeTotal() (total int32) {
	for _, sum := range n.typeSums {
		total += sum
	}
	return total
}

// A typePoll finds the type with the highest score. Corpora seldom tell products, works and other
// things apart, so the tagger's probability is split among them, and they first compete as one.
type typePoll struct {
	best, bestThing leader
	all, things     float32
}

func (p *typePoll) add(id entitytype.ID, isThing bool, score float32) {
	p.all += score
	if p.best.offer(id, score); isThing {
		p.things += score
		p.bestThing.offer(id, score)
	}
}

func (p *typePoll) winner() (id entitytype.ID, doubt float32) {
	const thingWeight = 1.5 // the tagger takes too many things for organisations and people
	best := p.best
	if thingWeight*p.things > best.score {
		best = leader{p.bestThing.id, p.things}
	}
	return best.id, 1 - best.score/p.all
}

type leader struct {
	id    entitytype.ID
	score float32
}

func (l *leader) offer(id entitytype.ID, score float32) {
	if score > l.score {
		*l = leader{id, score}
	}
}

// listedKind returns the type of a name of several words that gazetteers of only one type list.
func (n *Name) listedKind() string {
	switch lists := n.Lists & lexicon.Typed; {
	case n.words < 2 || lists == 0:
	case lists == lexicon.Person:
		return entitytype.Person
	case lists == lexicon.Product:
		return entitytype.Product
	case lists&^(lexicon.Company|lexicon.Organization|lexicon.Team) == 0:
		return entitytype.Organization
	}
	return ""
}

// startsAsClub reports whether a candidate starts with a body's legal form, as "FC Porto" does. The
// rest often looks like a town to the tagger.
func startsAsClub(k *Knowledge, c *Candidate) bool {
	first := c.first()
	return c.Len > 1 && first.Case == feature.Upper && first.End-first.Start == 2 &&
		k.IsLegalForm(strings.ToLower(c.Post.Text[first.Start:first.End]))
}
