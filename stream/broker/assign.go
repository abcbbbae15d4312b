package broker

import (
	"context"
	"errors"
	"fmt"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/joingroup"
	"github.com/segmentio/kafka-go/protocol/syncgroup"
	"github.com/twmb/franz-go/pkg/kmsg"

	"hybridseg/internal/kafkanet"
)

// Members speak Kafka's standard consumer protocol, so its tools can describe the group.
const protocolType = "consumer"

var strategy kafka.RangeGroupBalancer

func subscribe(topic, note string) []byte {
	return (&kmsg.ConsumerMemberMetadata{Topics: []string{topic}, UserData: []byte(note)}).AppendTo(nil)
}

// assign is the work of the group's leader. It also returns how many partitions it found in each topic.
func assign(ctx context.Context, cluster *kafkanet.Cluster, joined []joingroup.ResponseMember) ([]syncgroup.RequestAssignment, map[string]int, error) {
	var members []kafka.GroupMember
	counts := map[string]int{}
	for _, member := range joined {
		var subscription kmsg.ConsumerMemberMetadata
		// kafka-go's own consumers end their subscriptions early, but after the topics.
		_ = subscription.ReadFrom(member.Metadata)
		members = append(members, kafka.GroupMember{ID: member.MemberID, Topics: subscription.Topics})
		for _, name := range subscription.Topics {
			counts[name] = 0
		}
	}
	var partitions []kafka.Partition
	for name := range counts {
		topic, err := cluster.TopicNow(ctx, name)
		if err != nil && !IsMissing(err) && !errors.Is(err, kafkanet.ErrHidden) {
			return nil, nil, err
		}
		counts[name] = len(topic.Leaders)
		for id := range topic.Leaders {
			partitions = append(partitions, kafka.Partition{Topic: name, ID: id})
		}
	}

	shares := strategy.AssignGroups(members, partitions)
	var assignments []syncgroup.RequestAssignment
	for _, member := range members {
		var assignment kmsg.ConsumerMemberAssignment
		for name, ids := range shares[member.ID] {
			share := kmsg.ConsumerMemberAssignmentTopic{Topic: name}
			for _, id := range ids {
				share.Partitions = append(share.Partitions, int32(id))
			}
			assignment.Topics = append(assignment.Topics, share)
		}
		assignments = append(assignments, syncgroup.RequestAssignment{MemberID: member.ID, Assignment: assignment.AppendTo(nil)})
	}
	return assignments, counts, nil
}

// assigned returns the partitions of a topic that an assignment holds.
func assigned(encoded []byte, topic string) ([]int, error) {
	var assignment kmsg.ConsumerMemberAssignment
	if err := assignment.ReadFrom(encoded); err != nil && len(encoded) > 0 {
		return nil, fmt.Errorf("the assignment from the group's leader cannot be read: %w", err)
	}
	var partitions []int
	for _, share := range assignment.Topics {
		for _, id := range share.Partitions {
			if share.Topic == topic {
				partitions = append(partitions, int(id))
			}
		}
	}
	return partitions, nil
}
