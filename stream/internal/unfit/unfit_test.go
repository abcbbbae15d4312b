package unfit_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/stream/internal/unfit"
)

func TestGrades(t *testing.T) {
	for _, c := range []struct {
		why, lang, names string
		want             unfit.Grade
	}{
		{"terms", "en", "Porn, Free Porn, Blow Job, blow-job, Sex, Hot Sex, Huge Dick, Pornhub", unfit.Sensitive},
		{"plurals", "en", "Sluts, MILFs, Pussies, Bitches, Slut's", unfit.Sensitive},
		{"stretched", "en", "Pooooorn, sluuut, Sexxx", unfit.Sensitive},
		{"hashtags", "", "#FreePornVideos, #hotmilf, #blowjobqueen, #porn2031, #free_porn", unfit.Sensitive},
		{"disguised", "en", "p0rn, $lut, pоrn, ＰＯＲＮ", unfit.Sensitive},
		{"Spanish", "es", "Putas, Sexo, Pollas, porno", unfit.Sensitive},
		{"Portuguese", "pt", "Putaria, Bunda", unfit.Sensitive},
		{"French", "fr", "Salopes, Bite, plan cul", unfit.Sensitive},
		{"German", "de", "Schlampen, Muschi", unfit.Sensitive},
		{"Japanese", "ja", "エロ, エロ動画, 無料エロ動画まとめ, セックス", unfit.Sensitive},
		{"unlabelled", "", "Putaria, Schlampe, セックス", unfit.Sensitive},
		{"swearing", "en", "shit, holy shiiiit, damn, WTF", unfit.Swearing},
		{"French swearing", "fr", "merde, con", unfit.Swearing},
		{"inside words", "en", "Scunthorpe, Penistone, Essex, Sussex, Arsenal, Niger, Nigeria, Shiite, spices, Hancock, #ScunthorpeUnited, pen is", unfit.Fit},
		{"inside Japanese words", "ja", "ピエロ, フェラーリ, エセックス, イエロー, バカンス, イブラヒモビッチ", unfit.Fit},
		{"names", "en", "Dick Van Dyke, #DickVanDyke, Moby Dick, Sex Pistols, Philip K. Dick, Dick Voskane, Cummings, Osric Dicken", unfit.Fit},
		{"news", "en", "sexual assault, rape trial, sex trafficking, same-sex marriage, child abuse", unfit.Fit},
		{"harmless in English", "en", "Bite, Comic Con, Bunda", unfit.Fit},
		{"harmless in Spanish", "es", "Negro, Kike, con", unfit.Fit},
		{"harmless in German", "de", "dick", unfit.Fit},
		{"harmless in Swedish", "sv", "slut", unfit.Fit},
	} {
		for name := range strings.SplitSeq(c.names, ", ") {
			if got := unfit.Name(ner.Key(name), c.lang, false); got != c.want {
				t.Errorf("%s: %q in %q has grade %d, want %d", c.why, name, c.lang, got, c.want)
			}
		}
	}
}

func TestAnArticleExcusesOnlyAWordWithTwoSenses(t *testing.T) {
	for key, want := range map[string]unfit.Grade{"velvet cock inn": unfit.Fit, "velvet porn inn": unfit.Sensitive, "cock": unfit.Sensitive} {
		if got := unfit.Name(key, "en", true); got != want || unfit.Phrase(key, "en") != unfit.Sensitive {
			t.Errorf("%q has grade %d as a linked name, want %d; and %d as a phrase", key, got, want, unfit.Phrase(key, "en"))
		}
	}
}

func TestPosts(t *testing.T) {
	for _, c := range []struct {
		lang, words, hashtags string
		want                  bool
	}{
		{"en", "free p0rn all night", "", true},
		{"en", "sexy and nude all night", "", true},
		{"en", "all night", "hotmilf", true},
		{"ja", "今夜は無料エロ動画をどうぞ", "", true},
		{"en", "what a fucking goal", "scunthorpe", false},
		{"es", "un gol de puta madre", "", false},
		{"en", "a teacher is charged with sex offences", "", false},
		{"en", "dick van dyke is 100", "dickvandyke", false},
	} {
		if got := unfit.Post(strings.Fields(c.words), strings.Fields(c.hashtags), c.lang); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}

func TestEveryTermIsAKeyAndIsCaught(t *testing.T) {
	paths, _ := filepath.Glob("terms/*.txt")
	if len(paths) == 0 {
		t.Fatal("no lists")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		lang, heading := strings.TrimSuffix(filepath.Base(path), ".txt"), ""
		for term := range strings.FieldsSeq(string(text)) {
			if term[0] == '[' {
				heading = term
			} else if key := strings.ReplaceAll(term, "_", " "); ner.Key(key) != key || (unfit.Phrase(key, lang) == unfit.Fit) != (heading == "[harmless]") {
				t.Errorf("%s %s: %q has the key %q and grade %d", path, heading, term, ner.Key(key), unfit.Phrase(key, lang))
			}
		}
	}
}

func BenchmarkName(b *testing.B) {
	keys := []string{"mirela voskane", "arsenal", "port verrin", "best supporting actress", "mondaymotivation", "東京"}
	for i := 0; b.Loop(); i++ {
		unfit.Name(keys[i%len(keys)], "en", false)
	}
}
