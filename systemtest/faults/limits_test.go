//go:build unix

package faults

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"hybridseg/stream"
)

func TestStatusNamesTheTopicThatStallsAPublication(t *testing.T) {
	t.Parallel()
	r := round{rig: newRig(t, 1, never)}
	r.joinAll(1)
	r.flow(time.Minute)
	r.settle()
	r.limitWrites("1")
	r.flow(time.Minute)
	r.waitFor("the cause", func(s *stream.Status) bool { return strings.Contains(fmt.Sprint(s.WaitingFor), r.output()) })
	r.limitWrites("1048588")
	r.finish()
}
