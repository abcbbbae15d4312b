//go:build unix

package faults

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"hybridseg/systemtest/testenv"
)

func TestKafkaRestarts(t *testing.T) {
	r := newRig(t, 3, soon)
	r.joinAll(2)
	r.flow(5 * time.Minute)
	r.kafka.Kill(t)
	restart := undoOnce(t, func() { r.kafka.Start(t) })
	r.waitTrouble()
	restart()
	r.flow(2 * time.Minute)
	r.finish()
}

func TestConnectionsAreCutAndRepliesLost(t *testing.T) {
	r := newRig(t, 3, soon)
	r.joinAll(2)
	for _, fault := range []func(*testing.T) func(){r.redisLink.cut, r.redisLink.loseReplies, r.kafkaLink.cut, r.kafkaLink.loseReplies} {
		r.flow(2 * time.Minute)
		r.sendBad("malformed", &kgo.Record{Value: []byte("{")})
		mend := fault(t)
		r.flow(time.Minute)
		r.waitTrouble()
		mend()
		r.settle()
	}
	r.finish()
}

func TestRedisRestarts(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, soon)
	r.joinAll(2)
	r.flow(3 * time.Minute)
	r.redis.Kill(t)
	r.flow(time.Minute)

	consumer := r.consumers[0]
	testenv.Eventually(t, "many retries", func() bool { return r.metric("retries_total") >= 10 })
	if status, _ := r.get(consumer, "/healthz"); status != http.StatusOK {
		t.Errorf("/healthz is %d while Redis is away", status)
	}
	if status, why := r.get(consumer, "/readyz"); status != http.StatusServiceUnavailable || !strings.Contains(why, "Redis") {
		t.Errorf("/readyz is %d while Redis is away: %s", status, why)
	}
	told := map[string]bool{}
	for line := range strings.Lines(consumer.Stderr()) {
		if _, cause, warning := strings.Cut(line, "level=WARN"); warning && told[cause] {
			t.Errorf("the log repeats itself: %s", line)
		} else {
			told[cause] = true
		}
	}

	r.redis.Start(t)
	consumer.WaitForLog("working again")
	testenv.Eventually(t, "readiness", func() bool { status, _ := r.get(consumer, "/readyz"); return status == http.StatusOK })
	r.finish()
}

func (r *rig) flushRedis() {
	r.redis.Flush(r)
	r.republishes = true
}

func TestRedisIsFlushed(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, soon)
	r.joinAll(2)
	r.flow(3 * time.Minute)
	r.settle()
	r.sendMisdated("late", r.clock.Add(-3*time.Minute), 1)
	r.waitCommitted()
	r.flushRedis()
	r.waitMetric("rebuilds_total", 1)
	r.flow(3 * time.Minute)
	r.flushRedis() // this time in the thick of it
	r.flow(time.Minute)
	r.finish()

	first := 0
	for _, summary := range r.summaries() {
		if summary.Final && summary.WindowStart.Equal(r.summaries()[0].WindowStart) {
			first++
		}
	}
	if first != 1 {
		t.Errorf("the first window was published %d times: a rebuild should begin at the open windows", first)
	}
}

func TestRedisIsRolledBack(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, soon)
	r.joinAll(2)
	r.flow(2 * time.Minute)
	r.settle()
	rollBack := r.redis.Backup(t)
	r.flow(3 * time.Minute)
	r.settle()
	r.waitCommitted()
	rollBack()
	r.republishes = true
	r.flow(time.Minute)
	r.finish()
}

func TestRedisRunsOutOfMemory(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, soon)
	r.joinAll(1)
	r.flow(2 * time.Minute)
	r.redis.SetFull(t, true)
	r.flow(2 * time.Minute)
	r.consumers[0].WaitForLog("out of memory")
	r.redis.SetFull(t, false)
	r.finish()
}
