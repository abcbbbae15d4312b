package broker

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"

	"hybridseg/internal/kafkanet"
)

// A Place is a point in a partition. It can be stored, and given to [Fetch] by another process.
//
// An offset alone is not enough: once a log has been truncated or its topic made again, the same
// offset names another record.
type Place struct {
	Offset int64
	// Log identifies the log in which Offset is meant: the topic's id as Kafka's tools print it, a dot,
	// and the epoch of the leader that served it. "" is unknown, and always accepted.
	Log string
}

// A Gap says that a [Place] is no longer in the log.
type Gap struct {
	Lost    int64  // offsets known to be lost, at least 1
	Rewound bool   // the offsets from [Fetched.Next] on now name other records
	Detail  string // for the operator
}

// topicID is "" if the broker is too old to give one.
func (l log) topicID() string {
	if l.TopicID == [16]byte{} {
		return ""
	}
	return base64.RawURLEncoding.EncodeToString(l.TopicID[:])
}

func (l log) place(offset int64) Place {
	return Place{offset, l.topicID() + "." + strconv.Itoa(int(l.Epoch))}
}

// log returns "" and -1 for what is unknown.
func (p Place) log() (topicID string, epoch int32) {
	topicID, digits, _ := strings.Cut(p.Log, ".")
	number, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return "", -1
	}
	return topicID, int32(number)
}

// diverged returns a gap if this log does not continue the one that a place is in.
func (l log) diverged(ctx context.Context, from Place) (Fetched, error) {
	topicID, epoch := from.log()
	switch {
	case topicID != "" && l.topicID() != "" && topicID != l.topicID():
		return l.replaced(ctx, "has been deleted and made again")
	case epoch < 0 || l.Epoch < 0 || epoch == l.Epoch:
		return Fetched{}, nil
	case epoch > l.Epoch:
		return l.replaced(ctx, "has been made again or restored from a backup")
	}
	shared, err := l.endOfEpoch(ctx, epoch)
	if err != nil || shared < 0 || shared >= from.Offset {
		return Fetched{}, err
	}
	return l.truncated(ctx, from, shared)
}

// outOfRange returns the gap for a place that the leader has refused.
func (l log) outOfRange(ctx context.Context, from Place) (Fetched, error) {
	start, err := l.offset(ctx, Start)
	if err != nil {
		return Fetched{}, err
	}
	if from.Offset < start {
		return l.resume(ctx, start, Gap{Lost: start - from.Offset, Detail: fmt.Sprintf(
			"offsets %d to %d of topic %s were deleted before they could be read: raise the topic's retention", from.Offset, start-1, l.Topic)})
	}
	end, err := l.offset(ctx, End)
	switch topicID, _ := from.log(); {
	case err != nil:
		return Fetched{}, err
	case from.Offset <= end:
		return Fetched{}, kafkanet.ErrMoved
	case topicID == "": // to read again is better than to skip a new topic's records
		return l.replaced(ctx, fmt.Sprintf("now ends at offset %d, so it has been truncated or made again", end))
	}
	return l.truncated(ctx, from, end)
}

func (l log) truncated(ctx context.Context, from Place, at int64) (Fetched, error) {
	return l.resume(ctx, at, Gap{Lost: from.Offset - at, Rewound: true, Detail: fmt.Sprintf(
		"topic %s has been truncated, as by an unclean election or a lost disk: offsets %d to %d are gone, and any later ones that were not yet read",
		l.Topic, at, from.Offset-1)})
}

func (l log) replaced(ctx context.Context, how string) (Fetched, error) {
	if err := l.cluster.Confirm(ctx, l.Leader); err != nil {
		return Fetched{}, err
	}
	start, err := l.offset(ctx, Start)
	if err != nil {
		return Fetched{}, err
	}
	return l.resume(ctx, start, Gap{Lost: max(1, start), Rewound: true, Detail: fmt.Sprintf(
		"topic %s %s: what was not yet read is lost, and it is now read from its start", l.Topic, how)})
}

func (l log) resume(ctx context.Context, offset int64, gap Gap) (Fetched, error) {
	end, err := l.offset(ctx, End)
	return Fetched{Gap: &gap, Next: l.place(offset), End: end}, err
}

// endOfEpoch returns the offset up to which this log agrees with that of an earlier leader, or -1
// if the broker cannot tell.
func (l log) endOfEpoch(ctx context.Context, epoch int32) (int64, error) {
	message, err := l.ask(ctx, kafkanet.Call{Request: &kmsg.OffsetForLeaderEpochRequest{
		Version: 4, ReplicaID: -1,
		Topics: []kmsg.OffsetForLeaderEpochRequestTopic{{Topic: l.Topic, Partitions: []kmsg.OffsetForLeaderEpochRequestTopicPartition{
			{Partition: l.Partition, CurrentLeaderEpoch: l.Epoch, LeaderEpoch: epoch},
		}}},
	}})
	if errors.Is(err, kafka.UnsupportedVersion) {
		return -1, nil
	}
	if err != nil {
		return 0, err
	}
	topics := message.(*kmsg.OffsetForLeaderEpochResponse).Topics
	if len(topics) == 0 || len(topics[0].Partitions) == 0 {
		return 0, errNoAnswer
	}
	return topics[0].Partitions[0].EndOffset, kafkanet.Code(topics[0].Partitions[0].ErrorCode)
}
