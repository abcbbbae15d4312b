package lang

import (
	"hybridseg/internal/envelope"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/sections"
	"hybridseg/ner/tagger"
)

// Types are those of the taggers that learn from Corpora. The shipped model's start with the same.
var Types = []string{entitytype.Person, entitytype.Location, entitytype.Organization}

var taggersFormat = envelope.Format{Name: "Indian taggers", Magic: "HSEG-IND", Version: 1}

// TaggersFile returns the file that ships a tagger for each of some languages.
func TaggersFile(languages []*Language, taggers []*tagger.Model) ([]byte, error) {
	var body []byte
	for i, model := range taggers {
		content, err := model.AppendBinary(nil)
		if err != nil {
			return nil, err
		}
		body = sections.Append(body, languages[i].Tag, content)
	}
	return taggersFormat.Seal(body), nil
}

// TaggerIn returns the language's tagger, or nil if the file has no sound one.
func (l *Language) TaggerIn(file []byte) *tagger.Model {
	body, _, _ := taggersFormat.Open(file)
	contents, _ := sections.Split(body)
	if model, ok := tagger.Decode(contents[l.Tag]); ok {
		return model
	}
	return nil
}
