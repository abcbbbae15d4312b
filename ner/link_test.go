package ner_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/ner/link"
)

var (
	ofPlayer = []string{
		"what a goal by %s", "I think %s is the best player here", "%s scores again", "a great pass from %s", "well played %s",
		"the referee has booked %s", "%s was brilliant tonight", "so happy for %s",
	}
	ofClub   = []string{"%s sign a new striker", "the new manager of %s is good", "%s have won the league", "I support %s", "%s fans are singing"}
	ofTown   = []string{"the roads in %s are flooded", "I live in %s", "it is snowing in %s", "we drove to %s", "a fire in the centre of %s"}
	ofFilm   = []string{"just watched %s at the cinema", "%s is the best film of the year", "the trailer for %s is out", "going to see %s tonight"}
	ofAnyone = []string{"happy birthday %s", "I had lunch with %s", "thanks for the lift %s", "my brother %s is late again"}
)

// talk returns posts that all differ, each naming a name and then one of its company.
func talk(posts int, patterns []string, name string, company ...string) (texts []string) {
	endings := []string{"", ", honestly", ", I reckon", ", they say", ", no doubt", ", at last", ", of course"}
	for i := range posts {
		text := fmt.Sprintf(patterns[i%len(patterns)], name) + endings[i/len(patterns)%len(endings)]
		if company != nil {
			text += ". Now over to " + company[i%len(company)]
		}
		texts = append(texts, text)
	}
	return texts
}

// entityOf returns the entity that has a name as its key or an alias.
func entityOf(result *ner.Result, name string) *ner.Entity {
	for i, e := range result.Entities {
		if e.Key == ner.Key(name) || slices.Contains(e.Aliases, ner.Key(name)) {
			return &result.Entities[i]
		}
	}
	return &ner.Entity{Name: "no entity for " + name}
}

func recognize(p *ner.Pipeline, texts ...[]string) *ner.Result {
	return p.Recognize(analyze(p, slices.Concat(texts...)))
}

func TestTheWindowChoosesTheLink(t *testing.T) {
	p, clubs := pipeline(t, ner.Config{}), []string{"Arsenal", "Manchester United", "Tottenham Hotspur"}
	for _, c := range []struct {
		name, title, entityType string
		window                  [][]string
	}{
		{"Swansea", "Swansea", ner.Location, [][]string{talk(10, ofTown, "Swansea", "Cardiff", "Wales")}},
		{"Swansea", "Swansea City A.F.C.", ner.Organization, [][]string{talk(10, ofClub, "Swansea", clubs...)}},
		{"KDB", "Kevin De Bruyne", ner.Person, [][]string{talk(10, ofPlayer, "KDB", clubs...), talk(10, ofPlayer, "Kevin De Bruyne", clubs...)}},
		{"Ivanovic", "", ner.Person, [][]string{talk(40, ofPlayer, "Ivanovic", clubs...)}},
		{"Orlovale", "", ner.Person, [][]string{talk(10, ofPlayer, "Orlovale", clubs...)}},
		{"Mike Dean", "Mike Dean (referee)", ner.Person, [][]string{talk(40, ofPlayer, "Mike Dean", clubs...)}},
	} {
		if e := entityOf(recognize(p, c.window...), c.name); e.Wikipedia != c.title || e.Type != c.entityType {
			t.Errorf("%s: got %+v, want %q, a %s", c.name, e, c.title, c.entityType)
		}
	}
}

func TestASeriesIsNotItsSequel(t *testing.T) {
	base, err := ner.ShippedKnowledgeBase()
	if err != nil {
		t.Fatal(err)
	}
	for name, title := range map[string]string{"iPhone": "IPhone", "Super Bowl": "Super Bowl", "The Sims 4": "The Sims 4", "GTA 5": "Grand Theft Auto V"} {
		if senses := base.AppendSenses(nil, link.Hash(name), ""); len(senses) == 0 || base.Thing(senses[0].Thing).Title != title {
			t.Errorf("%s is not %q: %+v", name, title, senses)
		}
	}
}

