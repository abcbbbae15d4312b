package subtype_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
)

func profile(name, entityType, context string) subtype.Profile {
	p := subtype.Profile{Name: name, Type: entityType, Words: []lexicon.Hash{lexicon.HashWord(name)}}
	for word := range strings.FieldsSeq(context) {
		p.Context = append(p.Context, lexicon.HashWord(word))
	}
	return p
}

// learn returns the file of a typer whose classifier has seen nothing, so that only the gazetteers
// and unlabelled contexts can have taught it.
func learn(t *testing.T) (*lexicon.Lexicon, []byte) {
	t.Helper()
	builder := lexicon.NewBuilder()
	var profiles []subtype.Profile
	for i := range 200 {
		team, company, either := fmt.Sprint("team", i), fmt.Sprint("company", i), fmt.Sprint("either", i)
		builder.Entry([]string{team}).Lists = lexicon.Team
		builder.Entry([]string{company}).Lists = lexicon.Company
		builder.Entry([]string{either}).Lists = lexicon.Team | lexicon.Company
		profiles = append(profiles,
			profile(fmt.Sprint("person", i), "person", strings.Repeat("said ", 400)),
			profile(team, "organization", strings.Repeat("goal derby ", 20)),
			profile(company, "organization", strings.Repeat("shares profit ", 20)),
			profile(either, "organization", strings.Repeat("goal derby offside ", 20))) // only sampling can place "offside"
	}
	lex, err := lexicon.Open(builder.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	senses := subtype.Senses{}
	senses.Add([]string{"quartet"}, subtype.Band, 5)
	var typer subtype.Typer
	if typer.Topics, err = subtype.LearnTopics(t.Context(), lex, profiles, senses); err != nil {
		t.Fatal(err)
	}
	if typer.Classifier, err = subtype.LearnClassifier(t.Context(), lex, nil); err != nil {
		t.Fatal(err)
	}
	file, err := typer.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return lex, file
}

func TestAnUnlistedNameIsTypedByItsContext(t *testing.T) {
	lex, file := learn(t)
	typer, err := subtype.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, entityType, context, want string }{
		{"zorvo", "organization", "goal derby goal derby", "sports_team"},
		{"zorvo", "organization", "shares profit shares profit", "company"},
		{"zorvo", "organization", strings.Repeat("offside ", 8), "sports_team"},
		{"zorvo", "organization", "nothing known", ""},
		{"zorvo", "work", "goal derby goal derby", ""},
		{"quartet", "organization", "", "band"},
	} {
		if got := typer.Label(lex, new(profile(c.name, c.entityType, c.context))).Subtype(); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestTheFileIsReproducibleAndShowsDamage(t *testing.T) {
	_, file := learn(t)
	if _, again := learn(t); !bytes.Equal(file, again) {
		t.Error("the same profiles gave two files")
	}
	if _, err := subtype.Open(file[:len(file)-1]); err == nil {
		t.Error("a file that was cut short opened")
	}
}
