package broker

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/deletegroups"
	"github.com/segmentio/kafka-go/protocol/describegroups"
	"github.com/segmentio/kafka-go/protocol/offsetcommit"
	"github.com/segmentio/kafka-go/protocol/offsetfetch"

	"hybridseg/access"
	"hybridseg/internal/kafkanet"
)

// commitWait bounds the last commit of a generation, for which a rebalance or a shutdown waits.
const commitWait = 5 * time.Second

// A Commit is a group's offset in one partition.
type Commit struct {
	Partition int
	Offset    int64
	Metadata  string
}

// Commit stores offsets, for any of the topic's partitions.
func (g *Generation) Commit(ctx context.Context, commits []Commit) error {
	ctx, cancel := context.WithTimeout(ctx, commitWait)
	defer cancel()
	topic := offsetcommit.RequestTopic{Name: g.topic}
	for _, c := range commits {
		topic.Partitions = append(topic.Partitions, offsetcommit.RequestPartition{
			PartitionIndex: int32(c.Partition), CommittedOffset: c.Offset, CommittedLeaderEpoch: -1, CommittedMetadata: c.Metadata,
		})
	}
	err := kafkanet.Of(g.kafka).AskCoordinator(ctx, g.group, kafkanet.Call{Request: &offsetcommit.Request{
		GroupID: g.group, GenerationID: g.id, MemberID: g.member, RetentionTimeMs: -1, Topics: []offsetcommit.RequestTopic{topic},
	}}, func(response any) (err error) {
		for _, topic := range response.(*offsetcommit.Response).Topics {
			for _, p := range topic.Partitions {
				err = cmp.Or(err, kafkanet.Code(p.ErrorCode))
			}
		}
		return err
	})
	return failure(g.kafka, "group", g.group+" of topic "+g.topic, err)
}

// CommitAlone stores offsets for a group that has no members.
func CommitAlone(ctx context.Context, k *access.Kafka, group, topic string, commits ...Commit) error {
	const noGeneration = -1
	return (&Generation{kafka: k, group: group, topic: topic, id: noGeneration}).Commit(ctx, commits)
}

// Committed returns a group's commits on a topic, by partition.
func Committed(ctx context.Context, k *access.Kafka, group, topic string) (map[int]Commit, error) {
	commits := map[int]Commit{}
	err := askAbout(ctx, k, group, &offsetfetch.Request{GroupID: group}, func(message any) error {
		response := message.(*offsetfetch.Response)
		err := kafkanet.Code(response.ErrorCode)
		for _, t := range response.Topics {
			if t.Name != topic {
				continue
			}
			for _, p := range t.Partitions {
				if err = cmp.Or(err, kafkanet.Code(p.ErrorCode)); p.CommittedOffset >= 0 {
					commits[int(p.PartitionIndex)] = Commit{int(p.PartitionIndex), p.CommittedOffset, p.Metadata}
				}
			}
		}
		return err
	})
	return commits, err
}

// CountMembers returns how many consumers a group has.
func CountMembers(ctx context.Context, k *access.Kafka, group string) (int, error) {
	members := 0
	err := askAbout(ctx, k, group, &describegroups.Request{Groups: []string{group}}, func(response any) error {
		for _, described := range response.(*describegroups.Response).Groups {
			members = len(described.Members)
			return kafkanet.Code(described.ErrorCode)
		}
		return errNoAnswer
	})
	return members, err
}

// DeleteGroup deletes a group with its commits, if there is one.
func DeleteGroup(ctx context.Context, k *access.Kafka, group string) error {
	return askAbout(ctx, k, group, &deletegroups.Request{GroupIDs: []string{group}}, func(response any) error {
		for _, deleted := range response.(*deletegroups.Response).Responses {
			return kafkanet.Code(deleted.ErrorCode)
		}
		return errNoAnswer
	})
}

// askAbout asks about a group that need not exist.
func askAbout(ctx context.Context, k *access.Kafka, group string, request any, read func(response any) error) error {
	err := kafkanet.Of(k).AskCoordinator(ctx, group, kafkanet.Call{Request: request}, read)
	if errors.Is(err, kafka.GroupIdNotFound) {
		return nil
	}
	return failure(k, "group", group, err)
}
