//go:build unix

package faults

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"hybridseg/store"
	"hybridseg/stream"
)

var (
	firstSeed = flag.Uint64("seed", 1, "seed of TestRandomFaults' first round; each further round takes the next")
	soak      = flag.Duration("soak", 0, "how long TestRandomFaults goes on starting rounds")
	only      = flag.String("only", "", "make TestRandomFaults strike only with the fault of this name, twice a round")
)

const faultsPerRound = 8

// TestRandomFaults puts one group after another through faults that a seed chooses. The seed fixes
// the posts and the order of the faults; where exactly each one strikes is up to the scheduler.
func TestRandomFaults(t *testing.T) {
	deadline := time.Now().Add(*soak)
	for seed := *firstSeed; ; seed++ {
		if !t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { playRound(t, seed) }) || time.Now().After(deadline) {
			return
		}
	}
}

// A round is a rig whose last partition gets posts only now and then.
type round struct {
	*rig
	losesData bool
}

func playRound(t *testing.T, seed uint64) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	r := round{newRig(t, 3+random.IntN(4), []time.Duration{never, soon}[seed%2]), seed%4 < 2 || *only != ""}
	r.random = random
	r.slide = pick(r.rig, []time.Duration{20 * time.Second, 25 * time.Second, time.Minute})
	t.Logf("%d partitions, slide %v, idle %v", r.partitions, r.slide, r.idle)
	r.joinAll(2 + random.IntN(2))
	r.traffic()

	faults := r.faults()
	random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	if *only == "" {
		faults = faults[:faultsPerRound]
	} else if at := slices.IndexFunc(faults, func(f fault) bool { return f.name == *only }); at >= 0 {
		faults = []fault{faults[at], faults[at]}
	} else {
		t.Fatalf("no fault is called %q", *only)
	}
	for i, fault := range faults {
		r.random = rand.New(rand.NewPCG(seed, uint64(1+i))) // a fault may draw any number of posts
		t.Log(fault.name)
		r.traffic()
		fault.strike()
		r.traffic()
		if r.random.IntN(2) == 0 {
			r.catchUp()
		}
	}
	r.finish()
}

// busy returns the partitions that get the usual traffic.
func (r round) busy() []int {
	if r.idle == never {
		return r.everyPartition()
	}
	return r.everyPartition()[:r.partitions-1]
}

func (r round) catchUp() {
	r.Helper()
	r.flow(r.grace, r.busy()...)
	r.settle()
}

// traffic sends about a minute of posts, with every kind of record that must not count among them.
func (r round) traffic() {
	r.Helper()
	partition := pick(r.rig, r.busy())
	r.flow(r.grace, r.busy()...)
	switch r.random.IntN(7) {
	case 0:
		r.sendMisdated("future", r.clock.AddDate(1, 0, 0), partition)
	case 1:
		r.sendMisdated("late", r.clock.Add(-time.Hour), partition)
	case 2:
		r.transact(r.invent(r.grace / 4))(r.random.IntN(2) == 0)
	case 3:
		r.resend(r.counted[len(r.counted)-10:]...)
	case 4:
		r.sendFromTheFuture(3+r.random.IntN(10), partition)
	case 5:
		r.deleteAtOnce(partition, r.random.IntN(r.partitions))
	case 6:
		r.deleteAnOldPost(partition)
	}
	r.sendBad("malformed", &kgo.Record{Partition: int32(partition), Value: []byte("{")})
	if r.idle != never {
		r.flow(2*r.grace, r.busy()...)
		return
	}
	// With no partition passed over, each may run well ahead of the next.
	posts := r.invent(3 * r.grace)
	for _, partition := range r.random.Perm(r.partitions) {
		r.send(slices.DeleteFunc(slices.Clone(posts), func(p post) bool { return p.partition != partition })...)
		time.Sleep(20 * time.Millisecond)
	}
}

// runAhead lets the group see one partition pass windows for which the others' posts are yet to come.
func (r round) runAhead() {
	r.Helper()
	if r.idle != never { // the others would rightly be passed over
		r.traffic()
		return
	}
	r.catchUp()
	passed := r.clock.Add(r.window)
	posts, ahead := r.invent(2*r.window), r.random.IntN(r.partitions)
	r.send(slices.DeleteFunc(slices.Clone(posts), func(p post) bool { return p.partition != ahead })...)
	r.waitFor("the partition to be read", func(s *stream.Status) bool {
		return ahead < len(s.Partitions) && s.Partitions[ahead].Watermark.After(passed.Add(-r.grace))
	})
	time.Sleep(time.Second)
	r.send(slices.DeleteFunc(posts, func(p post) bool { return p.partition == ahead })...)
}

