//go:build unix

package faults

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"hybridseg/store"
	"hybridseg/stream"
	"hybridseg/stream/broker"
	"hybridseg/systemtest/testenv"
)

const (
	sessionTimeout = 2 * time.Second
	// Under never, no partition is passed over and no window is provisional.
	never = time.Hour
	soon  = 300 * time.Millisecond
)

// A rig is one consumer group with its own topics and its own Redis, and a record of what it was sent.
type rig struct {
	*testing.T
	random *rand.Rand

	name                       string
	window, slide, grace, idle time.Duration
	adapts                     bool     // consumers get no --grace, so grace must be the default
	shared                     []string // further flags, for run and scan alike

	kafka                *testenv.Kafka
	redis                *testenv.Redis
	kafkaLink, redisLink *link
	producer             *kgo.Client
	partitions           int
	consumers            []*testenv.Process // those that should be running

	clock      time.Time // of the next post
	serial     int
	counted    []post            // what scan is given
	rejections map[origin]string // the reasons that are expected
	copies     int

	gone map[string]bool // the ids of posts that have been taken back

	republishes   bool // Redis has lost data, or the group was reset, so a window may be final twice
	otherBaseline bool // than scan's, since other settings learned some of it
}

var rigs atomic.Int64

func newRig(t *testing.T, partitions int, idle time.Duration) *rig {
	t.Helper()
	cluster, way := sharedKafka(t)
	return newRigOn(t, cluster, way, partitions, idle)
}

func newRigOn(t *testing.T, cluster *testenv.Kafka, way *link, partitions int, idle time.Duration) *rig {
	t.Helper()
	r := &rig{
		T: t, random: rand.New(rand.NewPCG(1, 1)), name: fmt.Sprint("g", rigs.Add(1)),
		window: time.Minute, slide: 20 * time.Second, grace: 20 * time.Second, idle: idle,
		redis: testenv.StartRedis(t), partitions: partitions,
		clock: time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC), rejections: map[origin]string{}, gone: map[string]bool{},
	}
	r.kafka, r.kafkaLink = cluster, way
	r.redisLink = newLink(t, testenv.Loopback(testenv.FreePort(t)), r.redis.Addr)
	input := broker.InputTopic(r.input())
	input.Partitions = partitions
	r.persist("topics", func() error {
		return broker.EnsureTopics(t.Context(), r.kafka.Client, input, broker.Topic{Name: r.output(), Partitions: outputPartitions})
	})
	r.producer = r.newProducer()
	t.Cleanup(func() { // an hour of rounds would otherwise fill the broker
		topics := []string{r.input(), r.input() + "-rejected", r.output(), r.output() + "-windows", r.output() + "-state", r.mentions()}
		_, _ = r.kafka.Client.Client().DeleteTopics(context.Background(), &kafka.DeleteTopicsRequest{Topics: topics})
	})
	return r
}

const outputPartitions = 3

func (r *rig) input() string    { return r.name + "-tweets" }
func (r *rig) output() string   { return r.name + "-entities" }
func (r *rig) mentions() string { return r.name + "-mentions" }

func (r *rig) must(err error) { r.Helper(); testenv.Must(r, err) }

// persist repeats one of the test's own requests, which the faults may have hit too.
func (r *rig) persist(what string, request func() error) {
	r.Helper()
	var err error
	defer func() {
		if err != nil {
			r.Log(err)
		}
	}()
	testenv.Eventually(r, what, func() bool { err = request(); return err == nil })
}

func (r *rig) windowFlags() []string {
	flags := append([]string{"--window", r.window.String(), "--slide", r.slide.String()}, r.shared...)
	if !r.adapts {
		flags = append(flags, "--grace", r.grace.String())
	}
	return flags
}

// command returns a command that acts on the rig's group.
func (r *rig) command(name string, flags ...string) testenv.Command {
	return testenv.Command{Args: append([]string{name, "--group", r.name, "--brokers", r.kafkaLink.Listen, "--redis", r.redisLink.Listen}, flags...)}
}

func (r *rig) runCommand(flags ...string) testenv.Command {
	return r.command("run", slices.Concat([]string{
		"--input-topic", r.input(), "--output-topic", r.output(), "--mentions-topic", r.mentions(), "--listen", "127.0.0.1:0",
		"--idle", r.idle.String(), "--session-timeout", sessionTimeout.String(),
	}, r.windowFlags(), flags)...)
}

// join starts a consumer.
func (r *rig) join(flags ...string) *testenv.Process {
	r.Helper()
	p := r.runCommand(flags...).Start(r)
	r.consumers = append(r.consumers, p)
	return p
}

// joinAll starts consumers, and waits until they have shared out the partitions.
func (r *rig) joinAll(count int) {
	r.Helper()
	for range count {
		r.join()
	}
	r.waitFor("every consumer to own a partition", func(s *stream.Status) bool {
		owners := map[string]bool{}
		for _, p := range s.Partitions {
			owners[p.Owner] = true
		}
		return !owners[""] && len(owners) == min(len(r.consumers), r.partitions)
	})
}

func (r *rig) leave(p *testenv.Process) {
	r.Helper()
	p.WaitForLog("msg=listening") // by now it handles signals
	if status := p.Stop(); status != 0 {
		r.Fatalf("a consumer that was asked to stop ended with status %d", status)
	}
	r.forget(p)
}