func TestALinkGivesTheNameAndTheItem(t *testing.T) {
	e := entityOf(recognize(pipeline(t, ner.Config{}), talk(5, ofTown, "the USA"), talk(3, ofTown, "the US")), "US")
	if e.Name != "United States" || e.Wikidata != "Q30" || e.Description == "" || e.Key != "usa" {
		t.Errorf("got %+v", e)
	}
}

func TestNamesOfOneThingShareAnEntity(t *testing.T) {
	p, team, cast := pipeline(t, ner.Config{}), []string{"Zentrovia United", "Pavel Drasko", "Ines Korvath"}, []string{"Mirela Voskane", "Tobias Renk"}
	for _, c := range []struct {
		full, other       string
		patterns, company []string
	}{
		{"Dara Van Quill", "DVQ", ofPlayer, team},
		{"Dara Van Quill", "dvq", ofPlayer, team},
		{"Tamsin Orlovale", "Orlo", ofPlayer, team},
		{"Tamsin Orlovale", "Tamsin", ofPlayer, team},
		{"Steve McQuarran", "Steve McQuaran", ofPlayer, team},
		{"Anton Zehaf-Miro", "Anton Zahaf-Miro", ofPlayer, nil},
		{"Verrin Rovers", "VRFC", ofClub, team},
		{"Verrin Rovers", "Rovers", ofClub, team},
		{"Harkness Quay Falling", "HQF", ofFilm, cast},
		{"The Zentrovia Conspiracy", "Zentrovia Conspiracy", ofFilm, cast},
		{"Everything Everywhere All at Once", "EEAAO", ofFilm, cast},
		{"Everything Everywhere All at Once", "Everything Everywhere", ofFilm, cast},
		{"Mad Max: Fury Road", "Fury Road", ofFilm, cast},
		{"Mad Max: Fury Road", "Mad Max", ofFilm, cast},
		{"Shah Rukh Khan", "SRK", ofAnyone, nil},
		{"Manchester United", "MUFC", ofClub, nil},
		{"Trinidad and Tobago", "Trinidad & Tobago", ofTown, nil},
		{"Trinidad and Tobago", "Trinidad", ofTown, []string{"Jamaica", "Costa Rica"}},
	} {
		result := recognize(p, talk(20, c.patterns, c.full, c.company...), talk(14, c.patterns, c.other, c.company...))
		if full, other := entityOf(result, c.full), entityOf(result, c.other); full != other {
			t.Errorf("%s and %s are apart: %+v and %+v", c.full, c.other, full, other)
		}
	}
}

func TestNamesakesStayApart(t *testing.T) {
	p, team := pipeline(t, ner.Config{}), []string{"Zentrovia United", "Pavel Drasko"}
	type use struct {
		name              string
		patterns, company []string
	}
	for _, pair := range [][2]use{
		{{"Tamsin Orlovale", ofPlayer, team}, {"Piet Orlovale", ofPlayer, team}},
		{{"Maria Orlovalesky", ofPlayer, nil}, {"Mario Orlovalesky", ofPlayer, nil}},
		{{"Verrin Rovers", ofClub, team}, {"Verrin", ofTown, nil}},
		{{"FC Verrin", ofClub, team}, {"Verrin", ofTown, nil}},
		{{"Leicester City", ofClub, []string{"Arsenal"}}, {"Leicester", ofTown, []string{"Nottingham"}}},
		{{"Manchester City", ofClub, []string{"Arsenal"}}, {"Manchester United", ofClub, []string{"Arsenal"}}},
		{{"Taylor Swift", ofAnyone, []string{"Nashville"}}, {"Taylor", ofPlayer, team}},
		{{"Justin Bieber", ofPlayer, nil}, {"Justin", ofAnyone, nil}},
		{{"Michael Jackson", ofPlayer, []string{"Motown"}}, {"Michael", ofAnyone, nil}},
		{{"Dara Van Quill", ofPlayer, team}, {"DVQ", []string{"shares in %s are falling", "I bought a laptop from %s"}, []string{"Nasdaq", "Intel"}}},
		{{"North Korea", ofTown, []string{"China"}}, {"South Korea", ofTown, []string{"China"}}},
	} {
		a, b := pair[0], pair[1]
		result := recognize(p, talk(20, a.patterns, a.name, a.company...), talk(14, b.patterns, b.name, b.company...))
		if first, second := entityOf(result, a.name), entityOf(result, b.name); first == second || first.Key == "" || second.Key == "" {
			t.Errorf("%s and %s: got %+v and %+v", a.name, b.name, first, second)
		}
	}
}

