package link

import "strings"

// A Field is a walk of life. Things that are talked of together are mostly of one.
type Field uint8

// NoField is that of most things.
const NoField Field = 0

// fieldWords has a line for each field, with the words by which things in it are described.
var fieldWords = [...]string{
	`football footballer soccer f.c. a.f.c. fc cf uefa fifa`,
	`nfl quarterback gridiron`,
	`basketball nba`,
	`baseball`,
	`cricket cricketer`,
	`tennis`,
	`rugby`,
	`hockey`,
	`golf golfer`,
	`racing formula nascar`,
	`wrestler wrestling boxer boxing fighter`,
	`singer rapper band musician album song songwriter music musical record guitarist`,
	`actor actress film filmmaker television tv sitcom cinematic comedian screenwriter character comics awards`,
	`politician political president minister senator governor senate election statesman`,
	`software computer computing programming internet console smartphone game`,
	`astrology zodiac`,
}

var fieldOfWord = func() map[string]Field {
	fields := map[string]Field{}
	for i, words := range fieldWords {
		for word := range strings.FieldsSeq(words) {
			fields[word] = Field(i + 1)
		}
	}
	return fields
}()

// Field goes by the first word that tells, in the title's qualifier, the description, or a team's name.
// A place has none, since everything happens somewhere.
func (t Thing) Field() Field {
	if t.Kind == Place {
		return NoField
	}
	name, qualifier := t.Split()
	if t.Kind != Team && t.Kind != Organization && t.Kind != Event {
		name = ""
	}
	for _, text := range [...]string{qualifier, t.Description, name} {
		if strings.Contains(text, "American football") || strings.Contains(text, "National Football League") {
			return fieldOfWord["nfl"]
		}
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == ',' || r == '-' }) {
			if field := fieldOfWord[strings.ToLower(word)]; field != NoField {
				return field
			}
		}
	}
	return NoField
}
