package wiki_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/lexicon/wiki"
	"hybridseg/segment/token"
)

const ample = 64 << 20

func article(title, text string) string {
	return fmt.Sprintf("<page><title>%s</title><ns>0</ns><revision><text>%s</text></revision></page>\n", title, html.EscapeString(text))
}

func dumpOf(pages ...string) string {
	return `<mediawiki><siteinfo><namespaces><namespace key="0"/><namespace key="1">Discusión</namespace>
		<namespace key="6">Archivo</namespace><namespace key="14">Categoría</namespace></namespaces></siteinfo>` +
		strings.Join(pages, "") + "</mediawiki>\n"
}

type built struct {
	*lexicon.Lexicon
	wiki.Summary
	file []byte
}

func build(t *testing.T, dump string, options wiki.Options) built {
	t.Helper()
	if options.CountsMemory == 0 {
		options.CountsMemory = ample
	}
	var file bytes.Buffer
	summary, err := wiki.Build(t.Context(), &file, strings.NewReader(dump), options)
	if err != nil {
		t.Fatal(err)
	}
	lex, err := lexicon.Open(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return built{lex, summary, file.Bytes()}
}

// entry looks a phrase up as a post's reader does: only through the phrases that start it.
func (b built) entry(phrase string) lexicon.Entry {
	keys := token.Keys(phrase)
	for n := 1; n < len(keys); n++ {
		if !b.Find(keys[:n]).Continues {
			return lexicon.Entry{}
		}
	}
	return b.Find(keys)
}

func TestOnlyProseIsCounted(t *testing.T) {
	for name, markup := range map[string]string{
		"template":                 "{{box|a={{inner|junk}}|b=[[junk]]|}}",
		"template with a table":    "{{box|\n{|\n| junk\n|}\njunk}}",
		"table":                    "\n{| class=junk\n|-\n| {{a|}}\njunk\n:{|\n|junk\n|}\njunk\n|}\n",
		"table ended by template":  "\n{| class=junk\n| junk\n! junk\n{{end}}\n",
		"reference":                `<ref name="junk">junk {{cite|junk}}</REF >`,
		"empty reference":          `<ref name=junk/>`,
		"comment":                  "<!-- junk <ref> {{ -->",
		"formula":                  "<math>junk }} < 2</math>",
		"gallery":                  "<gallery>\nArchivo:junk.png|junk\n</gallery>",
		"attribute":                `<span class="junk"></span>`,
		"heading":                  "\n== junk ==\n",
		"citation":                 "\n* Junk, J. (1999)\n",
		"file":                     "[[File:a.png|thumb|junk [[junk]] junk]]",
		"local file":               "[[archivo : a|junk]]",
		"file under an alias":      "[[चित्र:a b.JPG|thumb|junk [[:en:junk|junk]]]]",
		"local category":           "[[Categoría: junk|junk]]",
		"category under an alias":  "\n[[श्रेणी:junk|junk]]\n",
		"other language":           "[[de:junk]]",
		"link's target":            "[[junk|label]]",
		"external link":            "[https://example.org/junk junk]",
		"address":                  "https://example.org/junk",
		"magic word":               "__JUNK__",
		"brackets that never shut": "{{ [[ <ref>",
	} {
		lex := build(t, dumpOf(article("A", "before "+markup+" after")), wiki.Options{})
		for word, want := range map[string]bool{"before": true, "after": true, "junk": false, "thumb": false} {
			if got := lex.entry(word).Frequency > 0; got != want {
				t.Errorf("%s: %q counted: %t", name, word, got)
			}
		}
	}
}

func TestLinks(t *testing.T) {
	lex := build(t, dumpOf(article("A", `The '''[[Orlovale Harbour]]''' has [[ferry|ferrie]]s, [[Mira Tolk]]'s [[:en:X|old mill]],
		[[Star Voyage: Dawn|a film]], [[Brindle, Ohio]] and [[Río&nbsp;Claro]].`)), wiki.Options{})
	for phrase, want := range map[string]bool{
		"orlovale harbour": true, "ferries": true, "mira tolk": true, "old mill": true, "a film": true, "rio claro": true,
		"orlovale": false, "harbour has": false, "mira tolk's": false, "brindle": false, "ohio": false,
	} {
		if got := lex.entry(phrase).Keyphraseness > 0; got != want {
			t.Errorf("%q is a link's text: %t", phrase, got)
		}
	}
}

func TestCounts(t *testing.T) {
	var pages []string
	for i := range 18 {
		name := "Mira Tolk"
		if i%2 == 0 {
			name = "[[Mira Tolk]]"
		}
		pages = append(pages, article("A", "Storms hit "+name+" at sea. Boats met "+name+", NATO and storms{{x}} far away."))
	}
	lex := build(t, dumpOf(pages...), wiki.Options{})
	name := lex.entry("mira tolk")
	if want := (lexicon.Entry{
		Frequency: lexicon.FrequencyOf(36 / 1e6), Keyphraseness: lexicon.ShareOf(9.0 / 20), Capitalised: lexicon.ShareOf(1), Continues: name.Continues,
	}); name != want {
		t.Errorf("mira tolk: %+v, want %+v", name, want)
	}
	if storms, boats := lex.entry("storms"), lex.entry("boats"); storms.Capitalised.Or(-1) != 0 || boats.Capitalised != 0 {
		t.Errorf("a sentence's first capital counted: %+v, %+v", storms, boats)
	}
	if got := lex.Word(lexicon.HashWord("nato")).AllCapitals.Or(0); got != 1 {
		t.Errorf("NATO is in capitals %g of the time", got)
	}
	for phrase, want := range map[string]bool{"at sea": true, "nato and storms": true, "sea boats": false, "storms far": false, "hit mira tolk": false} {
		if got := lex.entry(phrase).Frequency > 0; got != want {
			t.Errorf("%q kept: %t", phrase, got)
		}
	}
}

func TestKindsOfPage(t *testing.T) {
	lex := build(t, dumpOf(
		article("Las Brisas del Norte (banda)", "texto"),
		`<page><title>Los Brisas</title><ns>0</ns><redirect title="X"/><revision><text>#REDIRECCIÓN [[junk]]</text></revision></page>`,
		`<page><title>Old Alias</title><revision><text>#REDIRECT [[junk]]</text></revision></page>`,
		`<page><title>Discusión:Junk</title><ns>1</ns><revision><text>junk</text></revision></page>`,
		`<page><title>Discusión:Junk</title><revision><text>junk</text></revision></page>`,
		`<page><title>Q1</title><ns>0</ns><revision><model>wikibase-item</model><text>junk</text></revision></page>`,
		`<page><title>B</title><ns>0</ns><revision><text>junk junk</text></revision><revision><text>última</text></revision></page>`,
	), wiki.Options{})
	if s := lex.Summary; s.Articles != 2 || s.Redirects != 2 || s.OtherPages != 3 || s.Words != 2 {
		t.Errorf("%+v", s)
	}
	for _, title := range []string{"las brisas del norte", "los brisas", "old alias"} {
		if lex.entry(title).Lists != lexicon.Title {
			t.Errorf("%q is no title", title)
		}
	}
	if lex.entry("junk") != (lexicon.Entry{}) || lex.entry("ultima").Frequency == 0 {
		t.Error("the wrong text was counted")
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text) // memory cannot fail
	_ = w.Close()
	return packed.String()
}

func TestPackagingChangesNothing(t *testing.T) {
	first, second := article("Orlovale", "A town on the [[Brindle River]]."), article("Brindle River", "It floods.")
	whole := dumpOf(first, second)
	bzipped, err := os.ReadFile("testdata/multistream.xml.bz2")
	if err != nil {
		t.Fatal(err)
	}
	want := build(t, whole, wiki.Options{}).file
	for name, dump := range map[string]string{
		"gzip": gzipped(whole), "bzip2": string(bzipped), "two parts": gzipped(dumpOf(first)) + gzipped(dumpOf(second)),
		"byte order mark": "\ufeff<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n" + whole,
	} {
		if !bytes.Equal(build(t, dump, wiki.Options{}).file, want) {
			t.Errorf("%s gives another lexicon", name)
		}
	}
}

func TestBadDumps(t *testing.T) {
	good := dumpOf(article("A", "some words"))
	for name, c := range map[string]struct{ dump, want string }{
		"empty":     {"", "not a MediaWiki XML dump"},
		"text":      {"some words\n", "not a MediaWiki XML dump"},
		"xz":        {"\xfd7zXZ\x00", "pipe it in with xzcat"},
		"web page":  {"<html>404</html>", "not a MediaWiki XML dump"},
		"deep":      {"<mediawiki>" + strings.Repeat("<a>", 100), "not a MediaWiki XML dump"},
		"cut":       {good[:len(good)-20], "cut short"},
		"cut gzip":  {gzipped(good)[:100], "cut short"},
		"stub":      {dumpOf(article("A", "")), "no article with text"},
		"huge page": {dumpOf(article("A", strings.Repeat("a", 9<<20))), "over 8 MiB"},
	} {
		var out bytes.Buffer
		_, err := wiki.Build(t.Context(), &out, strings.NewReader(c.dump), wiki.Options{CountsMemory: ample})
		if err == nil || !strings.Contains(err.Error(), c.want) || out.Len() > 0 {
			t.Errorf("%s: %v and %d bytes, want %q and none", name, err, out.Len(), c.want)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	dump := strings.NewReader(dumpOf(article("A", "one"), article("B", "two")))
	summary, err := wiki.Build(ctx, io.Discard, dump, wiki.Options{OnPage: func(wiki.Summary) { cancel() }})
	if !errors.Is(err, context.Canceled) || summary.Articles != 1 {
		t.Errorf("%v after %d articles", err, summary.Articles)
	}
}

// Quadratic work on any of these would outlast the test's time limit.
func TestTangledMarkup(t *testing.T) {
	for _, unit := range []string{"[[a", "{{", "<ref>", "<a ", "[[a|]]", "[//", "\n{|", " :", "]]", "&#2;a&#3;"} {
		lex := build(t, dumpOf(article("A", "word\n"+strings.Repeat(unit, 50_000)+strings.Repeat("]]", 50_000))), wiki.Options{})
		if lex.entry("word").Frequency == 0 {
			t.Errorf("%q hid the prose before it", unit)
		}
	}
}

func TestShortOfMemoryTheCommonPhrasesStay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var pages []string
	for i := range 1500 {
		var text strings.Builder
		for range 100 {
			fmt.Fprintf(&text, "w%d ", random.IntN(1e6))
		}
		if text.WriteString(". on the other hand ."); i >= 1000 && i%4 == 0 {
			text.WriteString(" [[Late Arriving Name]] .")
		}
		pages = append(pages, article(fmt.Sprint("T", i), text.String()))
	}
	exact, tight := build(t, dumpOf(pages...), wiki.Options{}), build(t, dumpOf(pages...), wiki.Options{CountsMemory: 1 << 20})
	if exact.Forgotten != 0 || tight.Forgotten == 0 || tight.KeptWords+tight.KeptPhrases > 1<<20/32 {
		t.Errorf("with ample memory %+v, with little %+v", exact.Summary, tight.Summary)
	}
	for _, phrase := range []string{"hand", "on the other hand", "late arriving name"} {
		got, want := tight.entry(phrase), exact.entry(phrase)
		if want.Frequency == 0 || math.Abs(float64(got.Frequency)-float64(want.Frequency)) > 1 || got.Keyphraseness != want.Keyphraseness {
			t.Errorf("%q: %+v, want %+v", phrase, got, want)
		}
	}
}

func TestADumpAddsToTheLexiconUnderIt(t *testing.T) {
	b := lexicon.NewBuilder()
	will := lexicon.Word{
		Entry:   lexicon.Entry{Frequency: lexicon.FrequencyOf(1e-3), Capitalised: lexicon.ShareOf(0), Lists: lexicon.FirstName},
		English: 8, PostFrequency: 90, Clusters: [2]lexicon.Cluster{5, 6},
	}
	*b.Word("will") = will
	b.Entry([]string{"new", "york"}).Lists = lexicon.Location
	under, err := lexicon.Open(b.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	lex := build(t, dumpOf(article("Will", "Hoy llegó Will a la ciudad new.")), wiki.Options{Under: under})
	if will.AllCapitals = lexicon.ShareOf(0); lex.Word(lexicon.HashWord("will")) != will {
		t.Errorf("one capital changed a common word: %+v", lex.Word(lexicon.HashWord("will")))
	}
	if lex.entry("new york").Lists != lexicon.Location {
		t.Error("a phrase of the lower layer is lost")
	}
	if w := lex.Word(lexicon.HashWord("ciudad")); w.Frequency == 0 || w.English >= 0 {
		t.Errorf("a Spanish word is uncounted or English: %+v", w)
	}
}
