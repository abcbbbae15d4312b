package coref

import (
	"math"
	"slices"
	"strings"

	"hybridseg/internal/strictmath"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/internal/namekey"
	"hybridseg/ner/link"
	"hybridseg/segment/lexicon"
)

// The features of a sense. Its log odds against no link are their weighted sum.
const (
	// Of the name.
	bias = iota
	oneWord
	threeWords
	fewLetters
	onlyHashtag
	confidence
	keyphraseness
	commonWord
	loneFirstName
	lonePersonWord
	fullPersonName
	// Of the sense.
	logPrior
	prior
	links
	popularity
	popularityOfOneWord
	byAnchor // and then each of link.Sources
	_
	_
	_
	_
	_
	_
	_
	oneWeakSource
	faintTitle
	wrongCase
	shouted
	knownItem
	thingOfNoKind
	lowerCase
	qualified
	typeAgrees
	typeDisagrees
	personOfNoKind
	concept
	ambiguous
	team
	townTakenForClub
	// Of the window.
	named
	namedOften
	namedInCompany
	neverNamed
	qualifierNamed
	partOfAnother
	clubAmongClubs
	clubInSport

	features
	firstOfWindow = named
)

// Features names them, and gives each the weight that it has until labelled links show otherwise.
// Corpora are not live streams, so they say little of the features of the window.
var Features = [features]link.Feature{
	{Name: "bias"}, {Name: "one word"}, {Name: "three words"}, {Name: "few letters"}, {Name: "only a hashtag"},
	{Name: "confidence"}, {Name: "keyphraseness"}, {Name: "common word"}, {Name: "lone first name", Start: -1},
	{Name: "lone word for a person"}, {Name: "full name of a person"},
	{Name: "log prior", Start: 1}, {Name: "prior"}, {Name: "links"}, {Name: "popularity"}, {Name: "popularity of one word"},
	{Name: "anchor"}, {Name: "redirect"}, {Name: "curated"}, {Name: "guessed"},
	{Name: "title"}, {Name: "bare title"}, {Name: "title words"}, {Name: "initials"},
	{Name: "one weak source"}, {Name: "faint title"}, {Name: "wrong case"}, {Name: "capitals for a word"}, {Name: "has an item"}, {Name: "thing of no kind"},
	{Name: "lower case"}, {Name: "qualified"},
	{Name: "type agrees", Start: 1}, {Name: "type disagrees", Start: -1}, {Name: "person of no kind"},
	{Name: "concept"}, {Name: "ambiguous"}, {Name: "team"}, {Name: "town taken for a club", Start: -4},
	{Name: "named otherwise", Start: 2}, {Name: "named often", Start: 1}, {Name: "named in company", Start: 4},
	{Name: "never named in full", Start: -2}, {Name: "qualifier named", Start: 2}, {Name: "part of another name", Start: -2},
	{Name: "club among clubs", Start: 6}, {Name: "club in a window of sport", Start: 4},
}

type evidence [features]float32

func (e *evidence) weigh(weights []float32, from, to int) float64 {
	var sum float32
	for i, weight := range weights[from:to] {
		sum += float32(weight * e[from+i])
	}
	return float64(sum)
}

func flag(is bool) float32 {
	if is {
		return 1
	}
	return 0
}

// describeName returns the features that all of a variant's senses share.
func (n *names) describeName(v *variant) (e evidence) {
	single, person := len(v.Words) == 1, float32(n.shareOf(v, entitytype.Person))
	e[bias], e[oneWord], e[threeWords] = 1, flag(single), flag(len(v.Words) > 2)
	e[fewLetters], e[onlyHashtag] = float32(max(0, 5-len(v.Letters)))/2, flag(!v.Written)
	e[confidence], e[keyphraseness] = float32(v.confidence/confidenceSteps/v.mentions), float32(v.Q())
	e[commonWord] = float32(1 - v.Capitalised.Or(1))
	e[loneFirstName] = flag(single && v.Lists&lexicon.FirstName != 0) * person
	e[lonePersonWord], e[fullPersonName] = flag(single)*person, flag(!single)*person
	return e
}

