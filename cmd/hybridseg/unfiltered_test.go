package main

import (
	"strings"
	"testing"
)

func TestAnUnfitNameIsInTheRecordsAndInNoTable(t *testing.T) {
	file := inputFile(t, "posts.jsonl", `{"id":"1","created_at":"2024-03-01T12:00:00Z","text":"we read about Pornhub in Lisbon"}`+"\n")
	for _, c := range []struct {
		args          string
		named, marked bool
	}{
		{"scan", false, false}, {"demo", false, false}, {"scan --unfiltered", true, false},
		{"scan --json", true, true}, {"tag --json", true, true},
	} {
		out := invoke(t, "", append(strings.Fields(c.args), file)...).out
		if !strings.Contains(out, "Lisbon") || strings.Contains(out, "Pornhub") != c.named || strings.Contains(out, `"sensitive":true`) != c.marked {
			t.Errorf("%s printed %s", c.args, out)
		}
	}
}
