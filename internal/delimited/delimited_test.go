package delimited_test

import (
	"slices"
	"testing"

	"hybridseg/internal/delimited"
)

func TestALineIsSplitAtItsLikeliestSeparator(t *testing.T) {
	for line, want := range map[string][]string{
		"":                    {""},
		"one cell":            {"one cell"},
		"a, b; c":             {"a", "b; c"},
		"a; b, c":             {"a", "b, c"},
		"a, b\tc":             {"a, b", "c"},
		"a|b\t\r\n":           {"a", "b"},
		`"a, b"; "c ""d"""`:   {"a, b", `c "d"`},
		`a "b, c" d; 5" disk`: {`a "b, c" d`, `5" disk`},
	} {
		if got := delimited.Split(line, delimited.Separators(line)[0]); !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", line, got, want)
		}
	}
}
