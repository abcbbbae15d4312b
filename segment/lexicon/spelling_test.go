package lexicon_test

import "testing"

var common = map[string]float64{
	"goal": 1e-4, "good": 1e-3, "god": 1e-4, "so": 1e-3, "www": 1e-5, "happy": 1e-4,
}

func TestUnstretch(t *testing.T) {
	lex := open(t, builderOf(common).Bytes())
	for key, want := range map[string]string{
		"gooooal": "goal", "goooood": "good", "sooo": "so", "happyyyy": "happy",
		"www": "www", "good": "good", "1000": "1000", "": "",
	} {
		if got := lex.Unstretch(key); got != want {
			t.Errorf("%q became %q, want %q", key, got, want)
		}
	}
}
