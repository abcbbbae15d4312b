package coref

import (
	"slices"
	"strings"

	"hybridseg/internal/strictmath"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/link"
	"hybridseg/segment/lexicon"
)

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
	if s.Sources&(link.Title|link.BareTitle) != 0 && len(v.Letters) <= 5 && s.thing.Kind != link.Place && !startsInCapitals(s.thing.Title) {
		e[shouted] = v.capitalsShare() * float32(v.mentions/(v.mentions+1)) // "ISIS" is not Isis
	}
	e[commonPhrase] = flag(s.thing.Kind == link.Unknown && endsInLowerCase(s.thing.Title))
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
	if len(v.abroad) > 0 {
		describeAbroad(e, v, s)
	}
}

// describeAbroad adds what follows from a name's use in other languages. The knowledge base is mostly
// English: a German "Rat" is no rodent, and a Spanish "PP" is not what English shortens so.
func describeAbroad(e *evidence, v *variant, s *sense) {
	const longestInitials = 3
	abroad, isOwnTitle := float32(v.abroadShare()), s.Sources&(link.Title|link.BareTitle) != 0
	isWord := s.Case == link.Lower || s.thing.Kind == link.Concept || s.thing.Kind == link.Unknown && isOwnTitle
	if s.thing.Kind == link.Person && !isOwnTitle {
		e[surnameAbroad] = abroad * e[lonePersonWord] * obscurityOf(s)
	}
	switch {
	case s.Native:
		e[nativeName] = abroad
	case isWord && len(v.Words) == 1:
		e[englishWordAbroad] = abroad * max(e[commonWord], e[lowerCase], e[concept])
	case v.Capitals && (len(v.Letters) <= longestInitials || s.Sources&link.Initials != 0):
		e[englishInitialsAbroad] = abroad * max(1-s.Prior, 1-e[popularity])
	case s.Sources&(link.Title|link.BareTitle|link.TitleWords|link.Guessed) == 0: // as "Londres" is
		e[translation] = abroad * s.Prior * e[typeAgrees] * min(1, e[popularity])
	}
}

func endsInLowerCase(title string) bool {
	last := title[strings.LastIndexByte(title, ' ')+1:]
	return last != "" && 'a' <= last[0] && last[0] <= 'z' && !strings.HasSuffix(last, ")")
}

func startsInCapitals(title string) bool {
	start := title[:min(2, len(title))]
	return start == strings.ToUpper(start)
}

func (v *variant) mayBeClub() bool {
	return slices.ContainsFunc(v.senses, func(s sense) bool { return s.thing.IsClub() })
}

// popularityOf is about 2 for the best-known things, 1 for the ten thousandth and 0 for the least.
func popularityOf(s *sense) float32 { return float32(13-strictmath.Log(float64(s.Thing)+100)) / 4 }

// obscurityOf is 0 for those whom everyone knows by one word.
func obscurityOf(s *sense) float32 { return max(0, 1.75-popularityOf(s)) }
