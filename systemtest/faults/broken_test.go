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

	"hybridseg/internal/testenv"
)

var breakFor = flag.Duration("break", 0, "how long TestBrokenMechanismsAreCaught gives the random faults to catch each")

// A breakage patches a source file for one build, and leaves the tree as it is. All go into the
// same build, where BROKEN is true in one of them at a time.
type breakage struct {
	name            string
	fault           string // one that the mechanism is there for
	file, old, with string
}

func inScripts(name, fault, check string) breakage {
	const line = "source = append(source, text...)"
	patch := fmt.Sprintf(`if BROKEN { text = []byte(strings.ReplaceAll(string(text), %q, "false")) }; `, check)
	return breakage{name, fault, "store/store.go", line, patch + line}
}

var breakages = []breakage{
	inScripts("no check of a partition's version", "Redis is rolled back", "present ~= expected"),
	inScripts("no check of the lease", "a consumer freezes in a close", "get('lease') ~= token"),
	{"the read position is committed", "Redis is flushed", "stream/checkpoint.go",
		"share.Mark.Offset < oldest.Offset", "!BROKEN && share.Mark.Offset < oldest.Offset"},
	{"no floor in commits", "Redis is flushed", "stream/checkpoint.go",
		"!newest.Floor.IsZero()", "!BROKEN && !newest.Floor.IsZero()"},
	{"a rebuild rejects what was counted", "Redis is flushed", "stream/batch.go",
		"record.Offset < b.state.Replay", "!BROKEN && record.Offset < b.state.Replay"},
	{"a repeat gets a new revision", "Kafka's replies are lost", "stream/closer.go",
		"return decodePublication(waiting)", "p, err := decodePublication(waiting); if BROKEN { p.Revision = v.Now.UnixMicro() }; return p, err"},
	{"a failed publication is confirmed", "Kafka is cut off in a close", "stream/closer.go",
		"c.deliver(ctx, p); err != nil", "c.deliver(ctx, p); !BROKEN && err != nil"},
	{"a failed rejection is forgotten", "Kafka refuses writes", "stream/reader.go",
		"b.rejections); err != nil", "b.rejections); !BROKEN && err != nil"},
	{"the fastest partition closes windows", "a partition runs far ahead", "stream/view.go",
		"len(active) > 0", "!BROKEN && len(active) > 0"},
	{"lateness is judged by the fastest partition", "a partition runs far ahead", "stream/batch.go",
		"waiting := &pending{", "if BROKEN { for _, q := range b.watcher.latest().partitions { first = max(first, windows.First(q.Watermark)) } }; waiting := &pending{"},
	{"an owner's word for silence is taken", "the owner of the quiet partition freezes", "stream/idle.go",
		"if !unread {", "if BROKEN || !unread {"},
	{"new partitions are not waited for", "a partition is added", "stream/idle.go",
		"count > len(v.partitions)", "!BROKEN && count > len(v.partitions)"},
	{"one post makes a time credible", "a day passes", "stream/watermark/watermark.go",
		"if t.Credible.IsZero() || oldest", "if BROKEN { oldest = w }; if t.Credible.IsZero() || oldest"},
	{"aborted records count", "a day passes", "stream/broker/fetch.go",
		"&& aborting[batch.ProducerID]", "&& !BROKEN && aborting[batch.ProducerID]"},
	{"copies count", "a day passes", "stream/batch.go",
		"return entry{", "if BROKEN { p.post.ID += store.NewID() }; return entry{"},
}

// patchedSources returns the patched files, by path.
func patchedSources(t *testing.T) map[string]string {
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
	return sources
}

// wrongResult is how the checks of what was published begin. A test that merely hangs proves less.
var wrongResult = regexp.MustCompile(`(?m)^ *--- FAIL: \S+(seed=\d+)(?s:.*?)_test.go:\d+: ` +
	`((a final record differs|one revision has|window \d|a first copy|scan has|no final summary|a wrong rejection|these rejections|no mentions).{0,70})`)

// TestBrokenMechanismsAreCaught shows that TestRandomFaults can fail. Without -break it only checks
// that the patches still fit the code.
func TestBrokenMechanismsAreCaught(t *testing.T) {
	sources := patchedSources(t)
	if *breakFor == 0 {
		return
	}
	dir, replacements := t.TempDir(), map[string]string{}
	for path, source := range sources {
		replacements[path] = filepath.Join(dir, filepath.Base(path))
		testenv.Must(t, os.WriteFile(replacements[path], []byte(source), 0o600))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replacements})
	testenv.Must(t, err)
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))
	binary := testenv.Build(t, "-overlay", filepath.Join(dir, "overlay.json"))

	for _, b := range breakages {
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			faults := exec.Command(os.Args[0], "-test.run=^TestRandomFaults$",
				"-only="+b.fault, fmt.Sprint("-soak=", *breakFor), fmt.Sprint("-seed=", *firstSeed))
			faults.Env = append(os.Environ(), "HYBRIDSEG_TEST_BINARY="+binary, "BREAKAGE="+b.name)
			output, err := faults.CombinedOutput()
			caught := wrongResult.FindSubmatch(output)
			if caught == nil {
				t.Fatalf("no wrong result was found (%v):\n%s", err, output)
			}
			t.Logf("caught at %s: %s", caught[1], caught[2])
		})
	}
}
