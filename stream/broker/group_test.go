package broker_test

import (
	"context"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/stream/broker"
	"hybridseg/systemtest/testenv"
)

const (
	group          = "readers"
	sessionTimeout = 20 * time.Second
)

// shares is what each member holds at present.
type shares struct {
	sync.Mutex
	held map[string][]int
}

func (s *shares) hold(ctx context.Context, name string, partitions []int) {
	s.Lock()
	s.held[name] = partitions
	s.Unlock()
	<-ctx.Done()
	s.Lock()
	delete(s.held, name)
	s.Unlock()
}

func (s *shares) wait(t *testing.T, members int, partitions ...int) {
	t.Helper()
	testenv.Eventually(t, "each partition to have one reader", func() bool {
		s.Lock()
		defer s.Unlock()
		all := slices.Concat(slices.Collect(maps.Values(s.held))...)
		slices.Sort(all)
		return len(s.held) == members && slices.Equal(all, partitions)
	})
}

func (f fake) join(s *shares, name string) (leave func()) {
	member, err := broker.Join(f.connect(), group, topic, sessionTimeout)
	f.must(err)
	ctx, cancel := context.WithCancel(f.Context())
	var running sync.WaitGroup
	running.Go(func() {
		defer member.Leave()
		for ctx.Err() == nil {
			generation, err := member.Next(ctx)
			if err == nil {
				err = generation.Run(ctx, func(ctx context.Context) error { s.hold(ctx, name, generation.Partitions); return nil })
			}
			if err != nil && ctx.Err() == nil {
				f.Error(err)
				return
			}
		}
	})
	f.Cleanup(running.Wait)
	return func() { cancel(); running.Wait() }
}

// joinKafkaGo adds a member of the kind that earlier releases are.
func (f fake) joinKafkaGo(s *shares) {
	member, err := kafka.NewConsumerGroup(kafka.ConsumerGroupConfig{
		ID: group, Brokers: f.cluster.ListenAddrs(), Topics: []string{topic},
		HeartbeatInterval: 100 * time.Millisecond, JoinGroupBackoff: 100 * time.Millisecond,
	})
	f.must(err)
	f.Cleanup(func() { f.must(member.Close()) })
	go func() {
		for f.Context().Err() == nil {
			if generation, err := member.Next(f.Context()); err == nil {
				var partitions []int
				for _, assignment := range generation.Assignments[topic] {
					partitions = append(partitions, assignment.ID)
				}
				generation.Start(func(ctx context.Context) { s.hold(ctx, "kafka-go", partitions) })
			}
		}
	}()
}

func TestMembersShareWithKafkaGosOwn(t *testing.T) {
	for name, weLead := range map[string]bool{"we lead": true, "it leads": false} {
		t.Run(name, func(t *testing.T) {
			f, s := newFake(t, 3, nil), &shares{held: map[string][]int{}}
			joins := []func(){func() { f.joinKafkaGo(s) }, func() { f.join(s, "ours") }}
			if weLead {
				slices.Reverse(joins)
			}
			for i, join := range joins {
				join()
				s.wait(t, i+1, 0, 1, 2)
			}
		})
	}
}

func TestAGroupFollowsItsMembersAndItsTopic(t *testing.T) {
	f, s := newFake(t, 2, nil), &shares{held: map[string][]int{}}
	leave := f.join(s, "first")
	f.join(s, "second")
	s.wait(t, 2, 0, 1)

	_, err := f.kafka.Client().CreatePartitions(t.Context(), &kafka.CreatePartitionsRequest{Topics: []kafka.TopicPartitionsConfig{{Name: topic, Count: 4}}})
	f.must(err)
	s.wait(t, 2, 0, 1, 2, 3)

	leave()
	if members, err := broker.CountMembers(t.Context(), f.kafka, group); members != 1 || err != nil {
		t.Errorf("after one has left, the group has %d members (%v)", members, err)
	}
	s.wait(t, 1, 0, 1, 2, 3)
}

func TestCommitsFollowTheCoordinator(t *testing.T) {
	f := newFake(t, 2, nil)
	member, err := broker.Join(f.kafka, group, topic, sessionTimeout)
	f.must(err)
	generation, err := member.Next(t.Context())
	f.must(err)
	for first := f.cluster.CoordinatorFor(group); f.cluster.CoordinatorFor(group) == first; {
		f.cluster.RehashCoordinators()
	}
	commit := broker.Commit{Partition: 1, Offset: 7, Metadata: "note"}
	f.must(generation.Commit(t.Context(), []broker.Commit{commit}))
	wantCommits := func(want map[int]broker.Commit) {
		t.Helper()
		if got, err := broker.Committed(t.Context(), f.kafka, group, topic); err != nil || !maps.Equal(got, want) {
			t.Errorf("the commits are %v (%v), want %v", got, err, want)
		}
	}
	wantCommits(map[int]broker.Commit{1: commit})

	_, err = member.Next(t.Context())
	f.must(err)
	if err := generation.Commit(t.Context(), []broker.Commit{commit}); !broker.IsRebalance(err) {
		t.Errorf("a commit of a past generation gave %v", err)
	}
	member.Leave()
	f.must(broker.DeleteGroup(t.Context(), f.kafka, group))
	wantCommits(nil)
}
