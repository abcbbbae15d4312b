package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"hybridseg/stream/trend"
	"hybridseg/systemtest/testenv"
)

// A textCase says what tag and scan must make of a file of invented posts.
type textCase struct {
	File string
	Args []string
	Tag  []struct {
		ID      string
		Must    []string
		MustNot []string `json:"must_not"` // in any entity
		Types   map[string]string
	}
	Scan *struct {
		OneRow []struct {
			Spellings []string
			Authors   int
		} `json:"one_row"`
		Absent   []string
		Outranks []struct {
			Name  string
			Above []string
		}
	}
}

func TestTextAsPeopleWriteIt(t *testing.T) {
	t.Chdir("testdata/text")
	expected, err := os.ReadFile("expected.jsonl")
	testenv.Must(t, err)
	for _, c := range parseLines[textCase](t, string(expected)) {
		t.Run(c.File, func(t *testing.T) {
			if c.Scan != nil {
				c.checkScan(t)
			} else {
				c.checkTag(t)
			}
		})
	}
}

func (c textCase) output(t *testing.T, command string) string {
	return invoke(t, "", append([]string{command, "--json", c.File}, c.Args...)...).expect(t, 0).out
}

func (c textCase) checkTag(t *testing.T) {
	found := map[string]map[string]string{} // by post, each entity's type
	for _, p := range parseLines[struct {
		ID       string
		Entities []struct{ Text, Type string }
	}](t, c.output(t, "tag")) {
		found[p.ID] = map[string]string{}
		for _, e := range p.Entities {
			found[p.ID][e.Text] = e.Type
		}
	}
	for _, want := range c.Tag {
		types, right := found[want.ID]
		for _, name := range want.Must {
			right = right && types[name] != "" && (want.Types[name] == "" || want.Types[name] == types[name])
		}
		for name := range types {
			right = right && !slices.ContainsFunc(want.MustNot, func(word string) bool {
				return strings.Contains(strings.ToLower(name), strings.ToLower(word))
			})
		}
		if !right {
			t.Errorf("got %q, want %+v", types, want)
		}
	}
}

func (c textCase) checkScan(t *testing.T) {
	records := parseLines[trend.Record](t, c.output(t, "scan"))
	fullest := slices.MaxFunc(records, func(a, b trend.Record) int { return a.WindowPosts - b.WindowPosts })
	bare := func(name string) string { return strings.NewReplacer(" ", "", "#", "").Replace(strings.ToLower(name)) }
	named := func(names ...string) []trend.Record {
		return slices.DeleteFunc(slices.Clone(records), func(r trend.Record) bool {
			return !r.WindowEnd.Equal(fullest.WindowEnd) || !slices.ContainsFunc(append([]string{r.Key, r.Name}, r.Aliases...), func(own string) bool {
				return slices.ContainsFunc(names, func(name string) bool { return bare(name) == bare(own) })
			})
		})
	}
	for _, want := range c.Scan.OneRow {
		if got := named(want.Spellings...); len(got) != 1 || got[0].Authors != want.Authors {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if got := named(c.Scan.Absent...); len(got) > 0 {
		t.Errorf("got %+v, want no such row", got)
	}
	for _, want := range c.Scan.Outranks {
		winner := named(want.Name)
		if len(winner) == 0 || slices.ContainsFunc(named(want.Above...), func(r trend.Record) bool { return r.Rank <= winner[0].Rank }) {
			t.Errorf("got %+v, want %+v", winner, want)
		}
	}
}
