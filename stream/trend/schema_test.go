package trend_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"hybridseg/stream/demo"
	"hybridseg/stream/scan"
	"hybridseg/stream/trend"
)

// checker returns a check that a value fits a schema, and has no field that the schema lacks.
func checker(t *testing.T, name string) func(value any) error {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("../../docs/schema/" + name + ".schema.json")
	if err != nil {
		t.Fatal(err)
	}
	schema.AdditionalProperties = false
	return func(value any) error { return schema.Validate(asJSON(t, value)) }
}

func asJSON(t *testing.T, value any) map[string]any {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return decoded.(map[string]any)
}

func TestRecordsFitTheirSchemas(t *testing.T) {
	f := feed{demo.Posts()[:2000]}
	f.talk("Lisbon", 0, 1, 3) // weeks earlier, so that an empty window follows
	f.posts = append(f.posts, f.posts[0])
	f.posts[len(f.posts)-1].ID, f.posts[len(f.posts)-1].Text = "", "on 3 May 2024 at 5pm we paid $30 in Berlin"
	entity, window, mentions := checker(t, "entity"), checker(t, "window"), checker(t, "mentions")
	story, stories, checked := checker(t, "story"), 0, 0
	must := func(err error) {
		if checked++; err != nil {
			t.Fatal(err)
		}
	}
	engine := newEngine(t)
	for count, report := range scan.Windows(engine, trend.DefaultGrace, slices.Values(f.sorted()), nil) {
		must(window(report.Summary))
		for _, s := range report.Summary.Stories {
			stories++
			must(story(s))
		}
		for _, r := range report.Records {
			must(entity(r))
		}
		for r := range count.PostRecords(f.analysed(engine)) {
			must(mentions(r))
		}
	}
	if checked < len(f.posts) || stories == 0 {
		t.Errorf("only %d records were checked", checked)
	}
}

func TestTheSchemaRefusesWrongRecords(t *testing.T) {
	var f feed
	f.talk("Lisbon", 0, 1, 3)
	good, entity := asJSON(t, f.atNoon(newEngine(t)).Records[0]), checker(t, "entity")
	if good["type"] = "DISEASE"; entity(good) != nil {
		t.Error("a type of a user's own model was refused")
	}
	for field, value := range map[string]any{"type": "", "rank": 0, "aliases": nil, "window_end": "noon", "text": "a post"} {
		bad := maps.Clone(good)
		bad[field] = value
		if entity(bad) == nil {
			t.Errorf("%s = %v was accepted", field, value)
		}
	}
}
