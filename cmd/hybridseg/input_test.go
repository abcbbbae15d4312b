package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// An invocation is what came of one command line.
type invocation struct {
	status   int
	out, err string
}

func invoke(t *testing.T, stdin string, args ...string) invocation {
	var out, err bytes.Buffer
	status := execute(t.Context(), args, strings.NewReader(stdin), &out, &err)
	return invocation{status, out.String(), err.String()}
}

// expect checks the exit status, and that standard error has each of the messages.
func (i invocation) expect(t *testing.T, status int, messages ...string) invocation {
	t.Helper()
	if i.status != status {
		t.Fatalf("exit status %d, want %d: %s", i.status, status, i.err)
	}
	for _, message := range messages {
		if !strings.Contains(i.err, message) {
			t.Errorf("no %q in: %s", message, i.err)
		}
	}
	return i
}

func parseLines[T any](t *testing.T, lines string) []T {
	t.Helper()
	var values []T
	for line := range strings.Lines(lines) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		values = append(values, value)
	}
	return values
}

func inputFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

var inputStart = time.Date(2024, 3, 14, 12, 0, 0, 0, time.UTC)

// inputLine returns a plain record, whose id and author are its number of seconds from inputStart.
func inputLine(second int, text string) string {
	posted := inputStart.Add(time.Duration(second) * time.Second).Format(time.RFC3339)
	return fmt.Sprintf(`{"id":"%d","created_at":%q,"author_id":"%[1]d","text":%[3]q}`+"\n", second, posted, text)
}

func TestBadLinesAreReportedAndSummedUp(t *testing.T) {
	path := inputFile(t, "posts.jsonl", inputLine(1, "We landed in Lisbon")+"{oops\n"+`{"delete":{}}`+"\n"+inputLine(2, "Hello"))
	for _, command := range []string{"tag", "scan"} {
		invoke(t, "", command, path).expect(t, 0, path+":2: not valid JSON", "2 posts read, 1 skipped, 1 rejected")
	}
}

func TestReportsOfOneKindAreBounded(t *testing.T) {
	run := invoke(t, strings.Repeat("{oops\n", 500)+"{}\n"+inputLine(1, "Hello"), "tag", "-")
	run.expect(t, 0, "stdin:101: more lines like these", `stdin:501: no "text"`, "501 rejected")
	if strings.Contains(run.err, "stdin:102:") {
		t.Error("the reports went on")
	}
}

func TestInputFlags(t *testing.T) {
	path := inputFile(t, "export.dat", "n;quand;qui;quoi;langue\n7;01/03/2024 12:00;moi;Caf\xe9;fr\n")
	flags := []string{
		"tag", "--json", path, "--format=csv", "--encoding=windows-1252", "--text-column=quoi",
		"--id-column=n", "--time-column=quand", "--author-column=qui", "--lang-column=langue",
	}
	invoke(t, "", flags...).expect(t, 1, `"01/03/2024 12:00" is ambiguous`, "--date-order")
	const want = `{"id":"7","created_at":"2024-03-01T12:00:00.000Z","author_id":"moi","lang":"fr","repost":false,"text":"Café",`
	if got := invoke(t, "", append(flags, "--date-order=dmy")...).expect(t, 0).out; !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestUnusableInput(t *testing.T) {
	invoke(t, "We landed in Lisbon\n", "tag", "-").expect(t, 1, "no usable post", "--format text")
	invoke(t, "", "scan", "nowhere.jsonl").expect(t, 1, "nowhere.jsonl")
	invoke(t, "", "tag", "--format=xml", "-").expect(t, 2, "--format")
	invoke(t, "", "tag").expect(t, 2)
}

func TestTheColumnsThatWereUsedAreNamedOnce(t *testing.T) {
	path := inputFile(t, "posts.csv", "name,date,time,tweet\nana,2024-03-14,12:00,Hello\nbo,soon,,Hello\n")
	const told = `text from "tweet", time from "date" and "time"; no id (--id-column); no author (--author-column)`
	for _, command := range []string{"tag", "scan"} {
		if said := invoke(t, "", command, path).expect(t, 0).err; strings.Count(said, told) != 1 {
			t.Errorf("%s said: %s", command, said)
		}
	}
	invoke(t, `{"name":"ana","date":"2024-03-14","text":"Hello"}`, "scan", "-").expect(t, 0, "no post has an author")
}

func TestPipedScanCanNameItsColumns(t *testing.T) {
	post := inputLine(1, "We landed in Lisbon")
	header, rows, _ := strings.Cut(invoke(t, post, "scan", "--header", "-").expect(t, 0).out, "\n")
	row, _, _ := strings.Cut(rows, "\n")
	if rows != invoke(t, post, "scan", "-").out || !strings.HasPrefix(header, "window_end\trank\tname") || strings.Count(header, "\t") != strings.Count(row, "\t") {
		t.Errorf("got %s\n%s", header, rows)
	}
}
