// Package interop tests the hybridseg command with the software around it: secured servers, other
// Kafka clients and Prometheus. Nearly all of it needs HYBRIDSEG_TEST_SERVERS=real.
package interop

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hybridseg/systemtest/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// Every password in these tests holds secretMark, so one search finds any leak.
const (
	secretMark    = "hunter2"
	password      = "p@ss/" + secretMark
	wrongPassword = "not-" + secretMark
)

var (
	firstPost = time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)
	// settled is the last window end that the posts themselves carry the watermark past.
	settled = firstPost.Add(9 * time.Minute)
)

// posts is ten minutes of input, a line each. They have no ids, so one that is read twice counts twice.
var posts = func() []string {
	texts := []string{
		"I met Barack Obama in London today", "We are flying to New York with Taylor Swift",
		"She works for Microsoft in Paris", "Heavy rain in London again",
	}
	lines := make([]string, 120)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"created_at":%q,"author_id":"%d","lang":"en","text":"%s %d"}`+"\n",
			firstPost.Add(time.Duration(i)*5*time.Second).Format(time.RFC3339), i, texts[i%len(texts)], i)
	}
	return lines
}()

// A flow is one use of hybridseg, with topics and a group of its own.
type flow struct {
	input, output, group string
	env                  []string
}

var flows atomic.Int64

func newFlow(env ...string) flow {
	n := flows.Add(1)
	f := flow{input: fmt.Sprint("tweets", n), output: fmt.Sprint("entities", n), group: fmt.Sprint("hybridseg", n)}
	f.env = append([]string{"HYBRIDSEG_INPUT_TOPIC=" + f.input, "HYBRIDSEG_OUTPUT_TOPIC=" + f.output, "HYBRIDSEG_GROUP=" + f.group}, env...)
	return f
}

// start runs a command, and fails the test if it ever prints a password.
func (f flow) start(t *testing.T, stdin []string, args ...string) *testenv.Process {
	t.Helper()
	process := testenv.Command{Args: args, Env: f.env, Stdin: strings.Join(stdin, "")}.Start(t)
	t.Cleanup(func() { wantNoSecret(t, "the output of "+args[0], process.Stdout()+process.Stderr()) })
	return process
}

// succeed runs a command to its end, and returns its results.
func (f flow) succeed(t *testing.T, stdin []string, args ...string) string {
	t.Helper()
	process := f.start(t, stdin, args...)
	if status := process.Wait(); status != 0 {
		t.Fatalf("%s ended with status %d", args[0], status)
	}
	return process.Stdout()
}

// consume starts a consumer, and returns once it is ready at address.
func (f flow) consume(t *testing.T) (consumer *testenv.Process, address string) {
	t.Helper()
	address = testenv.Loopback(testenv.FreePort(t))
	consumer = f.start(t, nil, "run", "--listen", address)
	testenv.Eventually(t, "the consumer to be ready", func() bool {
		if !consumer.Running() {
			t.Fatal("the consumer ended")
		}
		_, ready := get(address, "/readyz")
		return ready
	})
	return consumer, address
}

// wantScanRecords follows the output topic until it holds what scan makes of the posts.
func (f flow) wantScanRecords(t *testing.T) {
	t.Helper()
	want := scanRecords(t)
	tail := f.start(t, nil, "tail", "--json", "--from-start")
	testenv.Eventually(t, "the last window", func() bool {
		return !tail.Running() || len(settledRecords(t, tail.Stdout())) >= len(want)
	})
	wantRecords(t, "tail", tail.Stdout())
}

// wantEndToEnd sends the posts through every command that connects to a server.
func (f flow) wantEndToEnd(t *testing.T) {
	t.Helper()
	consumer, address := f.consume(t)
	f.succeed(t, posts, "produce", "-")
	f.wantScanRecords(t)
	f.succeed(t, nil, "status")
	for _, path := range []string{"/metrics", "/readyz", "/api/trends"} {
		body, ok := get(address, path)
		if !ok {
			t.Errorf("%s failed: %s", path, body)
		}
		wantNoSecret(t, path, body)
	}
	if status := consumer.Stop(); status != 0 {
		t.Errorf("run ended with status %d", status)
	}
	f.succeed(t, nil, "reset", "--yes")
}

var scanned []string

func scanRecords(t *testing.T) []string {
	t.Helper()
	if len(scanned) == 0 {
		if scanned = settledRecords(t, flow{}.succeed(t, posts, "scan", "--json", "-")); len(scanned) == 0 {
			t.Fatal("scan found no entities")
		}
	}
	return scanned
}

func wantRecords(t *testing.T, reader, lines string) {
	t.Helper()
	got, want := settledRecords(t, lines), scanRecords(t)
	if len(got) != len(want) {
		t.Fatalf("%s read %d records, and scan gives %d", reader, len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("%s read\n%swhere scan gives\n%s", reader, got[i], want[i])
		}
	}
}

// settledRecords returns the distinct final records of settled windows, sorted.
func settledRecords(t *testing.T, lines string) []string {
	t.Helper()
	records := map[string]bool{}
	for line := range strings.Lines(lines[:strings.LastIndex(lines, "\n")+1]) {
		var record struct {
			End   time.Time `json:"window_end"`
			Final bool
		}
		testenv.Must(t, json.Unmarshal([]byte(line), &record))
		if record.Final && !record.End.After(settled) {
			records[line] = true
		}
	}
	return slices.Sorted(maps.Keys(records))
}

func wantNoSecret(t *testing.T, where, text string) {
	t.Helper()
	if strings.Contains(text, secretMark) {
		t.Errorf("%s holds a password:\n%s", where, text)
	}
}

func writeFile(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	testenv.Must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// readFile reads a file of the repository.
func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(testenv.Root(), path))
	testenv.Must(t, err)
	return string(content)
}

// get returns a page, and whether it came with status 200.
func get(address, path string) (body string, ok bool) {
	response, err := http.Get("http://" + address + path)
	if err != nil {
		return err.Error(), false
	}
	defer func() { _ = response.Body.Close() }()
	content, err := io.ReadAll(response.Body)
	return string(content), err == nil && response.StatusCode == http.StatusOK
}

// metric returns one of a consumer's series, named without its prefix, or 0 if it has none.
func metric(address, series string) float64 { return rawMetric(address, "hybridseg_"+series) }

func rawMetric(address, series string) (value float64) {
	page, _ := get(address, "/metrics")
	_, rest, _ := strings.Cut(page, "\n"+series+" ")
	_, _ = fmt.Sscan(rest, &value)
	return value
}