func TestSignsTellProgrammingLanguagesApart(t *testing.T) {
	patterns := []string{"I am learning %s and Java", "we rewrote it in %s", "a new compiler for %s is out", "%s is faster than Python"}
	result := recognize(pipeline(t, ner.Config{Names: []ner.Name{{Name: "C"}}}), talk(8, patterns, "C"), talk(8, patterns, "C++"), talk(8, patterns, "C#"))
	for _, name := range []string{"C", "C++", "C#"} {
		if e := entityOf(result, name); e.Key != strings.ToLower(name) || len(e.Aliases) > 0 {
			t.Errorf("%s: got %+v", name, e)
		}
	}
}

func TestNamesInPiecesAreCompleted(t *testing.T) {
	p := pipeline(t, ner.Config{})
	for text, want := range map[string]string{
		"we flew to Bosnia and Herzegovina last week":        "Bosnia and Herzegovina/1",
		"we flew to antigua and barbuda last week":           "Antigua and Barbuda/1",
		"I loved Star Wars: The Force Awakens so much":       "Star Wars: The Force Awakens/1",
		"we flew to Lisbon and Madrid last week":             "Lisbon/1, Madrid/1",
		"we flew to Trinidad\nand Tobago is next on my list": "Tobago/1, Trinidad/1",
	} {
		if got := strings.Join(rows(p, text), ", "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestListedNamesKeepTheirIDs(t *testing.T) {
	names := []ner.Name{{Name: "Acme", ID: "7"}, {Name: "Acme Holdings", ID: "7"}, {Name: "Zentrovia"}}
	result := recognize(pipeline(t, ner.Config{Names: names}), []string{"acme holdings is leaving Zentrovia", "so is Acme"})
	if len(result.Entities) != 2 || result.Entities[0].ID != "7" || result.Entities[0].Name != "Acme" || result.Entities[1].ID != "" {
		t.Errorf("got %+v", result.Entities)
	}
	if _, err := ner.New(ner.Config{Names: []ner.Name{{Name: "Acme", ID: "7"}, {Name: "ACME", ID: "8"}}}); err == nil {
		t.Error("a name was given two ids")
	}
}

func TestAnotherKnowledgeBaseTakesTheShippedOnesPlace(t *testing.T) {
	var builder link.Builder
	builder.Add(link.Thing{Title: "Port Verrin", Kind: link.Place}, 1, []link.Alias{{Name: "Port Verrin", Weight: 1}})
	file, _ := builder.Bytes()
	base, err := link.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	own := pipeline(t, ner.Config{KnowledgeBase: base})
	result := recognize(own, talk(4, ofTown, "Port Verrin", "London"))
	if entityOf(result, "Port Verrin").Wikipedia != "Port Verrin" || entityOf(result, "London").Wikipedia != "" {
		t.Errorf("got %+v", result.Entities)
	}
	if own.Fingerprint() == pipeline(t, ner.Config{}).Fingerprint() {
		t.Error("the fingerprint is the shipped one's")
	}
}

func TestLinksDoNotFollowTheOrderOfPosts(t *testing.T) {
	p, clubs := pipeline(t, ner.Config{}), []string{"Arsenal", "Man Utd", "MUFC", "Wenger", "Swansea"}
	texts := slices.Concat(talk(20, ofClub, "Swansea", clubs...), talk(9, ofPlayer, "KDB", clubs...), talk(9, ofPlayer, "Kevin De Bruyne", clubs...))
	want, random := recognize(p, texts).Entities, rand.New(rand.NewPCG(1, 2))
	for range 5 {
		random.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
		if got := recognize(p, texts).Entities; !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v\nwant %+v", got, want)
		}
	}
}
