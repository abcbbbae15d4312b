package kafkanet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/findcoordinator"
)

const (
	// doubtAfter is how often a request that is still unanswered checks that it went to the right broker.
	doubtAfter = time.Second

	firstPause = 50 * time.Millisecond
	// An ordinary change of leader takes less than leaderChange. A new coordinator must first load its groups.
	leaderChange      = time.Second
	coordinatorChange = 5 * time.Second
)

var (
	// ErrMoved says that the cluster has given a broker's role to another.
	ErrMoved = errors.New("the cluster is changing leaders")
	// ErrNoPartition says that a topic has fewer partitions than was thought.
	ErrNoPartition = errors.New("does not exist")

	errNoLeader = errors.New("has no leader: the brokers that hold it are down or out of sync")

	// misrouted are the failures that fresh knowledge of the cluster may cure.
	misrouted = []error{
		ErrMoved, errNoLeader, kafka.LeaderNotAvailable, kafka.NotLeaderForPartition, kafka.ReplicaNotAvailable,
		kafka.FencedLeaderEpoch, kafka.UnknownLeaderEpoch, kafka.OffsetNotAvailable, kafka.KafkaStorageError,
		kafka.UnknownTopicOrPartition, kafka.UnknownTopicID, kafka.InconsistentTopicID,
		kafka.NotCoordinatorForGroup, kafka.GroupCoordinatorNotAvailable, kafka.GroupLoadInProgress,
	}
)

// A BrokerError is a failure to talk to one particular broker.
type BrokerError struct {
	Address string
	Err     error
}

func (e *BrokerError) Error() string { return e.Err.Error() }

func (e *BrokerError) Unwrap() error { return e.Err }

// WithLeader calls use with a partition's leader, and again if the leader turns out to have changed.
func (c *Cluster) WithLeader(ctx context.Context, topic string, partition int, use func(Leader) error) error {
	return reroute(ctx, leaderChange, func() (final bool, err error) {
		leader, err := c.leader(ctx, topic, partition)
		if err == nil {
			err = use(leader)
		} else if errors.Is(err, kafka.UnknownTopicOrPartition) {
			return true, err
		}
		if err != nil {
			c.mutex.Lock()
			delete(c.topics, topic)
			c.mutex.Unlock()
		}
		return false, err
	})
}

func (c *Cluster) leader(ctx context.Context, name string, partition int) (Leader, error) {
	topic, err := c.Topic(ctx, name)
	if err == nil && partition >= len(topic.Leaders) {
		topic, err = c.TopicNow(ctx, name)
	}
	switch {
	case err != nil:
		return Leader{}, err
	case partition >= len(topic.Leaders):
		return Leader{}, fmt.Errorf("partition %d %w", partition, ErrNoPartition)
	case topic.Leaders[partition].Address == "":
		return Leader{}, fmt.Errorf("partition %d %w", partition, errNoLeader)
	}
	return topic.Leaders[partition], nil
}

// AskLeader sends a request to a partition's leader. It gives [ErrMoved] if the cluster replaces the leader meanwhile.
func (c *Cluster) AskLeader(ctx context.Context, leader Leader, call Call) (any, error) {
	return c.askWhile(ctx, leader.Address, call, func(ctx context.Context) bool {
		now, err := c.leader(ctx, leader.Topic, int(leader.Partition))
		return now.Address == leader.Address || err != nil && !errors.Is(err, errNoLeader)
	})
}

// FetchDelay returns how long a quota keeps a leader from answering fetches.
func (c *Cluster) FetchDelay(leader Leader) time.Duration {
	return c.pool.mutedFor(lane{leader.Address, fetching})
}

// AskCoordinator sends a request to a group's coordinator, and again if the coordinator turns out
// to have changed. read takes the response, and returns the error that it holds.
func (c *Cluster) AskCoordinator(ctx context.Context, group string, call Call, read func(response any) error) error {
	return reroute(ctx, coordinatorChange, func() (_ bool, err error) {
		c.mutex.Lock()
		address, known := c.coordinators[group]
		delete(c.coordinators, group) // until it has answered
		c.mutex.Unlock()
		if !known {
			if address, err = c.findCoordinator(ctx, group); err != nil {
				return false, err
			}
		}
		response, err := c.askWhile(ctx, address, call, func(ctx context.Context) bool {
			now, err := c.findCoordinator(ctx, group)
			return now == address || err != nil
		})
		if err != nil {
			return false, err
		}
		if err = read(response); !isMisrouted(err) {
			c.mutex.Lock()
			c.coordinators[group] = address
			c.mutex.Unlock()
		}
		return errors.Is(err, kafka.UnknownTopicOrPartition), err
	})
}

func (c *Cluster) findCoordinator(ctx context.Context, group string) (string, error) {
	message, err := c.AskAny(ctx, func() any { return &findcoordinator.Request{Key: group} })
	if err != nil {
		return "", err
	}
	response := message.(*findcoordinator.Response)
	return joinAddress(response.Host, response.Port), Code(response.ErrorCode)
}

// askWhile waits for a broker's answer only while the broker still has its role. A frozen broker
// keeps its connections open, so nothing else would end the wait.
func (c *Cluster) askWhile(ctx context.Context, address string, call Call, hasRole func(context.Context) bool) (any, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	doubt := time.AfterFunc(doubtAfter, func() {
		for hasRole(ctx) {
			if Sleep(ctx, doubtAfter) != nil {
				return
			}
		}
		cancel(ErrMoved)
	})
	defer doubt.Stop()
	response, err := c.pool.call(ctx, address, call)
	switch {
	case err == nil:
		return response, nil
	case errors.Is(context.Cause(ctx), ErrMoved):
		return nil, ErrMoved
	}
	return nil, &BrokerError{address, err}
}

// reroute repeats an attempt that went to the wrong broker, with pauses that add up to about limit.
func reroute(ctx context.Context, limit time.Duration, attempt func() (final bool, err error)) error {
	for pause := firstPause; ; pause = min(2*pause, doubtAfter) {
		final, err := attempt()
		if final || !isMisrouted(err) || limit <= 0 || Sleep(ctx, pause) != nil {
			return err
		}
		limit -= pause
	}
}

func isMisrouted(err error) bool {
	return err != nil && slices.ContainsFunc(misrouted, func(cause error) bool { return errors.Is(err, cause) })
}
