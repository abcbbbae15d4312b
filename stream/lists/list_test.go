package lists_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"hybridseg/ner"
	"hybridseg/stream/lists"
)

func TestNamesAsPeopleSaveThem(t *testing.T) {
	const clean = "São Paulo,location,Sampa,SP\nAcme,organization\nZentrovia\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"clean":             clean,
		"UTF-16":            utf16,
		"typed":             "# our names\n\n São Paulo , Place , Sampa | SP \nAcme, ORG,\n\nZentrovia",
		"type in the name":  "São Paulo|location|Sampa|SP\nAcme (company)\nZentrovia: other",
		"tabs":              "São Paulo\tlocation\tSampa, SP\rAcme\torganisation\t\rZentrovia\t\t\r",
		"spreadsheet":       "\ufeffOur names, 2024;;\r\n;;\r\nName;Type;Aliases\r\nSão Paulo;Location;\"Sampa;SP\"\r\nAcme;Company;\r\nZentrovia;;\r\n",
		"columns reversed":  "Notes,Alias 1,Alias 2,TYPE,NAME\nbig,Sampa,SP,location,\"São Paulo\"\n,,,org,Acme\nnew,,,,Zentrovia",
		"a title and notes": "Names\n\nname;notes;aliases;type\nSão Paulo;big, 5\";Sampa, SP;location\nAcme;\"a # b\nc\";;org\nZentrovia",
		"a break in a cell": "name,type,aliases\nSão Paulo,location,\"Sampa\nSP\"\nAcme,org\nZentrovia",
		"added at the top":  "São Paulo,location,Sampa,SP\nname,type,aliases\nAcme,org\nZentrovia",
		"an empty first":    "\tname\ttype\taliases\n1\tSão Paulo\tloc\t\"Sampa, SP\"\n\t\"Acme\"\torg\n3\tZentrovia",
	} {
		names, err := lists.ReadNames(writeFile(t, content))
		if got, want := fmt.Sprint(names, err), "[{São Paulo location [Sampa SP] } {Acme organization [] } {Zentrovia other [] }] <nil>"; got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
		}
	}
}

func TestACommaInANameNeedsNoQuotesAmongSemicolons(t *testing.T) {
	for _, header := range []string{"", "name;type\n"} {
		names, err := lists.ReadNames(writeFile(t, header+"Quillon, Harrow & Co;org\nLisbon;place\n"))
		if err != nil || len(names) != 2 || names[0].Name != "Quillon, Harrow & Co" {
			t.Errorf("got %v, %v", names, err)
		}
	}
}

func TestAListMayBeAWorkbook(t *testing.T) {
	book := excelize.NewFile()
	var content strings.Builder
	if err := errors.Join(book.SetSheetRow("Sheet1", "B2", &[]any{"Name", "Notes"}),
		book.SetSheetRow("Sheet1", "B3", &[]any{"Acme, Inc.", "Lisbon"}), book.Write(&content)); err != nil {
		t.Fatal(err)
	}
	path := writeFile(t, content.String())
	if names, err := lists.ReadNames(path); err != nil || len(names) != 1 || names[0].Name != "Acme, Inc." {
		t.Errorf("got %v, %v", names, err)
	}
	if mute := openMute(t, path).Current(); !mute.Name(ner.Key("Acme, Inc.")) || mute.Name("lisbon") {
		t.Error("the names should be muted, and the notes not")
	}
}

func TestNamesTakeAModelsOwnTypes(t *testing.T) {
	path := writeFile(t, "Flu,diseases\nAna,person\nVerrin,country\nSea,location\nAcme,org\nCold (DISEASE)")
	names, err := lists.ReadNames(path, "DISEASE", "PER", "CITY", "COUNTRY")
	const want = "[{Flu DISEASE [] } {Ana PER [] } {Verrin COUNTRY [] } {Sea location [] } {Acme organization [] } {Cold DISEASE [] }] <nil>"
	if got := fmt.Sprint(names, err); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if _, err := lists.ReadNames(path, "PER"); err == nil || !strings.Contains(err.Error(), "use one of PER, person") {
		t.Errorf("got %v", err)
	}
}

func TestBadNamesFilesNameTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"Acme,org\nWashington, D.C.,location": `line 2: "D.C." is not a type`,
		",person,Bob":                         "line 1: the row \",person,Bob\" has no name",
		"S\xe3o Paulo,location":               "not UTF-8",
		`[{"name": "Acme"}]`:                  "this is JSON",
		"Acme,organization\nAcme,person":      `line 2: "Acme" is also on line 1, as organization`,
	} {
		if _, err := lists.ReadNames(writeFile(t, content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestAListPastTheLimitIsRefused(t *testing.T) {
	path := writeFile(t, "")
	if err := os.Truncate(path, 64<<20+1); err != nil {
		t.Fatal(err)
	}
	if _, err := lists.OpenMute(path); err == nil || !strings.Contains(err.Error(), "larger than 64 MiB") {
		t.Errorf("got %v", err)
	}
}

func openMute(t *testing.T, path string) *lists.MuteFile {
	file, err := lists.OpenMute(path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestMuteListsAsPeopleSaveThem(t *testing.T) {
	for _, content := range []string{
		"Port Verrin\n@spam_bot\n12345\n",
		"\ufeff# blocked: Lisbon\r\n\r\n  #PortVerrin \r\n@Spam_Bot # since March\r\n12345\r\n",
		"name: PORT VERRIN\nauthor: spam_bot\nAuthor:12345\nauthor: lisbon",
		"port verrin, @spam_bot; 12345",
		"@spam_bot @12345\nport verrin",
		"kind;value\nname;\"Port Verrin\"\nauthor;spam_bot\nauthor;12345\nauthor;lisbon",
		"name,reason\nPort Verrin,Lisbon\nspam_bot,spam\n12345,spam",
	} {
		mute := openMute(t, writeFile(t, content)).Current()
		got := []bool{
			mute.Entity(ner.Entity{Key: "port verrin"}), mute.Entity(ner.Entity{Key: "the port", Aliases: []string{"port verrin"}}),
			mute.Author("spam_bot"), mute.Author("12345"),
			mute.Entity(ner.Entity{Key: "lisbon"}), mute.Entity(ner.Entity{Key: "port"}), mute.Author("spam"), mute.Author(""),
		}
		if want := []bool{true, true, true, true, false, false, false, false}; !slices.Equal(got, want) {
			t.Errorf("%q:\ngot  %v\nwant %v", content, got, want)
		}
	}
}

func TestAMuteListFromAPipeStaysInForce(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = reader.Close() }()
	path := fmt.Sprint("/dev/fd/", reader.Fd())
	if _, err := os.Stat(path); err != nil {
		t.Skip("pipes have no path here")
	}
	fmt.Fprintln(writer, "@bot")
	_ = writer.Close()
	file := openMute(t, path)
	if _, err := file.Reload(); err != nil || !file.Current().Author("bot") {
		t.Errorf("the list was lost: %v", err)
	}
}

func writeFile(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "list")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
