package coref

import "hybridseg/ner/link"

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
	commonPhrase
	typeAgrees
	typeDisagrees
	personOfNoKind
	concept
	ambiguous
	team
	townTakenForClub
	nativeName
	translation
	englishWordAbroad
	englishInitialsAbroad
	surnameAbroad
	// Of the window.
	named
	namedOften
	namedInCompany
	neverNamed
	qualifierNamed
	partOfAnother
	clubAmongClubs
	clubInSport
	inField
	outOfField
	strangerToField

	features
	firstOfWindow = named
)

// Features names them, and gives each the weight that it has until labelled links show otherwise.
// Corpora are in English and are not live streams, so they say little of the last of them.
var Features = [features]link.Feature{
	{Name: "bias"}, {Name: "one word"}, {Name: "three words"}, {Name: "few letters"}, {Name: "only a hashtag"},
	{Name: "confidence"}, {Name: "keyphraseness"}, {Name: "common word"}, {Name: "lone first name", Start: -1},
	{Name: "lone word for a person"}, {Name: "full name of a person"},
	{Name: "log prior", Start: 1}, {Name: "prior"}, {Name: "links"}, {Name: "popularity"}, {Name: "popularity of one word"},
	{Name: "anchor"}, {Name: "redirect"}, {Name: "curated"}, {Name: "guessed"},
	{Name: "title"}, {Name: "bare title"}, {Name: "title words"}, {Name: "initials"},
	{Name: "one weak source"}, {Name: "faint title"}, {Name: "wrong case"}, {Name: "capitals for a word", Start: -4}, {Name: "has an item"}, {Name: "thing of no kind"},
	{Name: "lower case"}, {Name: "qualified"}, {Name: "title of a common phrase"},
	{Name: "type agrees", Start: 1}, {Name: "type disagrees", Start: -1}, {Name: "person of no kind"},
	{Name: "concept"}, {Name: "ambiguous"}, {Name: "team"}, {Name: "town taken for a club", Start: -4},
	{Name: "native name", Start: 2}, {Name: "translation", Start: 2},
	{Name: "English word abroad", Start: -6}, {Name: "English initials abroad", Start: -3}, {Name: "surname abroad", Start: -4},
	{Name: "named otherwise", Start: 2}, {Name: "named often", Start: 1}, {Name: "named in company", Start: 4},
	{Name: "never named in full", Start: -2}, {Name: "qualifier named", Start: 2}, {Name: "part of another name", Start: -2},
	{Name: "club among clubs", Start: 6}, {Name: "club in a window of sport", Start: 4},
	{Name: "in its field", Start: 2}, {Name: "out of its field", Start: -6}, {Name: "stranger to the field", Start: -4},
}
