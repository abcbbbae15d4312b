//go:build unix

package faults

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hybridseg/systemtest/testenv"
)

var breakFor = flag.Duration("break", 0, "make TestBrokenMechanismsAreCaught use the random faults, for up to this long for each")

// A breakage patches a source file for one build, and leaves the tree as it is. All go into the
// same build, where BROKEN is true in one of them at a time.
type breakage struct {
	name            string
	test            string // one that is sure to catch it; empty if that takes luck
	fault           string // of the random ones, one that the mechanism is there for; empty if none needs it
	file, old, with string
}

func inScripts(name, fault, check string) breakage {
	const line = `all[strings.TrimSuffix(file.Name(), ".lua")] =`
	patch := fmt.Sprintf(`if BROKEN { text = []byte(strings.ReplaceAll(string(text), %q, "false")) }; `, check)
	return breakage{name, "", fault, "store/server.go", line, patch + line}
}

// disabling returns a breakage in which a condition is never true.
func disabling(name, test, fault, file, condition string) breakage {
	return breakage{name, test, fault, "stream/" + file, condition, "!BROKEN && " + condition}
}

// preceding returns a breakage that runs a statement before some text.
func preceding(name, test, fault, file, text, statement string) breakage {
	return breakage{name, test, fault, "stream/" + file, text, "if BROKEN { " + statement + " }; " + text}
}

const (
	flushed   = "Redis is flushed"
	upgraded  = "the group is upgraded"
	farAhead  = "a partition runs far ahead"
	anyFaults = "a day passes"
)

var breakages = []breakage{
	inScripts("no check of a partition's version", "Redis is rolled back", "present ~= expected"),
	inScripts("no check of the lease", "a consumer freezes in a close", "get('lease') ~= token"),
	disabling("the read position is committed", "TestRedisIsFlushed", flushed, "internal/state/view.go", "share.Mark.Offset < oldest.Offset"),
	disabling("a rebuild forgets the floor", "TestRedisIsFlushed", flushed, "internal/resume/rebuild.go", "!past.Floor.IsZero()"),
	disabling("a rebuild rejects what was counted", "", flushed, "internal/ingest/batch.go", "record.Offset < b.state.Replay"),
	preceding("a rebuild forgets the baseline", "TestRedisIsFlushed", flushed, "internal/resume/rebuild.go",
		"past = laterOf(past, saved)", "saved = nil"),
	preceding("an upgrade forgets the baseline", "TestAGroupOfFormat1OpensWhole", upgraded, "internal/resume/succession.go",
		"past.Baseline, past.Read =", "baseline = nil"),
	preceding("a repeat gets a new revision", "TestAGroupOfFormat1OpensWhole", "Kafka's replies are lost", "internal/publish/outbox.go",
		"if p == nil && err == nil {", "if p != nil { p.Revision = time.Now().UnixMicro() }"),
	{"a failed publication is confirmed", "", "Kafka refuses writes", "stream/internal/publish/outbox.go",
		"p.send(ctx, t, lease); err != nil", "p.send(ctx, t, lease); !BROKEN && err != nil"},
	{"a failed rejection is forgotten", "", "Kafka refuses writes", "stream/internal/ingest/reader.go",
		"b.rejections); err != nil", "b.rejections); !BROKEN && err != nil"},
	disabling("the fastest partition closes windows", "", farAhead, "internal/state/time.go", "mark.Before(lowest)"),
	preceding("lateness is judged by the fastest partition", "TestAPartitionRunsAnHourAhead", farAhead, "internal/ingest/batch.go",
		"pending := &state.Pending{", "first = max(first, windows.First(b.Watcher.Latest().Frontier().Add(-b.Grace)))"),
	{"an owner's word for silence is taken", "", "the owner of the quiet partition freezes", "stream/internal/task/silence.go",
		"if !unread {", "if BROKEN || !unread {"},
	disabling("new partitions are not waited for", "", "a partition is added", "internal/task/silence.go", "count > len(v.Partitions)"),
	preceding("one post makes a time credible", "", anyFaults, "internal/watermark/watermark.go", "if t.Credible.IsZero() || oldest", "oldest = w"),
	preceding("a record's stamp is not heeded", "TestRecordsStampsExposeFuturePostsInABacklog", "", "internal/watermark/watermark.go",
		"if t.Credible.IsZero() || stamp", "return now"),
	disabling("the wait does not follow the disorder", "TestTheWaitFollowsAPartitionThatIsPolled", "", "internal/ingest/batch.go",
		"b.MaxGrace > b.Grace"),
	{"aborted records count", "", anyFaults, "stream/broker/batches.go", "|| !aborting[b.producer]", "|| BROKEN || !aborting[b.producer]"},
	preceding("copies count", "TestAmongDifferingCopies", anyFaults, "internal/ingest/batch.go", "return b.Engine.Analyze(", "p.ID += store.NewID()"),
	preceding("deletes are ignored", "TestADeleteInALull", anyFaults, "internal/window/contents.go", "var gone post.Retractions", "return &post.Retractions{}"),
	preceding("a delete reaches as far back as it was read ahead", "TestADeleteReachesTheWindows", anyFaults, "internal/window/contents.go",
		"for _, chunk := range c.retractions {", "passing = nil"),
}

