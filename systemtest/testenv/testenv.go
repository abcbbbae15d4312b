// Package testenv gives tests their servers and their hybridseg processes.
//
// Servers are embedded, unless HYBRIDSEG_TEST_SERVERS=real asks for Apache Kafka and redis-server,
// which scripts/servers then starts. Either way a test starts its own, on free loopback ports, and
// never touches a server that is already running.
package testenv

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// Patience is how long a test waits for something that should happen. It allows for a busy machine.
const Patience = 2 * time.Minute

// IsReal reports whether tests should use real servers.
func IsReal() bool { return os.Getenv("HYBRIDSEG_TEST_SERVERS") == "real" }

// Real skips a test that only makes sense on real servers.
func Real(t testing.TB) {
	t.Helper()
	if !IsReal() {
		t.Skip("needs HYBRIDSEG_TEST_SERVERS=real")
	}
}

// Main runs a package's tests, and then clears up what they shared. A package that calls [Binary]
// or [Shared] needs it as its TestMain.
func Main(m *testing.M) {
	defer func() {
		for i := len(shared.cleanups) - 1; i >= 0; i-- {
			shared.cleanups[i]()
		}
	}()
	m.Run()
}

var shared struct {
	sync.Mutex
	cleanups []func()
}

// Shared returns t with its cleanups and temporary folders put off until the package's last test
// has ended, for what several tests use.
func Shared(t testing.TB) testing.TB { return outliving{t} }

type outliving struct{ testing.TB }

func (outliving) Cleanup(f func()) {
	shared.Lock()
	defer shared.Unlock()
	shared.cleanups = append(shared.cleanups, f)
}

func (o outliving) TempDir() string {
	dir, err := os.MkdirTemp("", "hybridseg-test-")
	Must(o, err)
	o.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// Must ends the test if err is not nil.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits until done returns true.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline, pause := time.Now().Add(Patience), time.Millisecond; !done(); pause = min(2*pause, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(pause)
	}
}

var portsGiven sync.Map

// FreePort returns a loopback port that nothing listens on. It is below the range that systems
// use for outgoing connections, one of which could otherwise take it while a server restarts.
func FreePort(t testing.TB) int {
	t.Helper()
	for range 1000 {
		port := 20000 + rand.IntN(12000)
		if _, given := portsGiven.LoadOrStore(port, true); given {
			continue
		}
		if listener, err := net.Listen("tcp", Loopback(port)); err == nil {
			Must(t, listener.Close())
			return port
		}
	}
	t.Fatal("no free port")
	return 0
}

// Loopback returns the address of a port.
func Loopback(port int) string { return fmt.Sprintf("127.0.0.1:%d", port) }

// Root returns the top folder of the repository.
func Root() string { return root }

// root is found from the package's folder, where a test starts: -trimpath hides where the source is.
var root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "scripts", "servers")); err == nil {
			return dir
		}
	}
	panic("a test must run inside the repository")
}()
