//go:build unix

package faults

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"hybridseg/ner"
	"hybridseg/stream"
	"hybridseg/systemtest/testenv"
)

// sendBusyPane sends a slide of two shares, and stops short of closing its first window.
func (r *rig) sendBusyPane() {
	posts := r.invent(r.slide)
	for i := range 5 * ner.PartPosts / 4 {
		p := r.postAt(r.clock.Add(-time.Second), i%r.partitions)
		p.Text += fmt.Sprint(" at gate ", i)
		posts = append(posts, p)
	}
	r.send(posts...)
	r.waitFor("the posts to be read", r.caughtUp)
}

func TestConsumersShareABusyPane(t *testing.T) {
	t.Parallel()
	for name, freezes := range map[string]bool{"and both finish": false, "and one freezes": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, 2, never)
			for range 2 {
				command := r.runCommand("--session-timeout", "20s")
				command.Env = append(command.Env, "GOMAXPROCS=1") // so that the closer takes one share at a time
				r.consumers = append(r.consumers, command.Start(t))
			}
			r.joinAll(0)
			r.sendBusyPane()
			closed, restore := r.clock, r.redisLink.slow(t, 40*time.Millisecond) // gives the other time to see the job
			r.flow(r.grace + r.slide)
			if freezes {
				thaw := freeze(r.helperAtWork())
				r.waitFor("the closer to do both shares", func(s *stream.Status) bool { return s.Windows[0].End.After(closed) })
				thaw()
			}
			r.waitClosed(closed)
			restore()
			for _, p := range r.consumers {
				if judged := r.metricOf(p, "posts_judged_total"); judged < ner.PartPosts/2 && !freezes {
					t.Errorf("process %d judged %d posts", p.PID(), judged)
				}
			}
			r.finish()
		})
	}
}

// helperAtWork returns the consumer that is not the closer, once both shares of a job have been taken.
func (r *rig) helperAtWork() *testenv.Process {
	r.Helper()
	for deadline := time.Now().Add(testenv.Patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if s := r.snapshot(); s.Job != nil && s.Taken >= 2 {
			return r.consumers[slices.IndexFunc(r.consumers, func(p *testenv.Process) bool { return !is(p, s.Closer) })]
		}
	}
	r.Fatal("no job was shared")
	return nil
}
