//go:build unix

package faults

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"

	"hybridseg/systemtest/testenv"
)

// A link is a toxiproxy between the consumers and a server.
type link struct{ *toxiproxy.Proxy }

func newLink(t testing.TB, listen, server string) *link {
	t.Helper()
	owner := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	l := &link{toxiproxy.NewProxy(owner, listen, listen, server)}
	testenv.Must(t, l.Start())
	t.Cleanup(l.Stop)
	return l
}

// cut closes every connection, and refuses new ones until mend is called.
func (l *link) cut(t *testing.T) (mend func()) {
	t.Helper()
	l.Stop()
	return undoOnce(t, func() { testenv.Must(t, l.Start()) })
}

// loseReplies lets requests through, but drops their replies and then their connections.
func (l *link) loseReplies(t *testing.T) (mend func()) {
	t.Helper()
	return l.poison(t, "timeout", `{"timeout": 300}`)
}

// slow delays every reply.
func (l *link) slow(t *testing.T, delay time.Duration) (mend func()) {
	t.Helper()
	return l.poison(t, "latency", fmt.Sprintf(`{"latency": %d}`, delay.Milliseconds()))
}

func (l *link) poison(t *testing.T, kind, attributes string) (mend func()) {
	t.Helper()
	_, err := l.Toxics.AddToxicJson(strings.NewReader(
		fmt.Sprintf(`{"name": %q, "type": %[1]q, "stream": "downstream", "attributes": %s}`, kind, attributes)))
	testenv.Must(t, err)
	return undoOnce(t, func() { testenv.Must(t, l.Toxics.RemoveToxic(context.Background(), kind)) })
}

// undoOnce makes sure that a fault is undone, so that a test which fails harms no other.
func undoOnce(t *testing.T, undo func()) func() {
	t.Helper()
	done := false
	once := func() {
		if !done {
			done = true
			undo()
		}
	}
	t.Cleanup(once)
	return once
}