func (r *rig) kill(p *testenv.Process) {
	p.Kill()
	r.forget(p)
}

func (r *rig) forget(p *testenv.Process) {
	r.consumers = slices.DeleteFunc(r.consumers, func(other *testenv.Process) bool { return other == p })
}

func freeze(p *testenv.Process) (thaw func()) {
	p.Signal(syscall.SIGSTOP)
	return func() { p.Signal(syscall.SIGCONT) }
}

// is reports whether a consumer's name in the state is the process's.
func is(p *testenv.Process, name string) bool {
	return strings.Contains(name, fmt.Sprintf("/%d/", p.PID()))
}

// snapshot returns the state in Redis, or an empty one if it cannot be read.
func (r *rig) snapshot() *store.Snapshot {
	state, err := store.New(r.redis.Client, r.name)
	r.must(err)
	snapshot, err := state.Read(r.Context())
	if err != nil {
		return &store.Snapshot{}
	}
	return snapshot
}

// waitFor waits for the group's status to meet a condition. No consumer may end meanwhile.
func (r *rig) waitFor(what string, done func(*stream.Status) bool) {
	r.Helper()
	r.persist(what, func() error {
		for _, p := range r.consumers {
			if !p.Running() {
				r.Fatalf("process %d ended by itself", p.PID())
			}
		}
		status, err := stream.ReadStatus(r.Context(), r.kafka.Client, r.redis.Client, r.name)
		if err == nil && !done(status) {
			err = fmt.Errorf("the status is %+v", *status)
		}
		return err
	})
}

func (r *rig) caughtUp(s *stream.Status) bool {
	return len(s.Partitions) == r.partitions && !slices.ContainsFunc(s.Partitions, func(p stream.PartitionStatus) bool { return p.Lag > 0 })
}

// waitClosed waits until all input has been read, and every window that ends by a time is final.
func (r *rig) waitClosed(by time.Time) {
	r.Helper()
	r.waitFor("windows to close up to "+by.Format(time.TimeOnly), func(s *stream.Status) bool {
		return r.caughtUp(s) && (len(s.Windows) == 0 || s.Windows[0].End.After(by))
	})
}

// settle waits for the windows that the posts so far are sure to close.
func (r *rig) settle() { r.Helper(); r.waitClosed(r.clock.Add(-r.grace - r.slide)) }

// waitCommitted waits until Kafka knows where the group stands.
func (r *rig) waitCommitted() {
	r.Helper()
	r.persist("a commit", func() error {
		snapshot := r.snapshot()
		response, err := r.kafka.Client.Client().OffsetFetch(r.Context(), &kafka.OffsetFetchRequest{GroupID: r.name, Topics: map[string][]int{r.input(): {0}}})
		if err != nil {
			return err
		}
		floor := time.UnixMilli(snapshot.Floor * r.slide.Milliseconds()).UTC().Format(time.RFC3339)
		for _, commit := range response.Topics[r.input()] {
			if commit.CommittedOffset >= 0 && (snapshot.Floor == store.NoWindow || strings.Contains(commit.Metadata, `"floor":"`+floor)) {
				return nil
			}
		}
		return fmt.Errorf("the commit is %+v", response.Topics)
	})
}

var listening = regexp.MustCompile(`msg=listening url=(\S+)\n`)

func (r *rig) get(p *testenv.Process, path string) (status int, body string) {
	r.Helper()
	p.WaitForLog("msg=listening")
	response, err := http.Get(listening.FindStringSubmatch(p.Stderr())[1] + path)
	r.must(err)
	content, err := io.ReadAll(response.Body)
	r.must(err)
	r.must(response.Body.Close())
	return response.StatusCode, string(content)
}

// metric sums, over the running consumers, the series whose names and labels begin with a prefix.
func (r *rig) metric(prefix string) (sum int) {
	r.Helper()
	for _, p := range r.consumers {
		sum += r.metricOf(p, prefix)
	}
	return sum
}

func (r *rig) metricOf(p *testenv.Process, prefix string) int {
	r.Helper()
	sum := 0.0
	_, metrics := r.get(p, "/metrics")
	for line := range strings.Lines(metrics) {
		if strings.HasPrefix(line, "hybridseg_"+prefix) {
			value, err := strconv.ParseFloat(strings.Fields(line)[1], 64)
			r.must(err)
			sum += value
		}
	}
	return int(sum)
}

// waitMetric waits for a counter to reach a value, and requires that it has gone no further.
func (r *rig) waitMetric(prefix string, want int) {
	r.Helper()
	r.persist(prefix, func() error {
		got := r.metric(prefix)
		if got > want {
			r.Fatalf("%s is %d, want %d", prefix, got, want)
		}
		if got < want {
			return fmt.Errorf("%s is %d, want %d", prefix, got, want)
		}
		return nil
	})
}

// waitTrouble waits until a consumer has noticed that something is wrong.
func (r *rig) waitTrouble() {
	r.Helper()
	before := r.metric("retries_total")
	testenv.Eventually(r, "a retry", func() bool { return r.metric("retries_total") > before })
}
