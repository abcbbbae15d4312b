//go:build unix

// Package faults runs real hybridseg processes through the faults that docs/guarantees.md lists, and
// compares what they publish with what scan makes of the same posts.
//
// All tests share one broker, so those that disturb it do not call t.Parallel.
package faults

import (
	"flag"
	"sync"
	"testing"

	"hybridseg/systemtest/testenv"
)

func TestMain(m *testing.M) {
	// These tests mostly wait for timeouts, so more can run at once than there are cores. -parallel overrides it.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	testenv.Main(m)
}

var shared struct {
	sync.Mutex
	kafka *testenv.Kafka
	link  *link
}

// sharedKafka returns the broker, and the link through which consumers reach it.
func sharedKafka(t *testing.T) (*testenv.Kafka, *link) {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.kafka == nil {
		address := testenv.Loopback(testenv.FreePort(t))
		kafka := testenv.StartKafka(testenv.Shared(t), address)
		shared.kafka, shared.link = kafka, newLink(testenv.Shared(t), address, kafka.Addr)
	}
	return shared.kafka, shared.link
}
