package wikimedia_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hybridseg/ner/link"
	"hybridseg/ner/link/wikimedia"
)

var allDumps = []string{"testdata/items.json", "testdata/redirect.sql", "testdata/pageviews.txt", "testdata/page_props.sql", "testdata/page.sql"}

func build(t *testing.T, options wikimedia.Options, dumps ...string) (*link.Base, wikimedia.Summary) {
	t.Helper()
	file, summary, err := wikimedia.Build(t.Context(), dumps, options)
	if err != nil {
		t.Fatal(err)
	}
	base, err := link.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return base, summary
}

func meanings(base *link.Base, name, language string) string {
	var all []string
	for _, s := range base.AppendSenses(nil, link.Hash(name), language) {
		thing := base.Thing(s.Thing)
		all = append(all, strings.Join(strings.Fields(fmt.Sprintln(thing.Title, thing.Kind, thing.Wikidata(), thing.Description)), " "))
	}
	return strings.Join(all, " | ")
}

func write(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEachDumpAddsItsPart(t *testing.T) {
	const town = "Verrin (town) place Q901 port in Zentrovia"
	base, summary := build(t, wikimedia.Options{}, allDumps...)
	for _, c := range []struct{ name, language, want string }{
		{"Verrin", "", "Verrin (river) place | " + town + " | Verrin Rovers F.C. team Q902"},
		{"tamsin o'rlovale", "", "Tamsin O'Rlovale person Zentrovia's best-known singer (born 1990)"},
		{"Verrine", "fr", town},
		{"Verrine", "", ""},
		{"ヴェリン", "", town},
		{"null", "", "NULL unknown"},
		{"Verrin harbour", "", ""},
		{"Talk of Verrin", "", ""},
		{"List of gulls", "", ""},
		{"Dara Quill", "", ""},
	} {
		if got := meanings(base, c.name, c.language); got != c.want {
			t.Errorf("%s in %q: got %q, want %q", c.name, c.language, got, c.want)
		}
	}
	if want := (wikimedia.Summary{Wiki: "en", Articles: 6, Things: 6, Redirects: 1, Items: 2}); summary != want {
		t.Errorf("got %+v", summary)
	}
}

func TestWikidataAloneWillDo(t *testing.T) {
	base, summary := build(t, wikimedia.Options{}, "testdata/items.json")
	if got := meanings(base, "dq9", ""); got != "Dara Quill person Q903" || summary.Things != 2 {
		t.Errorf("got %q and %+v", got, summary)
	}
}

func TestOnlyTheMostReadAreKept(t *testing.T) {
	base, summary := build(t, wikimedia.Options{Things: 1}, allDumps...)
	if got := meanings(base, "Verrin", ""); got != "Verrin (river) place" || summary.Things != 1 {
		t.Errorf("got %q and %+v", got, summary)
	}
}

func TestTheOrderOfDumpsDoesNotShow(t *testing.T) {
	first, _ := build(t, wikimedia.Options{}, allDumps...)
	second, _ := build(t, wikimedia.Options{}, slices.Concat(allDumps[2:], allDumps[:3])...)
	if first.Checksum() != second.Checksum() {
		t.Error("the files differ")
	}
}

func TestBadDumpsAreRefused(t *testing.T) {
	page, _ := os.ReadFile("testdata/page.sql")
	items, _ := os.ReadFile("testdata/items.json")
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write(page); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	before := func(whole []byte, mark string) []byte { return whole[:bytes.LastIndex(whole, []byte(mark))] }
	with := func(whole []byte, old, changed string) []byte {
		return bytes.Replace(whole, []byte(old), []byte(changed), 1)
	}
	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"empty":                  {nil, "empty"},
		"a web page":             {[]byte("<html>404</html>"), "web page"},
		"prose":                  {[]byte("hello there\n"), "not one of Wikimedia's dumps"},
		"another table":          {with(page, "`page`", "`pagelinks`"), `the table "pagelinks"`},
		"cut in a row":           {before(page, "harbour"), "cut short"},
		"cut between statements": {before(page, "INSERT"), "cut short"},
		"cut gzip":               {zipped.Bytes()[:zipped.Len()-20], "cut short"},
		"a short row":            {with(page, ",5000,NULL", ""), "6 columns"},
		"a long row":             {with(page, ",5000,NULL", ",5000,NULL,1"), "6 columns"},
		"an endless value":       {with(page, "The_Gulls", strings.Repeat("x", 2<<20)), "over 1 MiB"},
		"a missing column":       {with(page, "page_len", "page_size"), "no column page_len"},
		"cut in an item":         {before(items, "No Article"), "line 4: not one whole item"},
		"cut between items":      {before(items, `{"type"`), "cut short"},
		"a broken item":          {with(items, `"Q901"`, `Q901`), "line 2: not valid JSON"},
		"posts":                  {[]byte(`{"text": "hello"}` + "\n"), "no Wikidata item"},
		"views alone":            {[]byte("en.wikipedia Verrin 6 desktop 3 A3\n"), "add page.sql.gz"},
	} {
		if _, _, err := wikimedia.Build(t.Context(), []string{write(t, "dump", c.content)}, wikimedia.Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
	two := []string{write(t, "dewiki-1-page.sql", page), write(t, "frwiki-1-page.sql", page)}
	if _, _, err := wikimedia.Build(t.Context(), two, wikimedia.Options{}); err == nil || !strings.Contains(err.Error(), "of the Wikipedia") {
		t.Errorf("two Wikipedias: got %v", err)
	}
}

func TestABuildReportsProgressAndCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	options := wikimedia.Options{OnProgress: func(string, int64, int64) { stop() }}
	if _, _, err := wikimedia.Build(ctx, allDumps, options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
