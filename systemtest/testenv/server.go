package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A Server is a real Kafka or Redis, run by scripts/servers. It is killed when its test ends.
type Server struct {
	Port int
	Dir  string // holds NAME.log, and the data in NAME/

	name           string
	controllerPort int
	env            []string
}

// NewServer prepares "kafka" or "redis" on a free port, but does not start it.
func NewServer(t testing.TB, name string) *Server {
	t.Helper()
	s := &Server{Port: FreePort(t), Dir: t.TempDir(), name: name, controllerPort: FreePort(t)}
	s.env = append(os.Environ(), "SERVERS_DIR="+s.Dir,
		fmt.Sprint(strings.ToUpper(name), "_PORT=", s.Port), fmt.Sprint("KAFKA_CONTROLLER_PORT=", s.controllerPort))
	t.Cleanup(func() {
		if err := s.control("kill"); err != nil {
			fmt.Fprintln(os.Stderr, err) // a shared server's test has ended by now
		}
	})
	return s
}

// Addr returns where the server listens.
func (s *Server) Addr() string { return Loopback(s.Port) }

// Configure sets lines that override the server's configuration from its next start.
func (s *Server) Configure(t testing.TB, lines ...string) {
	t.Helper()
	Must(t, os.WriteFile(filepath.Join(s.Dir, s.name+".extra"), []byte(strings.Join(lines, "\n")+"\n"), 0o600))
}

// Start returns once the server answers.
func (s *Server) Start(t testing.TB) { t.Helper(); Must(t, s.control("start")) }

// Stop stops the server cleanly.
func (s *Server) Stop(t testing.TB) { t.Helper(); Must(t, s.control("stop")) }

// Kill stops the server as a crash would.
func (s *Server) Kill(t testing.TB) { t.Helper(); Must(t, s.control("kill")) }

// Freeze makes the server silent but leaves its connections open, as a long pause or a lost network would.
func (s *Server) Freeze(t testing.TB) { t.Helper(); Must(t, s.control("freeze")) }

// Thaw lets a frozen server go on.
func (s *Server) Thaw(t testing.TB) { t.Helper(); Must(t, s.control("thaw")) }

func (s *Server) control(verb string) error {
	script := exec.Command(filepath.Join(Root(), "scripts", "servers"), verb, s.name)
	script.Env = s.env
	if output, err := script.CombinedOutput(); err != nil {
		return fmt.Errorf("scripts/servers %s %s: %w\n%s", verb, s.name, err, output)
	}
	return nil
}