// describeSense adds the features of one sense.
func (n *names) describeSense(e *evidence, v *variant, s *sense) {
	e[logPrior], e[prior], e[links] = float32(strictmath.Log(float64(s.Prior)+0.002)), s.Prior, float32(s.Links)/4
	e[popularity] = popularityOf(s)
	e[popularityOfOneWord] = e[popularity] * e[oneWord]
	for bit := range 8 {
		e[byAnchor+bit] = float32(s.Sources >> bit & 1)
	}
	e[oneWeakSource] = flag(s.Links == 0 && s.Sources == link.Anchor)
	e[wrongCase], e[lowerCase] = flag(s.Case == link.Upper && !v.Capitals), flag(s.Case == link.Lower)
	e[faintTitle], e[knownItem] = flag(s.Sources&link.Title != 0)*(1-s.Prior), flag(s.thing.QID != 0)
	e[shouted] = flag(s.Sources&(link.Title|link.BareTitle) != 0 && len(v.Letters) <= 5 && strings.ToUpper(s.thing.Title[:min(2, len(s.thing.Title))]) != s.thing.Title[:min(2, len(s.thing.Title))]) * v.capitalsShare()
	e[qualified] = flag(strings.HasSuffix(s.thing.Title, ")"))

	switch kind := mention.TypeOfKind(s.thing.Kind); kind {
	case "":
		e[personOfNoKind] = e[lonePersonWord] + e[fullPersonName]
		e[thingOfNoKind] = (1 - e[personOfNoKind]) * e[oneWord]
	case entitytype.Person, entitytype.Location, entitytype.Organization:
		e[typeAgrees] = float32(n.shareOf(v, kind))
		e[typeDisagrees] = 1 - e[typeAgrees]
	default: // the tagger hardly tells these apart
		e[typeDisagrees] = float32(n.shareOf(v, entitytype.Person) + n.shareOf(v, entitytype.Location))
		e[typeAgrees] = 1 - e[typeDisagrees] - float32(n.shareOf(v, entitytype.Organization))
	}
	e[concept], e[ambiguous], e[team] = flag(s.thing.Kind == link.Concept), flag(s.thing.Kind == link.Ambiguous), flag(s.thing.Kind == link.Team)
	if s.thing.Kind == link.Place && v.mayBeClub() {
		e[townTakenForClub] = e[typeDisagrees] * float32(n.shareOf(v, entitytype.Organization))
	}
}

func (v *variant) mayBeClub() bool {
	return slices.ContainsFunc(v.senses, func(s sense) bool { return s.thing.IsClub() })
}

// popularityOf is about 2 for the best-known things, 1 for the ten thousandth and 0 for the least.
func popularityOf(s *sense) float32 { return float32(13-strictmath.Log(float64(s.Thing)+100)) / 4 }

// A survey is what a window is about, by its names' first guesses.
type survey struct {
	backers map[link.ThingID]backers
	holders map[*variant]*variant // for a name, the commonest longer one that starts or ends with it
	isClub  []bool                // by rank
	sport   float64               // the share of the mentions that are of clubs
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
	for _, v := range n.several {
		for _, word := range []string{v.Words[0], v.lastWord()} {
			if part := n.spelled(word); part != nil && part.root() != v.root() && w.holders[part] == nil && n.kindOf(v.root()) == n.kindOf(part) {
				w.holders[part] = v.root()
			}
		}
	}
	return w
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
	if b.first != nil {
		e[named] = float32(b.mentions / (b.mentions + 0.5 + v.own/10))
		e[namedOften] = float32(min(1, strictmath.Log(1+b.mentions)/4))
		if other := b.first.root(); other != v {
			e[namedInCompany] = float32(n.company.likeness(v, other))
		}
	} else if len(v.Words) == 1 && s.Sources&(link.Title|link.BareTitle) == 0 {
		// Among many mentions of someone little known, some would give the full name.
		obscurity := max(0, 1.75-popularityOf(s))
		e[neverNamed] = float32(strictmath.Log(1+v.mentions)*n.shareOf(v, entitytype.Person)) * obscurity
	}
	if holder := w.holders[v]; holder != nil && (!holder.isLinked() || holder.link.Thing != s.Thing) && s.thing.Kind != link.Place {
		e[partOfAnother] = float32(holder.mentions / (holder.mentions + v.mentions))
	}
	if _, qualifier := s.thing.Split(); qualifier != "" && s.thing.Kind == link.Place {
		if region := n.spelled(namekey.Of(qualifier)); region != nil && region.root() != v {
			e[qualifierNamed] = float32(math.Sqrt(n.company.overlap(v, region.root())))
		}
	}
	if w.sport > 0 && s.thing.IsClub() {
		e[clubAmongClubs] = float32(n.company.share(v, func(other *variant) bool { return w.isClub[other.rank] }))
		e[clubInSport] = float32(w.sport)
	}
	return *e != evidence{}
}
