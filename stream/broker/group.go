package broker

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/describegroups"

	"hybridseg/internal/access"
)

const commitTimeout = 5 * time.Second

// A Member is one consumer of a group.
type Member struct {
	kafka       *access.Kafka
	name, topic string
	group       *kafka.ConsumerGroup
}

// Join returns a member of a group that reads a topic.
func Join(k *access.Kafka, group, topic string, sessionTimeout time.Duration) (*Member, error) {
	joined, err := kafka.NewConsumerGroup(kafka.ConsumerGroupConfig{
		ID: group, Brokers: k.Brokers, Dialer: k.Dialer, Topics: []string{topic},
		SessionTimeout:    sessionTimeout,
		HeartbeatInterval: min(time.Second, sessionTimeout/5),
		JoinGroupBackoff:  500 * time.Millisecond,
	})
	return &Member{k, group, topic, joined}, err
}

// Next waits for the group's next generation.
func (m *Member) Next(ctx context.Context) (*Generation, error) {
	for {
		generation, err := m.group.Next(ctx)
		switch {
		case errors.Is(err, kafka.InvalidSessionTimeout):
			return nil, &access.Problem{Server: "Kafka", Permanent: true, Cause: "--session-timeout is outside the broker's " +
				"group.min.session.timeout.ms and group.max.session.timeout.ms"}
		case IsRebalance(err):
			continue
		case err != nil:
			return nil, m.kafka.Explain(err)
		}
		g := &Generation{member: m, generation: generation}
		for _, assignment := range generation.Assignments[m.topic] {
			g.Partitions = append(g.Partitions, assignment.ID)
		}
		return g, nil
	}
}

// Leave leaves the group, with a bounded wait.
func (m *Member) Leave() {
	left := make(chan struct{})
	go func() {
		_ = m.group.Close() // it never fails
		close(left)
	}()
	select {
	case <-left:
	case <-time.After(commitTimeout):
	}
}

// IsRebalance reports whether an error says no more than that the group's members are changing.
func IsRebalance(err error) bool {
	return errors.Is(err, kafka.RebalanceInProgress) || errors.Is(err, kafka.IllegalGeneration) || errors.Is(err, kafka.UnknownMemberId)
}

// A Generation lasts while the group's members stay the same.
type Generation struct {
	Partitions []int // assigned to this member

	member     *Member
	generation *kafka.Generation
}

// Run calls work with a context that ends when the generation does. The group waits for work.
func (g *Generation) Run(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	served := make(chan struct{})
	defer close(served)
	g.generation.Start(func(current context.Context) {
		select {
		case <-current.Done():
			cancel()
			<-served
		case <-served:
		}
	})
	return work(ctx)
}

// A Commit is a group's offset in one partition.
type Commit struct {
	Partition int
	Offset    int64
	Metadata  string
}

// Commit stores offsets, for any of the topic's partitions.
func (g *Generation) Commit(ctx context.Context, commits []Commit) error {
	m := g.member
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	var offsets []kafka.OffsetCommit
	for _, c := range commits {
		offsets = append(offsets, kafka.OffsetCommit(c))
	}
	response, err := m.kafka.Client().OffsetCommit(ctx, &kafka.OffsetCommitRequest{
		GroupID: m.name, GenerationID: int(g.generation.ID), MemberID: g.generation.MemberID,
		Topics: map[string][]kafka.OffsetCommit{m.topic: offsets},
	})
	if err == nil {
		for _, p := range response.Topics[m.topic] {
			err = cmp.Or(err, p.Error)
		}
	}
	return m.kafka.Explain(err)
}

// Committed returns a group's commits on a topic, by partition.
func Committed(ctx context.Context, k *access.Kafka, group, topic string) (map[int]Commit, error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	response, err := k.Client().OffsetFetch(ctx, &kafka.OffsetFetchRequest{GroupID: group})
	if err != nil {
		return nil, k.Explain(err)
	}
	commits := map[int]Commit{}
	err = response.Error
	for _, p := range response.Topics[topic] {
		if err = cmp.Or(err, p.Error); p.CommittedOffset >= 0 {
			commits[p.Partition] = Commit{p.Partition, p.CommittedOffset, p.Metadata}
		}
	}
	if errors.Is(err, kafka.GroupIdNotFound) {
		return nil, nil
	}
	return commits, k.Explain(err)
}

// CountMembers returns how many consumers a group has.
func CountMembers(ctx context.Context, k *access.Kafka, group string) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	message, err := k.Transport.RoundTrip(ctx, kafka.TCP(k.Brokers...), &describegroups.Request{Groups: []string{group}})
	if err != nil {
		return 0, k.Explain(err)
	}
	members := 0
	for _, described := range message.(*describegroups.Response).Groups {
		if code := kafka.Error(described.ErrorCode); code != 0 && code != kafka.GroupIdNotFound {
			return 0, k.Explain(code)
		}
		members += len(described.Members)
	}
	return members, nil
}

// DeleteGroup deletes a group with its commits, if there is one.
func DeleteGroup(ctx context.Context, k *access.Kafka, group string) error {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	response, err := k.Client().DeleteGroups(ctx, &kafka.DeleteGroupsRequest{GroupIDs: []string{group}})
	if err == nil && !errors.Is(response.Errors[group], kafka.GroupIdNotFound) {
		err = response.Errors[group]
	}
	return k.Explain(err)
}