// buildBroken returns a binary in which the variable BREAKAGE turns on the breakage of that name.
func buildBroken(t *testing.T) string {
	t.Helper()
	sources := map[string]string{}
	for _, b := range breakages {
		path := filepath.Join(testenv.Root(), b.file)
		if sources[path] == "" {
			source, err := os.ReadFile(path)
			testenv.Must(t, err)
			sources[path] = strings.Replace(string(source), "import (", `import (environment "os";`, 1)
		}
		if count := strings.Count(sources[path], b.old); count != 1 {
			t.Fatalf("%s: %s has %q %d times, want once", b.name, b.file, b.old, count)
		}
		with := strings.ReplaceAll(b.with, "BROKEN", fmt.Sprintf(`(environment.Getenv("BREAKAGE") == %q)`, b.name))
		sources[path] = strings.Replace(sources[path], b.old, with, 1)
	}
	dir, replacements := t.TempDir(), map[string]string{}
	for path, source := range sources {
		replacements[path] = filepath.Join(dir, fmt.Sprint(len(replacements), ".go"))
		testenv.Must(t, os.WriteFile(replacements[path], []byte(source), 0o600))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replacements})
	testenv.Must(t, err)
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))
	return testenv.Build(t, "-overlay", filepath.Join(dir, "overlay.json"))
}

// wrongResult is how the checks of what was published begin. A test that merely hangs proves less.
var wrongResult = regexp.MustCompile(`_test.go:\d+: ((a final record differs|one revision has|window \d|a first copy|scan has|no final summary|` +
	`a wrong rejection|these rejections|no mentions|warming|the outbox was sent|later windows lack|the first window was|deleted posts count|partly_late_total is).{0,70})`)

// TestBrokenMechanismsAreCaught shows that the other tests can fail: it runs them on a command in which
// one mechanism at a time is broken, and requires a wrong result.
func TestBrokenMechanismsAreCaught(t *testing.T) {
	if testenv.IsReal() {
		t.Skip("each breakage would start a broker of its own")
	}
	binary := buildBroken(t)
	for _, b := range breakages {
		args := []string{"-test.run=^" + b.test}
		if *breakFor > 0 && b.fault != "" {
			args = []string{"-test.run=^TestRandomFaults$", "-only=" + b.fault, fmt.Sprint("-soak=", *breakFor), fmt.Sprint("-seed=", *firstSeed)}
		} else if b.test == "" {
			continue
		}
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			faults := exec.Command(os.Args[0], args...)
			faults.Env = append(os.Environ(), "HYBRIDSEG_TEST_BINARY="+binary, "BREAKAGE="+b.name)
			output, err := faults.CombinedOutput()
			caught := wrongResult.FindSubmatch(output)
			if err == nil || caught == nil {
				t.Fatalf("no wrong result was found (%v):\n%s", err, output)
			}
			t.Logf("caught: %s", caught[1])
		})
	}
}
