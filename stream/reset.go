package stream

import (
	"context"
	"fmt"

	"hybridseg/access"
	"hybridseg/store"
	"hybridseg/stream/broker"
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
	members, err := broker.CountMembers(ctx, k, group)
	if err != nil {
		return err
	}
	if members > 0 {
		return fmt.Errorf("group %s is in use: stop its consumers first (it has %d; one that was killed stays a member for --session-timeout)", group, members)
	}
	if !keepOffsets {
		if err := broker.DeleteGroup(ctx, k, group); err != nil {
			return err
		}
	}
	return state.Reset(ctx)
}
