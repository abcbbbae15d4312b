//go:build unix

package faults

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/store"
	"hybridseg/stream"
	"hybridseg/systemtest/testenv"
)

func TestConsumersJoinLeaveDieAndFreeze(t *testing.T) {
	t.Parallel()
	r := newRig(t, 6, soon)
	r.joinAll(1)
	r.flow(2 * time.Minute)
	r.join()
	r.flow(time.Minute)
	r.joinAll(1)
	r.flow(time.Minute)
	r.leave(r.consumers[0])
	r.flow(time.Minute)
	r.joinAll(1)

	r.flow(time.Minute)
	r.kill(r.consumers[0])
	r.flow(time.Minute)
	r.joinAll(1)

	thaw := freeze(r.consumers[0])
	r.flow(2 * time.Minute)
	r.settle()
	thaw()
	r.flow(time.Minute)
	r.finish()
}

func TestConsumersShareTheClosesOfABacklog(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, never)
	r.joinAll(3)
	r.send(r.invent(12 * time.Minute)...)
	end := r.closeAll()
	for _, p := range r.consumers {
		if _, metrics := r.get(p, "/metrics"); strings.Contains(metrics, `hybridseg_windows_published_total{final="true"} 0`) {
			t.Errorf("process %d closed none of 39 windows", p.PID())
		}
	}
	r.verify(end)
}

// freezeWhileClosing freezes a consumer that has a window's lease: before it has filled the outbox,
// or after that but before it has confirmed the publication.
func (r *rig) freezeWhileClosing(outbox bool, partitions ...int) (closer *testenv.Process, thaw func()) {
	r.Helper()
	defer r.redisLink.slow(r.T, 15*time.Millisecond)()
	closing := func(s *store.Snapshot) bool { return s.Closer != "" && s.Outbox == outbox && s.Open > s.Floor }
	for deadline := time.Now().Add(testenv.Patience); time.Now().Before(deadline); {
		r.flow(r.slide, partitions...)
		for until := time.Now().Add(time.Second); time.Now().Before(until); time.Sleep(time.Millisecond) {
			before := r.snapshot()
			at := slices.IndexFunc(r.consumers, func(p *testenv.Process) bool { return is(p, before.Closer) })
			if !closing(before) || at < 0 {
				continue
			}
			thaw := freeze(r.consumers[at])
			time.Sleep(20 * time.Millisecond) // for a request that was on its way
			if after := r.snapshot(); closing(after) && after.Closer == before.Closer {
				return r.consumers[at], thaw
			}
			thaw()
		}
	}
	r.Fatal("no consumer was caught in the middle of a close")
	return nil, nil
}

func TestAConsumerStopsInTheMiddleOfAClose(t *testing.T) {
	t.Parallel()
	for name, outbox := range map[string]bool{"while computing": false, "while publishing": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, 6, never)
			r.joinAll(3)
			r.flow(2 * time.Minute)

			_, thaw := r.freezeWhileClosing(outbox)
			r.flow(2 * time.Minute)
			r.settle() // the others take the lease over, and go far past its window
			thaw()

			closer, _ := r.freezeWhileClosing(outbox)
			r.kill(closer)
			r.finish()
		})
	}
}

// The owner's last word was that its partition is empty, so only Kafka knows better.
func TestAFrozenOwnersBacklogHoldsWindowsOpen(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, soon)
	r.joinAll(2)
	r.flow(2*time.Minute, 0)
	r.settle()
	thaw := freeze(r.ownerOf(1))
	r.flow(2 * time.Minute)
	r.settle()
	thaw()
	r.finish()
}

// ownerOf returns the consumer that reads a partition.
func (r *rig) ownerOf(partition int) (owner *testenv.Process) {
	r.Helper()
	r.waitFor("an owner", func(s *stream.Status) bool {
		for _, p := range r.consumers {
			if partition < len(s.Partitions) && is(p, s.Partitions[partition].Owner) {
				owner = p
			}
		}
		return owner != nil
	})
	return owner
}
