package interop

import (
	"strings"
	"testing"

	"hybridseg/systemtest/testenv"
)

// wantRefusal checks that a command fails, with one line that gives the cause and no other complaint.
func (f flow) wantRefusal(t *testing.T, cause string, args ...string) {
	t.Helper()
	process := f.start(t, posts, args...)
	if status := process.Wait(); status != 1 {
		t.Errorf("%s ended with status %d, want 1", args[0], status)
	}
	wantOneComplaint(t, process.Stderr(), cause)
}

// wantPatience checks that a consumer goes on trying, and says why only once.
func (f flow) wantPatience(t *testing.T, cause string) {
	t.Helper()
	address := testenv.Loopback(testenv.FreePort(t))
	consumer := f.start(t, nil, "run", "--listen", address)
	consumer.WaitForLog(cause)
	testenv.Eventually(t, "several retries", func() bool { return metric(address, `retries_total{task="start"}`) >= 3 })
	body, ready := get(address, "/readyz")
	wantNoSecret(t, "/readyz", body)
	if _, healthy := get(address, "/healthz"); ready || !healthy {
		t.Errorf("ready %v, healthy %v; want healthy and not ready", ready, healthy)
	}
	wantOneComplaint(t, consumer.Stderr(), cause)
}

func wantOneComplaint(t *testing.T, log, cause string) {
	t.Helper()
	var complaints []string
	for line := range strings.Lines(log) {
		if !strings.Contains(line, "level=INFO") {
			complaints = append(complaints, line)
		}
	}
	if len(complaints) != 1 || !strings.Contains(complaints[0], cause) {
		t.Errorf("want one line that says %q, got:\n%s", cause, log)
	}
}

func TestUnreachableServers(t *testing.T) {
	s := sharedServers(t)
	closed := testenv.Loopback(testenv.FreePort(t))
	t.Run("Kafka", func(t *testing.T) {
		f, cause := s.flow(append(sasl("plain", "ada", password), "HYBRIDSEG_BROKERS="+closed)...), "Kafka at "+closed+": unreachable"
		f.wantPatience(t, cause)
		f.wantRefusal(t, cause, "produce", "-")
	})
	t.Run("Redis", func(t *testing.T) {
		f, cause := s.flow("HYBRIDSEG_REDIS=redis://ada:"+secretMark+"@"+closed), "Redis at "+closed+": unreachable"
		f.wantPatience(t, cause)
		f.wantRefusal(t, cause, "status")
	})
}

func TestHelpAndUsageErrorsHoldNoSecret(t *testing.T) {
	url := "redis://ada:" + secretMark + "@" + testenv.Loopback(testenv.FreePort(t))
	f := newFlow("HYBRIDSEG_KAFKA_PASSWORD="+password, "HYBRIDSEG_REDIS_PASSWORD="+password,
		"HYBRIDSEG_REDIS_SENTINEL_PASSWORD="+password, "HYBRIDSEG_REDIS="+url)
	if help := f.succeed(t, nil, "run", "--help"); !strings.Contains(help, "HYBRIDSEG_KAFKA_PASSWORD") {
		t.Errorf("the help does not say where a password goes:\n%s", help)
	}
	for _, args := range [][]string{
		{"status", "--kafka-password=" + password},
		{"status", "--redis-password", password},
		{"status", "--redis", url + "/first"},
		{"status", url},
	} {
		if status := f.start(t, nil, args...).Wait(); status != 2 {
			t.Errorf("%q ended with status %d, want 2", args, status)
		}
	}
}
