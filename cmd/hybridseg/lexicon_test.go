package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const smallWiki = `<mediawiki><page><title>Orlovale</title><ns>0</ns><revision><text>
Hoy la [[Feria del Viento Azul]] abre sus puertas.
[[नीली झील]] के पास एक गाँव है।
</text></revision></page></mediawiki>`

func TestABuiltLexiconSegmentsItsLanguageAndKeepsEnglish(t *testing.T) {
	lexicon := filepath.Join(t.TempDir(), "own.lex")
	invoke(t, smallWiki, "lexicon", "build", "-", "--out", lexicon).expect(t, 0, "stdin: 1 article with 16 words")

	const english = "We landed in Lisbon with Barack Obama today\n"
	for post, phrase := range map[string]string{"mañana vamos a la feria del viento azul con los niños": "feria del viento azul", "आज हम नीली झील गए": "नीली झील"} {
		for _, flags := range [][]string{nil, {"--lexicon", lexicon}} {
			out := invoke(t, post+"\n", append([]string{"tag", "-", "--format=text"}, flags...)...).expect(t, 0).out
			if strings.Contains(out, "| "+phrase+" |") != (flags != nil) {
				t.Errorf("with flags %q: %s", flags, out)
			}
		}
	}
	if got, want := invoke(t, english, "tag", "-", "--format=text", "--lexicon", lexicon).out, invoke(t, english, "tag", "-", "--format=text").out; got != want {
		t.Errorf("English became %s, from %s", got, want)
	}
	if out := invoke(t, "", "lexicon", "show", "--lexicon", lexicon, "Feria del Viento Azul").out; !strings.HasPrefix(out, "feria del viento azul\n  frequency") {
		t.Error(out)
	}
}

func TestAFailedBuildLosesNothing(t *testing.T) {
	out, dump := inputFile(t, "own.lex", "the old lexicon"), inputFile(t, "dump.xml", smallWiki)
	build := func(stdin string, args ...string) invocation {
		return invoke(t, stdin, slices.Concat([]string{"lexicon", "build"}, args)...)
	}
	build(smallWiki[:100], "-", "--out", out).expect(t, 1, "stdin: the dump is cut short")
	build("", dump, "--out", out, "--memory", "2").expect(t, 2, "give at least 192MiB")
	build("", dump, "--out", out, "--memory", "lots").expect(t, 2, "expected a size")
	build("", dump, "--out", out, "--over", dump).expect(t, 1, "not a hybridseg lexicon")
	build("", dump, "--out", dump).expect(t, 2, "also an input")
	files, _ := os.ReadDir(filepath.Dir(out))
	if old, _ := os.ReadFile(out); string(old) != "the old lexicon" || len(files) != 1 {
		t.Errorf("--out holds %q, in a folder of %v", old, files)
	}
}

func TestLexiconShow(t *testing.T) {
	for phrase, want := range map[string]string{
		"NEW York": "location", "#prayforjapan": "pray for japan\n", "#Orlovale": "orlovale\n  unknown\n", "gooooal": "goal\n  frequency",
	} {
		if out := invoke(t, "", "lexicon", "show", phrase).expect(t, 0).out; !strings.Contains(out, want) {
			t.Errorf("%s: no %q in %s", phrase, want, out)
		}
	}
	invoke(t, "", "lexicon", "show", "?!").expect(t, 2, "no word")
}
