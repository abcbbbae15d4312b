package broker

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/joingroup"
	"github.com/segmentio/kafka-go/protocol/syncgroup"
	"github.com/twmb/franz-go/pkg/kmsg"

	"hybridseg/access"
	"hybridseg/internal/kafkanet"
)

const (
	// rebalanceWait is how long a group waits for its members to finish their work and join again.
	rebalanceWait = 30 * time.Second
	leaveWait     = 3 * time.Second
)

// A Member is one consumer of a group. Its methods must not be called concurrently.
type Member struct {
	kafka          *access.Kafka
	group, topic   string
	sessionTimeout time.Duration

	id     string // given by the coordinator
	served int    // generations so far
}

// Join returns a member of a group that reads a topic. The group hears of it at the first [Member.Next].
func Join(k *access.Kafka, group, topic string, sessionTimeout time.Duration) (*Member, error) {
	if group == "" || topic == "" || sessionTimeout < time.Millisecond {
		return nil, errors.New("a consumer needs a group, a topic and a session timeout")
	}
	return &Member{kafka: k, group: group, topic: topic, sessionTimeout: sessionTimeout}, nil
}

// IsRebalance reports whether an error says no more than that the group's members are changing.
func IsRebalance(err error) bool {
	return errors.Is(err, kafka.RebalanceInProgress) || errors.Is(err, kafka.IllegalGeneration) || errors.Is(err, kafka.UnknownMemberId)
}

// Next has the group share out the partitions, and returns this member's part.
func (m *Member) Next(ctx context.Context) (*Generation, error) {
	for {
		generation, err := m.join(ctx)
		switch {
		case err == nil:
			m.served++
			return generation, nil
		case errors.Is(err, kafka.UnknownMemberId):
			m.id = ""
		case !IsRebalance(err) && !errors.Is(err, kafka.MemberIDRequired):
			return nil, failure(m.kafka, "group", m.group+" of topic "+m.topic, err)
		}
	}
}

func (m *Member) join(ctx context.Context) (*Generation, error) {
	// A coordinator rebalances only for a subscription that has changed, so each one is numbered.
	subscribed := subscribe(m.topic, strconv.Itoa(m.served))
	var joined *joingroup.Response
	err := kafkanet.Of(m.kafka).AskCoordinator(ctx, m.group, kafkanet.Call{Wait: rebalanceWait, Request: &joingroup.Request{
		GroupID: m.group, MemberID: m.id, ProtocolType: protocolType,
		SessionTimeoutMS: int32(m.sessionTimeout.Milliseconds()), RebalanceTimeoutMS: int32(rebalanceWait.Milliseconds()),
		Protocols: []joingroup.RequestProtocol{{Name: strategy.ProtocolName(), Metadata: subscribed}},
	}}, func(response any) error {
		joined = response.(*joingroup.Response)
		m.id = cmp.Or(joined.MemberID, m.id)
		return kafkanet.Code(joined.ErrorCode)
	})
	if err != nil {
		return nil, err
	}

	g := &Generation{kafka: m.kafka, group: m.group, topic: m.topic, member: m.id, id: joined.GenerationID, sessionTimeout: m.sessionTimeout}
	request := &syncgroup.Request{
		GroupID: m.group, GenerationID: g.id, MemberID: m.id, ProtocolType: protocolType, ProtocolName: strategy.ProtocolName(),
	}
	if joined.LeaderID == m.id {
		if request.Assignments, g.shared, err = assign(ctx, kafkanet.Of(m.kafka), joined.Members); err != nil {
			return nil, err
		}
	}
	return g, kafkanet.Of(m.kafka).AskCoordinator(ctx, m.group, kafkanet.Call{Wait: rebalanceWait, Request: request}, func(response any) (err error) {
		synced := response.(*syncgroup.Response)
		if err = kafkanet.Code(synced.ErrorCode); err == nil {
			g.Partitions, err = assigned(synced.Assignments, m.topic)
		}
		return err
	})
}

// Leave hands the member's partitions to the others at once. If that fails, they get them after the session timeout.
func (m *Member) Leave() {
	if m.id == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), leaveWait)
	defer cancel()
	request := &kmsg.LeaveGroupRequest{Version: 2, Group: m.group, MemberID: m.id}
	_ = kafkanet.Of(m.kafka).AskCoordinator(ctx, m.group, kafkanet.Call{Request: request}, func(response any) error {
		return kafkanet.Code(response.(*kmsg.LeaveGroupResponse).ErrorCode)
	})
	m.id = ""
}

// A Generation lasts while the group's members and the topic's partitions stay the same.
type Generation struct {
	Partitions []int // assigned to this member

	kafka                *access.Kafka
	group, topic, member string
	id                   int32
	sessionTimeout       time.Duration
	shared               map[string]int // how many partitions of each topic this member shared out, if it leads the group
}

// Run calls work with a context that ends when the generation does, and returns work's result.
// The group waits for work to return.
func (g *Generation) Run(ctx context.Context, work func(context.Context) error) error {
	current, end := context.WithCancel(ctx)
	working, finish := context.WithCancel(context.WithoutCancel(ctx))
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer finish()
	defer end()
	helpers.Go(func() { g.keepAlive(working, end) })
	helpers.Go(func() { g.watchTopics(current, end) })
	return work(current)
}

// keepAlive sends heartbeats, and calls end when the group moves on or may have done so unheard.
// Even then it goes on, so that the group waits for the work to finish.
func (g *Generation) keepAlive(ctx context.Context, end func()) {
	expiry := time.AfterFunc(g.sessionTimeout, end)
	defer expiry.Stop()
	call := kafkanet.Call{Request: &kmsg.HeartbeatRequest{Version: 4, Group: g.group, Generation: g.id, MemberID: g.member}}
	for kafkanet.Sleep(ctx, min(time.Second, g.sessionTimeout/5)) == nil {
		err := kafkanet.Of(g.kafka).AskCoordinator(ctx, g.group, call, func(response any) error {
			return kafkanet.Code(response.(*kmsg.HeartbeatResponse).ErrorCode)
		})
		if err == nil {
			expiry.Reset(g.sessionTimeout)
		} else if IsRebalance(err) {
			end()
		}
	}
}

// watchTopics calls end when a topic no longer has the partitions that were shared out.
func (g *Generation) watchTopics(ctx context.Context, end func()) {
	for kafkanet.Sleep(ctx, time.Second) == nil {
		for topic, shared := range g.shared {
			if count, err := Partitions(ctx, g.kafka, topic); err == nil && count != shared {
				end()
			}
		}
	}
}