// upgrade replaces the consumers one at a time with some of other settings, which give the same records.
func (r round) upgrade() {
	r.Helper()
	old := slices.Clone(r.consumers)
	r.shared = r.namesFlag(fmt.Sprint("Unheardof ", store.NewID()))
	for _, consumer := range old {
		r.join()
		r.traffic()
		if r.random.IntN(2) == 0 {
			consumer.WaitForLog("standing by")
		}
		r.leave(consumer)
	}
}

// limitWrites sets the largest batch that the output and rejected topics take.
func (r round) limitWrites(bytes string) {
	r.Helper()
	for _, topic := range []string{r.output(), r.input() + "-rejected"} {
		r.persist("a topic's limit", func() error {
			response, err := r.kafka.Client.Client().IncrementalAlterConfigs(r.Context(), &kafka.IncrementalAlterConfigsRequest{
				Resources: []kafka.IncrementalAlterConfigsRequestResource{{
					ResourceType: kafka.ResourceTypeTopic, ResourceName: topic,
					Configs: []kafka.IncrementalAlterConfigsRequestConfig{{Name: "max.message.bytes", Value: bytes}},
				}},
			})
			if err != nil {
				return err
			}
			return response.Resources[0].Error
		})
	}
}

type fault struct {
	name   string
	strike func()
}

func (r round) faults() []fault {
	// during keeps a fault up for a while, with posts coming all the time.
	during := func(mend func()) {
		r.traffic()
		time.Sleep(time.Duration(100+r.random.IntN(600)) * time.Millisecond)
		mend()
	}
	faults := []fault{
		{"a consumer joins and another leaves", func() { r.join(); r.traffic(); r.leave(r.consumers[0]) }},
		{"the group is upgraded", r.upgrade},
		{"a consumer is killed", func() { r.kill(pick(r.rig, r.consumers)); r.join() }},
		{"the owner of the quiet partition freezes", func() {
			r.catchUp()
			defer freeze(r.ownerOf(r.partitions - 1))()
			r.flow(2 * r.window)
			r.catchUp()
		}},
		{"a consumer is killed while publishing", func() {
			closer, _ := r.freezeWhileClosing(true, r.busy()...)
			r.kill(closer)
			r.join()
		}},
		{"a consumer freezes in a close", func() {
			_, thaw := r.freezeWhileClosing(r.random.IntN(2) == 0, r.busy()...)
			defer thaw()
			r.traffic()
			r.catchUp()
		}},
		{"Kafka is cut off in a close", func() {
			_, thaw := r.freezeWhileClosing(false, r.busy()...)
			mend := r.kafkaLink.cut(r.T)
			thaw()
			during(mend)
		}},
		{"Kafka's replies are lost", func() { during(r.kafkaLink.loseReplies(r.T)) }},
		{"Kafka refuses writes", func() {
			r.catchUp()
			r.limitWrites("1")
			r.traffic()
			r.flow(2*r.window, r.busy()...)
			r.waitTrouble()
			r.limitWrites("1048588")
		}},
		{"Kafka restarts", func() { r.kafka.Kill(r); r.kafka.Start(r) }},
		{"Redis is cut off", func() { during(r.redisLink.cut(r.T)) }},
		{"Redis's replies are lost", func() { during(r.redisLink.loseReplies(r.T)) }},
		{"Redis restarts", func() { r.redis.Kill(r); during(func() { r.redis.Start(r) }) }},
		{"Redis is full", func() { r.redis.SetFull(r, true); during(func() { r.redis.SetFull(r, false) }) }},
		{"a partition is added", func() { r.addPartitions(1); r.flow(2 * r.window) }},
		{"a partition runs far ahead", r.runAhead},
		{"a day passes", func() {
			r.waitFor("the posts to be read", r.caughtUp)
			r.clock = r.clock.Add(24 * time.Hour)
		}},
	}
	if !r.losesData { // the checks are stricter without these
		return faults
	}
	flush := fault{"Redis is flushed", r.flushRedis}
	rollBack := fault{"Redis is rolled back", func() {
		rollBack := r.redis.Backup(r)
		r.traffic()
		r.catchUp()
		rollBack()
		r.republishes = true
	}}
	return append(faults, flush, flush, rollBack, rollBack)
}
