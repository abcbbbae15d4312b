package stream

import (
	"context"
	"errors"
	"fmt"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/describegroups"

	"hybridseg/internal/access"
	"hybridseg/store"
)

// Reset deletes a group's state in Redis and, unless keepOffsets is set, its offsets in Kafka. With
// the offsets, the group goes on where it was and rebuilds its open windows. Without them, it is a
// new group. Reset refuses a group that has members.
func Reset(ctx context.Context, k *access.Kafka, r *access.Redis, group string, keepOffsets bool) error {
	state, err := store.New(r, group)
	if err != nil {
		return err
	}
	// Found unreachable later, Redis would leave the reset half done.
	if err := r.Client.Ping(ctx).Err(); err != nil {
		return r.Explain(err)
	}
	members, err := countMembers(ctx, k, group)
	if err != nil {
		return err
	}
	if members > 0 {
		return fmt.Errorf("group %s is in use: stop its consumers first (it has %d; one that was killed stays a member for --session-timeout)", group, members)
	}
	if !keepOffsets {
		if err := deleteGroup(ctx, k, group); err != nil {
			return err
		}
	}
	return state.Reset(ctx)
}

func countMembers(ctx context.Context, k *access.Kafka, group string) (int, error) {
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

func deleteGroup(ctx context.Context, k *access.Kafka, group string) error {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	response, err := k.Client().DeleteGroups(ctx, &kafka.DeleteGroupsRequest{GroupIDs: []string{group}})
	if err == nil && !errors.Is(response.Errors[group], kafka.GroupIdNotFound) {
		err = response.Errors[group]
	}
	return k.Explain(err)
}
