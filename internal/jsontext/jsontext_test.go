package jsontext_test

import (
	"encoding/json"
	"testing"

	"hybridseg/internal/jsontext"
)

func TestValuesAreWrittenAsEncodingJSONDoes(t *testing.T) {
	check := func(got []byte, value any) {
		t.Helper()
		if want, err := json.Marshal(value); err != nil || string(got) != string(want) {
			t.Fatalf("got %s, want %s (%v)", got, want, err)
		}
	}
	for n := -200; n < 30_000; n++ {
		check(jsontext.AppendInt(nil, n), n)
		for _, x := range []float64{float64(n) / 100, float64(n) / 7, float64(n) * 1234.56} {
			check(jsontext.AppendFloat(nil, x), x)
		}
	}
	for r := range rune(0x2100) {
		check(jsontext.AppendString(nil, "a"+string(r)), "a"+string(r))
	}
}
