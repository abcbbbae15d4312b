package table_test

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/creack/pty"
	"github.com/mattn/go-runewidth"

	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/stream/story"
	"hybridseg/stream/trend"
)

const hostile = "A\x1b[2J\x1b]0;title\a\u009b31m\r\n\t\u202eB"

func window(minute int, records ...trend.Record) trend.Summary {
	end := time.Date(2024, time.March, 1, 12, minute, 0, 0, time.UTC)
	for i := range records {
		records[i].Rank = i + 1
	}
	return trend.Summary{WindowStart: end.Add(-5 * time.Minute), WindowEnd: end, Final: true, WindowPosts: 90, Top: records}
}

func entity(name, entityType string, authors int, aliases ...string) trend.Record {
	return trend.Record{Key: strings.ToLower(name), Name: name, Type: entityType, Authors: authors, Aliases: aliases}
}

func show(t *testing.T, out io.Writer, options table.Options, windows ...trend.Summary) {
	tab := table.New(out, options)
	tab.SetFooter("the end")
	for _, w := range windows {
		if err := tab.Show(w); err != nil {
			t.Error(err)
		}
	}
}

func onTerminal(t *testing.T, size pty.Winsize, options table.Options, windows ...trend.Summary) string {
	t.Setenv("TERM", "xterm")
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	defer func() { _ = screen.Close() }()
	if err := pty.Setsize(screen, &size); err != nil {
		t.Fatal(err)
	}
	go func() {
		show(t, terminal, options, windows...)
		_ = terminal.Close()
	}()
	shown, _ := io.ReadAll(screen) // ends with an error on Linux
	return strings.ReplaceAll(string(shown), "\r\n", "\n")
}

func TestPlainLinesInAPipe(t *testing.T) {
	provisional := window(6, entity("Lisbon", "location", 40), entity("Dara Quill", "person", 9, "quill"), entity("Ann", "person", 1))
	provisional.Final = false
	var out strings.Builder
	show(t, &out, table.Options{Top: 1, Type: "person", Live: true}, window(5, entity("Quill", "person", 4)), provisional, window(7))
	want := "2024-03-01T12:05:00Z\t1\tQuill\tperson\t4\t?\tfinal\n" +
		"2024-03-01T12:06:00Z\t2\tDara Quill\tperson\t9\t+5\tprovisional\n"
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

func TestANameIsNotNewForHavingBeenBelowTheTop(t *testing.T) {
	crowd := slices.Repeat([]trend.Record{entity("Lisbon", "location", 80)}, trend.SummaryTop)
	whole, cut := window(5, append(crowd, entity("Quill", "person", 70))...), window(5, crowd...)
	whole.WindowEntities, cut.WindowEntities, cut.WindowAuthors = 51, 51, 200
	for want, before := range map[string]trend.Summary{"\t75\t+5\t": whole, "\t75\t?\t": cut} {
		var out strings.Builder
		if show(t, &out, table.Options{Top: 1}, before, window(6, entity("Quill", "person", 75))); !strings.Contains(out.String(), want) {
			t.Errorf("got\n%swant a row with %q", &out, want)
		}
	}
}

func TestTableOnATerminal(t *testing.T) {
	got := onTerminal(t, pty.Winsize{Cols: 70, Rows: 24}, table.Options{},
		window(5, entity("Lisbon", "location", 80)),
		window(6, entity("東京", "location", 12), entity("Lisbon", "location", 40), entity("The Port Verrin Harbour Board", "organization", 3)))
	want := `2024-03-01 12:01:00 to 12:06:00 UTC  posts: 90

RANK  NAME                 TYPE         AUTHORS  CHANGE  HISTORY
   1  東京                 location          12     new             █
   2  Lisbon               location          40     -40            █▄
   3  The Port Verrin Ha…  organization       3     new             █

`
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%swant it to end with\n%s", got, want)
	}
}

func TestATerminalLeadsWithStories(t *testing.T) {
	quiet, busy := window(5), window(6, entity("Tarn", "location", 80))
	quiet.Stories, busy.Stories = []story.Story{}, []story.Story{{
		Rank: 1, Title: "Tarn, fire", Status: story.New, StartedAt: busy.WindowStart, Authors: 95,
		Members: []story.Member{{Name: "Tarn"}, {Name: "fire"}, {Name: "smoke"}, {Name: "#PrayForTarn"}},
	}}
	got := onTerminal(t, pty.Winsize{Cols: 100, Rows: 24}, table.Options{}, quiet, busy)
	want := `
RANK  STORY                                         STATUS  SINCE AUTHORS  ALSO
   1  Tarn, fire                                    new     12:01      95  smoke, #PrayForTarn

RANK  NAME`
	if !strings.Contains(got, "nothing is bursting") || !strings.Contains(got, want) {
		t.Errorf("got\n%swant a quiet window, and then%s", got, want)
	}
}

func TestLiveTableFitsTheScreenAndNeverGoesBack(t *testing.T) {
	crowded := make([]trend.Record, 30)
	for i := range crowded {
		crowded[i] = entity("A rather long name indeed", "other", 5)
	}
	got := onTerminal(t, pty.Winsize{Cols: 40, Rows: 10}, table.Options{Live: true},
		window(6, crowded...), window(5, entity("Lisbon", "location", 4)))
	frames := strings.Split(got, "\x1b[H")[1:]
	if len(frames) != 1 || strings.Count(frames[0], "\n") != 9 || !strings.Contains(frames[0], "the end") {
		t.Fatalf("want one frame of 9 lines with its footer, got %q", frames)
	}
	for line := range strings.Lines(strings.ReplaceAll(frames[0], "\x1b[K", "")) {
		if runewidth.StringWidth(line) >= 40 {
			t.Errorf("%q would wrap", line)
		}
	}
}

func TestNamesCannotCommandTheTerminal(t *testing.T) {
	w := window(5, entity(hostile, hostile, 1))
	w.Stories = []story.Story{{Title: hostile, Status: hostile, ID: hostile, Members: []story.Member{{Name: hostile + "2"}}}}
	var piped strings.Builder
	show(t, &piped, table.Options{}, w)
	if line := piped.String(); strings.Count(line, "\n") != 1 || strings.Count(line, "\t") != 6 {
		t.Errorf("a name added lines or columns: %q", line)
	}
	show(t, &piped, table.Options{Stories: true}, w)
	value, _ := json.Marshal(hostile + "\x7f")
	var decoded string
	if err := json.Unmarshal(table.SafeJSON(value), &decoded); err != nil || decoded != hostile+"\x7f" {
		t.Errorf("SafeJSON changed the value to %q: %v", decoded, err)
	}
	for _, shown := range []string{piped.String(), string(table.SafeJSON(value)), onTerminal(t, pty.Winsize{Cols: 99, Rows: 9}, table.Options{}, w)} {
		if !strings.Contains(shown, "[2J") || strings.ContainsFunc(shown, func(r rune) bool {
			return r == '\u202e' || unicode.IsControl(r) && r != '\n' && r != '\t'
		}) {
			t.Errorf("not shown as harmless text: %q", shown)
		}
	}
}
