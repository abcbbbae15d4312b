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
	"time"

	"hybridseg/internal/testenv"
)

var breakFor = flag.Duration("break", 0, "how long TestBrokenMechanismsAreCaught gives the random faults to catch each")

// A breakage replaces one piece of a source file, for one build. The tree is not changed.
type breakage struct{ name, file, old, with string }

var breakages = []breakage{
	{"no check of a partition's version", "store/lua/write.lua", "if present ~= expected then", "if false then"},
	{"no check of the lease", "store/lua/confirm.lua", "if get('lease') ~= token then", "if false then"},
	{"the read position is committed", "stream/checkpoint.go", "share.Mark.Offset < oldest.Offset", "share.Posts < 0"},
	{"no floor in commits", "stream/checkpoint.go", "if v.Floor != store.NoWindow {", "if false {"},
	{"a rebuild rejects what was counted", "stream/batch.go", "record.Offset < b.state.Replay", "false"},
	{"a repeat gets a new revision", "stream/closer.go", "\t\treturn decodePublication(waiting)",
		"p, err := decodePublication(waiting); p.Revision = v.Now.UnixMicro(); return p, err"},
	{"a failed publication is confirmed", "stream/closer.go", "if err := c.deliver(ctx, p); err != nil {", "if err := c.deliver(ctx, p); false {"},
	{"a failed rejection is forgotten", "stream/reader.go", "b.rejections); err != nil {", "b.rejections); false {"},
	{"the fastest partition closes windows", "stream/view.go", "slices.MinFunc(active,", "slices.MaxFunc(active,"},
	{"lateness is judged by the fastest partition", "stream/batch.go", "windows.First(b.state.Watermark), b.receipt.Open)",
		"windows.First(slices.MaxFunc(b.watcher.latest().partitions, func(a, b partitionView) int { return a.Watermark.Compare(b.Watermark) }).Watermark), b.receipt.Open)"},
	{"an owner's word for silence is taken", "stream/closer.go", "d.silent); !silent {", "nil); !silent {"},
	{"new partitions are not waited for", "stream/idle.go", "count > len(v.partitions)", "count < 0"},
	{"one post makes a time credible", "stream/watermark/watermark.go", "witnesses = 3", "witnesses = 1"},
	{"aborted records count", "stream/broker/fetch.go", "&& aborting[batch.ProducerID]", "&& false"},
	{"copies count", "stream/chunk.go", "{e.ID, e.Author, e.Lang}", `{e.ID + store.NewID(), e.Author, e.Lang}`},
}

// source returns the broken file.
func (b breakage) source(t *testing.T) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(testenv.Root(), b.file))
	testenv.Must(t, err)
	if count := strings.Count(string(source), b.old); count != 1 {
		t.Fatalf("%s: %s has %q %d times, want once", b.name, b.file, b.old, count)
	}
	return strings.Replace(string(source), b.old, b.with, 1)
}

// wrongResult is how the checks of what was published begin. A test that merely hangs proves less.
var wrongResult = regexp.MustCompile(`(?m)^ *--- FAIL: \S+(seed=\d+)(?s:.*?)_test.go:\d+: ` +
	`((a final record differs|one revision has|window \d|a first copy|scan has|no final summary|a wrong rejection|these rejections|no mentions).{0,70})`)

// TestBrokenMechanismsAreCaught shows that TestRandomFaults can fail. Without -break it only checks
// that the breakages still fit the code.
func TestBrokenMechanismsAreCaught(t *testing.T) {
	for _, b := range breakages {
		source := b.source(t)
		if *breakFor == 0 {
			continue
		}
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			broken, overlay := filepath.Join(t.TempDir(), "broken"), filepath.Join(t.TempDir(), "overlay.json")
			replacements, err := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(testenv.Root(), b.file): broken}})
			testenv.Must(t, err)
			testenv.Must(t, os.WriteFile(broken, []byte(source), 0o600))
			testenv.Must(t, os.WriteFile(overlay, replacements, 0o600))
			binary := testenv.Build(t, "-overlay", overlay)

			began := time.Now()
			faults := exec.Command(os.Args[0], "-test.run=^TestRandomFaults$", fmt.Sprint("-soak=", *breakFor), fmt.Sprint("-seed=", *firstSeed))
			faults.Env = append(os.Environ(), "HYBRIDSEG_TEST_BINARY="+binary)
			output, err := faults.CombinedOutput()
			caught := wrongResult.FindSubmatch(output)
			if caught == nil {
				t.Fatalf("no wrong result was found (%v):\n%s", err, output)
			}
			t.Logf("caught at %s, after %v: %s", caught[1], time.Since(began).Round(time.Second), caught[2])
		})
	}
}
