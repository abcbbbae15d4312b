package link

import (
	"cmp"
	"regexp"
	"strings"
)

// A Kind says what sort of thing something is.
type Kind uint8

// The kinds. Files hold their numbers.
const (
	Unknown Kind = iota
	Person
	Place
	Organization
	Team
	Product
	Work
	Event
	Concept
	Ambiguous // a disambiguation page, which is never a name's link
)

var kindNames = [...]string{"unknown", "person", "place", "organization", "team", "product", "work", "event", "concept", "ambiguous"}

func (k Kind) String() string { return kindNames[k] }

// nouns are those by which Wikipedia and Wikidata commonly describe each kind.
var nouns = map[Kind]string{
	Person: `actor actress activist architect artist astronaut athlete author bishop boxer businessman businesswoman character coach
		comedian commentator composer cricketer cyclist dancer diplomat director driver economist emperor engineer entertainer entrepreneur
		executive fighter filmmaker footballer golfer governor guitarist historian host journalist judge king lawyer manager mathematician
		minister musician novelist officer painter personality philosopher photographer physicist player poet politician presenter president
		producer queen rapper referee scientist screenwriter senator singer songwriter swimmer wrestler writer youtuber`,
	Place: `airport arena borough bridge building capital castle city commune country county district island lake mountain municipality
		neighborhood neighbourhood park province region river settlement stadium state street suburb town township village`,
	Organization: `agency airline association band bank broadcaster chain channel charity college company corporation duo group label league
		magazine manufacturer network newspaper organisation organization party publisher retailer school union university`,
	Team:      `club team`,
	Product:   `aircraft app automobile browser car console software smartphone`,
	Work:      `album anime book comics documentary ep film franchise game manga miniseries musical novel opera painting play poem series show single sitcom song soundtrack`,
	Event:     `attack award battle ceremony championship competition earthquake election festival holiday hurricane shooting tournament war`,
	Ambiguous: `disambiguation`,
}

// titleNouns are those that seldom end the name of anything else.
var titleNouns = map[Kind]string{
	Place: `Airport Arena Bridge County District Island Islands Lake Peninsula Prefecture Province Republic River Square Stadium Station Valley`,
	Organization: `Administration Agency Airlines Airways Army Assembly Association Bank Bureau College Commission Committee Company Congress
		Corporation Council Court Department Federation Foundation Group Inc. Institute League Ministry Motors Navy News Organization Parliament
		Party Police Records Senate Studios Union University`,
	Event: `Award Awards Championship Championships Cup Festival Olympics Prix Prize`,
}

var kindOfNoun, kindOfTitleNoun = byNoun(nouns), byNoun(titleNouns)

func byNoun(nouns map[Kind]string) map[string]Kind {
	kinds := map[string]Kind{}
	for kind, words := range nouns {
		for word := range strings.FieldsSeq(words) {
			kinds[word] = kind
		}
	}
	return kinds
}

var (
	// afterHead is where a description goes on from its noun.
	afterHead = regexp.MustCompile(`[,;(]| (in|of|by|from|for|on|at|to|with|that|which|who|based|born|located|representing|directed|produced|page)\b`)
	firmTitle = regexp.MustCompile(` (Inc|Ltd|Bros)\.$`)
	teamTitle = regexp.MustCompile(`(^| )(A\.?)?(F\.?C|C\.?F)\.?( |$)| national .*team$`)
)

// describedKind returns the kind of what a few words describe, as "1999 film by Ang Lee" does a work.
func describedKind(description string) Kind {
	words := strings.FieldsFunc(afterHead.Split(description, 2)[0], func(r rune) bool { return r == ' ' || r == '-' })
	if len(words) == 0 {
		return Unknown
	}
	if last := words[len(words)-1]; len(words) == 1 || last == "EP" || last == "YouTuber" {
		return kindOfNoun[strings.ToLower(last)]
	}
	return kindOfNoun[words[len(words)-1]] // with a capital it is part of a name
}

// titledKind returns the kind that a name's own noun gives, as in "Bank of England".
func titledKind(name string) Kind {
	head := afterHead.Split(name, 2)[0]
	if head == name && !strings.Contains(name, " ") || strings.HasPrefix(name, "The ") || strings.Contains(name, ":") {
		return Unknown
	}
	return kindOfTitleNoun[head[strings.LastIndexByte(head, ' ')+1:]]
}

// refineKind fills in a kind that is unknown, and tells teams from other organisations.
func refineKind(t Thing) Kind {
	name, qualifier := t.Split()
	qualified, described, titled := describedKind(qualifier), describedKind(t.Description), titledKind(name)
	switch {
	case t.Kind == Ambiguous:
		return t.Kind
	case qualified != Unknown && qualified != Team:
		return qualified
	case described == Team && t.Kind != Person, teamTitle.MatchString(name) && !strings.ContainsAny(name, "–/") && cmp.Or(described, titled) != Place:
		return Team
	case firmTitle.MatchString(name), t.Kind == Product && (described == Organization || titled == Organization):
		return Organization
	case t.Kind == Concept, t.Kind == Person && t.QID == 0: // the second may be a guess from a first name
		return cmp.Or(described, titled, t.Kind)
	case t.Kind != Unknown && t.Kind != Organization && t.Kind != Team:
		return t.Kind
	case titled == Organization && described == Unknown:
		return titled
	case qualified == Team:
		return Team
	}
	return cmp.Or(t.Kind, described, titled)
}
