package testenv

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
)

var binary struct {
	sync.Mutex
	path string
}

// Binary returns the path of the hybridseg command, built once from this tree.
// HYBRIDSEG_TEST_BINARY names another to test in its place.
func Binary(t testing.TB) string {
	t.Helper()
	binary.Lock()
	defer binary.Unlock()
	if binary.path = cmp.Or(binary.path, os.Getenv("HYBRIDSEG_TEST_BINARY")); binary.path == "" {
		binary.path = Build(Shared(t))
	}
	return binary.path
}

// Build builds the command with the given flags of go build, and returns its path.
func Build(t testing.TB, flags ...string) string {
	t.Helper()
	// go test reuses a result unless a folder that the test has read has changed.
	for _, dir := range []string{"access", "cmd", "internal", "ner", "segment", "store", "stream"} {
		Must(t, filepath.WalkDir(filepath.Join(Root(), dir), func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
	path := filepath.Join(t.TempDir(), "hybridseg.exe") // a name that every system will run
	build := exec.Command("go", slices.Concat([]string{"build", "-buildvcs=false", "-ldflags=-w", "-o", path}, flags, []string{"./cmd/hybridseg"})...)
	build.Dir = Root()
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	return path
}

// A Command is one use of hybridseg.
type Command struct {
	Args  []string
	Env   []string // NAME=value; no HYBRIDSEG_ variable is inherited
	Stdin string
}

// A Process is a command that has been started. It is killed when its test ends.
type Process struct {
	t              testing.TB
	command        *exec.Cmd
	stdout, stderr lockedBuffer
	ended          chan struct{}
}

// Start starts the command. If the test fails, it shows the end of the process's log.
func (c Command) Start(t testing.TB) *Process {
	t.Helper()
	p := &Process{t: t, command: exec.Command(Binary(t), c.Args...), ended: make(chan struct{})}
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "HYBRIDSEG_") })
	p.command.Env = slices.Concat(inherited, c.Env)
	p.command.Stdin, p.command.Stdout, p.command.Stderr = strings.NewReader(c.Stdin), &p.stdout, &p.stderr
	Must(t, p.command.Start())
	go func() {
		_ = p.command.Wait() // Wait reports the status
		close(p.ended)
	}()
	t.Cleanup(func() {
		p.Kill()
		if log := p.Stderr(); t.Failed() && log != "" {
			t.Logf("hybridseg %s (process %d):\n%s", c.Args[0], p.PID(), log[max(0, len(log)-3000):])
		}
	})
	return p
}

// Run runs the command to its end.
func (c Command) Run(t testing.TB) (stdout, stderr string, status int) {
	t.Helper()
	p := c.Start(t)
	status = p.Wait()
	return p.Stdout(), p.Stderr(), status
}

// PID returns the process's id.
func (p *Process) PID() int { return p.command.Process.Pid }

// Stdout returns the results so far.
func (p *Process) Stdout() string { return p.stdout.String() }

// Stderr returns the log so far.
func (p *Process) Stderr() string { return p.stderr.String() }

// Running reports whether the process has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// Signal sends a signal, unless the process has ended.
func (p *Process) Signal(signal os.Signal) { _ = p.command.Process.Signal(signal) }

// Wait waits for the process to end, and returns its exit status.
func (p *Process) Wait() int {
	p.t.Helper()
	Eventually(p.t, "the process to end", func() bool { return !p.Running() })
	return p.command.ProcessState.ExitCode()
}

// Stop asks the process to end, and returns its exit status.
func (p *Process) Stop() int {
	p.t.Helper()
	p.Signal(syscall.SIGTERM)
	return p.Wait()
}

// Kill ends the process as a crash would.
func (p *Process) Kill() {
	p.Signal(os.Kill)
	<-p.ended
}

// WaitForLog waits until the log holds some text.
func (p *Process) WaitForLog(text string) {
	p.t.Helper()
	Eventually(p.t, "the log to say "+text, func() bool { return !p.Running() || strings.Contains(p.Stderr(), text) })
	if !strings.Contains(p.Stderr(), text) {
		p.t.Fatalf("the process ended without saying %s", text)
	}
}

type lockedBuffer struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.String()
}
