package store_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"hybridseg/store"
	"hybridseg/systemtest/testenv"
)

// A group is a store with one partition, whose floor is window 10.
type group struct {
	*testing.T
	*store.Store
	server *testenv.Redis
}

func newGroup(t *testing.T) group {
	t.Helper()
	t.Parallel()
	server := testenv.StartRedis(t)
	s, err := store.New(server.Client, "g*")
	testenv.Must(t, err)
	g := group{t, s, server}
	g.want(nil, g.create())
	return g
}

func (g group) create() error {
	return g.Create(g.Context(), store.Start{Floor: 10, Partitions: map[int]store.Partition{0: {Next: 100}}})
}

func (g group) want(want, got error) {
	g.Helper()
	if !errors.Is(got, want) {
		g.Fatalf("got error %v, want %v", got, want)
	}
}

func (g group) read() *store.Snapshot {
	g.Helper()
	snapshot, err := g.Read(g.Context())
	g.want(nil, err)
	return snapshot
}

// write adds a post to a pane, as an owner that has seen the snapshot would.
func (g group) write(seen *store.Snapshot, pane int64) error {
	p := seen.Partitions[0]
	_, err := g.Write(g.Context(), store.Write{
		Epoch: seen.Epoch, Version: p.Version, Next: p.Next + 1, Posts: p.Posts + 1, Changes: pane,
		Add: []store.Chunk{{ChunkID: store.ChunkID{Pane: pane, Name: store.NewID()}, Data: fmt.Append(nil, "post ", p.Next)}},
	})
	return err
}

func (g group) posts(pane int64) (posts []string) {
	g.Helper()
	epoch := g.read().Epoch
	ids, err := g.Chunks(g.Context(), epoch, []int64{pane})
	g.want(nil, err)
	var mutex sync.Mutex
	g.want(nil, g.Load(g.Context(), epoch, ids, func(chunk store.Chunk) error {
		mutex.Lock()
		defer mutex.Unlock()
		posts = append(posts, string(chunk.Data))
		return nil
	}))
	return posts
}

func (g group) timeline() (windows []string) {
	g.Helper()
	names, err := g.Timeline(g.Context())
	g.want(nil, err)
	slices.Sort(names)
	g.want(nil, g.LoadWindows(g.Context(), names, func(w store.Window) error {
		windows = append(windows, string(w.Data))
		return nil
	}))
	return windows
}

func (g group) claim(seen *store.Snapshot, closer string, still ...int) (*store.Lease, error) {
	return g.Claim(g.Context(), seen, store.Claim{Closer: closer, Term: time.Hour, Open: seen.Floor + 1, Still: still})
}

func outbox(head string, parts ...string) store.Outbox {
	o := store.Outbox{Head: []byte(head)}
	for _, part := range parts {
		o.Parts = append(o.Parts, []byte(part))
	}
	return o
}

// publish closes the window at the floor.
func (g group) publish(summary string) {
	g.Helper()
	seen := g.read()
	lease, err := g.claim(seen, "a")
	g.want(nil, err)
	g.want(nil, lease.Renew(g.Context()))
	g.want(nil, lease.PutOutbox(g.Context(), outbox("records")))
	g.want(nil, lease.Confirm(g.Context(), store.Confirmation{
		Floor: seen.Floor + 1, Retire: []int64{seen.Floor}, Baseline: []byte(summary),
		Timeline: store.TimelineChange{Add: store.Window{Name: fmt.Sprint(seen.Floor), Data: []byte(summary)}, Drop: []string{fmt.Sprint(seen.Floor - 2)}},
	}))
}

func TestOnlyOneOfTwoOwnersWrites(t *testing.T) {
	g := newGroup(t)
	seen := g.read()
	g.want(nil, g.write(seen, 10))
	g.want(store.ErrStale, g.write(seen, 10))
	if posts, next := g.posts(10), g.read().Partitions[0].Next; len(posts) != 1 || posts[0] != "post 100" || next != 101 {
		t.Errorf("the pane has %q, and the next offset is %d", posts, next)
	}
}

// twice sends each script again, as go-redis does when a reply is lost.
type twice struct{}

func (twice) DialHook(next redis.DialHook) redis.DialHook { return next }

func (twice) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (twice) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		if err := next(ctx, command); err != nil || !strings.HasPrefix(command.Name(), "eval") {
			return err
		}
		return next(ctx, command)
	}
}

func TestAScriptThatIsSentTwiceActsOnce(t *testing.T) {
	g := newGroup(t)
	g.server.Client.Client.AddHook(twice{})
	g.want(nil, g.write(g.read(), 11))
	lease, err := g.claim(g.read(), "a")
	g.want(nil, err)
	g.want(nil, lease.Confirm(t.Context(), store.Confirmation{Floor: 11}))
	if posts, floor := g.posts(11), g.read().Floor; len(posts) != 1 || floor != 11 {
		t.Errorf("the pane has %q, and the floor is %d", posts, floor)
	}
}

func TestNoPostJoinsAWindowThatIsBeingClosed(t *testing.T) {
	g := newGroup(t)
	seen := g.read()
	_, err := g.claim(seen, "a", 0)
	g.want(nil, err)
	g.want(store.ErrStale, g.write(seen, 10))
	g.want(nil, g.write(seen, 11))
}

func TestAPartitionThatHasWokenIsNotPassedOver(t *testing.T) {
	g := newGroup(t)
	seen := g.read()
	g.want(nil, g.write(seen, 10))
	_, err := g.claim(seen, "a", 0)
	g.want(store.ErrStale, err)
	_, err = g.claim(seen, "a")
	g.want(nil, err)
}

func TestALeaseThatIsTakenOverCanChangeNothing(t *testing.T) {
	g, ctx := newGroup(t), t.Context()
	first, err := g.claim(g.read(), "a")
	g.want(nil, err)
	g.want(nil, first.PutOutbox(ctx, outbox("first")))
	_, err = g.claim(g.read(), "b")
	g.want(store.ErrStale, err)

	g.want(nil, first.Release(ctx, "no broker"))
	if trouble := g.read().Trouble; trouble != "no broker" {
		t.Errorf("the trouble is %q", trouble)
	}
	second, err := g.claim(g.read(), "b")
	g.want(nil, err)
	g.want(store.ErrStale, second.PutOutbox(ctx, outbox("second")))
	if got, err := second.Outbox(ctx); err != nil || string(got.Head) != "first" {
		t.Errorf("the outbox holds %q (%v)", got, err)
	}
	g.want(store.ErrStale, first.Renew(ctx))
	g.want(store.ErrStale, first.Confirm(ctx, store.Confirmation{Floor: 11}))
	seen := g.read()
	g.want(nil, second.Confirm(ctx, store.Confirmation{Floor: 11}))
	g.want(store.ErrStale, first.PutOutbox(ctx, outbox("third")))
	_, err = g.claim(seen, "a")
	g.want(store.ErrStale, err)
}

func TestADamagedOutboxIsRefused(t *testing.T) {
	g, ctx := newGroup(t), t.Context()
	lease, err := g.claim(g.read(), "a")
	g.want(nil, err)
	g.want(nil, lease.PutOutbox(ctx, outbox("a publication")))
	client, key := g.server.Client.Client, "g*:{g*}:parts"
	whole, err := client.HGet(ctx, key, "head").Bytes()
	g.want(nil, err)
	for i := 1; i < len(whole); i++ {
		changed := slices.Clone(whole)
		changed[i] ^= 2
		for _, damaged := range [][]byte{changed, whole[:i]} {
			g.want(nil, client.HSet(ctx, key, "head", damaged).Err())
			got, err := lease.Outbox(ctx)
			if !errors.Is(err, store.ErrUnreadable) && (err != nil || string(got.Head) != "a publication") {
				t.Fatalf("damage at byte %d gave %q (%v)", i, got, err)
			}
		}
	}
}

func TestAnOutboxKeepsOnlyThePartsThatAreUnsent(t *testing.T) {
	g, ctx := newGroup(t), t.Context()
	first, err := g.claim(g.read(), "a")
	g.want(nil, err)
	g.want(nil, first.PutOutbox(ctx, outbox("head", "one", "two", "three")))
	g.want(nil, first.Sent(ctx, 0))
	g.want(nil, first.Sent(ctx, 0))
	g.want(nil, first.Release(ctx, ""))
	g.want(store.ErrStale, first.Sent(ctx, 1))

	second, err := g.claim(g.read(), "b")
	g.want(nil, err)
	if got, err := second.Outbox(ctx); err != nil || fmt.Sprintf("%q", got.Parts) != `["" "two" "three"]` {
		t.Errorf("the outbox holds %q (%v)", got, err)
	}
	g.want(nil, second.DropOutbox(ctx))
	if got, err := second.Outbox(ctx); got != nil || err != nil {
		t.Errorf("a dropped outbox holds %q (%v)", got, err)
	}
}

// Redis refuses a string or an argument over proto-max-bulk-len, which is 512 MB unless it is lowered.
func TestAnOutboxMayBeLargerThanAString(t *testing.T) {
	testenv.Real(t)
	g, ctx := newGroup(t), t.Context()
	g.want(nil, g.server.Client.Client.ConfigSet(ctx, "proto-max-bulk-len", "1mb").Err())
	large, noise := store.Outbox{Head: []byte("head")}, rand.NewChaCha8([32]byte{})
	for range 8 {
		part := make([]byte, 512<<10)
		_, _ = noise.Read(part)
		large.Parts = append(large.Parts, part)
	}
	lease, err := g.claim(g.read(), "a")
	g.want(nil, err)
	g.want(nil, lease.PutOutbox(ctx, large))
	if got, err := lease.Outbox(ctx); err != nil || !reflect.DeepEqual(*got, large) {
		t.Errorf("the outbox came back changed (%v)", err)
	}
}

func TestAReplacedStateKeepsOnlyItsSummaries(t *testing.T) {
	g, ctx := newGroup(t), t.Context()
	g.want(nil, g.write(g.read(), 12))
	early := g.read()
	g.publish("10")
	start := store.Start{Floor: 11, Baseline: []byte("carried"), Partitions: map[int]store.Partition{0: {Next: 90}}}
	g.want(store.ErrStale, g.Replace(ctx, early, nil, start))

	seen := g.read()
	g.want(nil, g.Replace(ctx, seen, nil, start))
	g.want(store.ErrStale, g.write(seen, 12))
	baseline, err := g.Baseline(ctx)
	g.want(nil, err)
	got := fmt.Sprintf("%d %s %s %q", g.read().Partitions[0].Next, baseline, g.timeline(), g.server.Client.Client.Keys(ctx, "*:pane:*").Val())
	if want := "90 carried [10] []"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	lease, err := g.claim(g.read(), "a")
	g.want(nil, err)
	g.want(nil, lease.PutOutbox(ctx, outbox("unsent")))
	g.want(store.ErrStale, g.Replace(ctx, g.read(), nil, start))
}

func TestAPublicationMovesEverythingTogether(t *testing.T) {
	g := newGroup(t)
	g.want(nil, g.write(g.read(), 12))
	g.want(nil, g.write(g.read(), 13))
	for _, summary := range []string{"10", "11", "12"} {
		g.publish(summary)
	}
	baseline, err := g.Baseline(t.Context())
	g.want(nil, err)
	after := g.read()
	got := fmt.Sprintf("%d %v %s %s %q %q", after.Floor, after.Outbox, baseline, g.timeline(), g.posts(12), g.posts(13))
	if want := `13 false 12 [11 12] [] ["post 101"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestATimelineIsRestoredOnlyWhereThereIsNoState(t *testing.T) {
	g := newGroup(t)
	g.publish("published")
	saved := []store.Window{{Name: "9", Data: []byte("saved")}}
	g.want(store.ErrStale, g.RestoreTimeline(t.Context(), saved))
	g.want(nil, g.server.Client.Client.Del(t.Context(), "g*:{g*}:state").Err()) // as a reset that was cut short leaves it
	g.want(nil, g.RestoreTimeline(t.Context(), saved))
	g.want(nil, g.create())
	if got := g.timeline(); !slices.Equal(got, []string{"saved"}) {
		t.Errorf("the timeline is %q", got)
	}
}

func TestARollbackIsNoticed(t *testing.T) {
	g := newGroup(t)
	rollBack := g.server.Backup(t)
	g.want(nil, g.write(g.read(), 10))
	seen := g.read()
	rollBack()
	g.want(store.ErrStale, g.write(seen, 10))
	_, err := g.claim(seen, "a")
	g.want(store.ErrStale, err)
}

func TestAWipeIsNoticed(t *testing.T) {
	g := newGroup(t)
	g.want(store.ErrStale, g.create())
	seen := g.read()
	g.server.Flush(t)
	_, err := g.Read(t.Context())
	g.want(store.ErrEmpty, err)
	g.want(nil, g.create())
	g.want(store.ErrStale, g.write(seen, 10))
	_, err = g.Write(t.Context(), store.Write{Epoch: seen.Epoch, Partition: 1})
	g.want(store.ErrStale, err)
}

func TestAFullRedisRefusesPostsButClosesWindows(t *testing.T) {
	testenv.Real(t)
	g := newGroup(t)
	g.want(nil, g.write(g.read(), 10))
	g.server.SetFull(t, true)
	if err := g.write(g.read(), 11); err == nil || !strings.Contains(err.Error(), "out of memory") {
		t.Errorf("a write to a full Redis gave %v", err)
	}
	g.publish("10")
	if posts := append(g.posts(10), g.posts(11)...); posts != nil {
		t.Errorf("the panes hold %q", posts)
	}
}

func TestResetDeletesOnlyItsGroup(t *testing.T) {
	g, ctx := newGroup(t), t.Context()
	g.want(nil, g.write(g.read(), 11))
	g.publish("10")
	client := g.server.Client.Client
	for _, key := range client.Keys(ctx, "*").Val() {
		if !strings.HasPrefix(key, "g*:{g*}:") || client.TTL(ctx, key).Val() >= 0 {
			t.Errorf("key %s lacks the group's hash tag, or expires", key)
		}
	}
	g.want(nil, client.Set(ctx, "go:{go}:state", "another group's", 0).Err())
	g.want(nil, g.Reset(ctx))
	if keys := client.Keys(ctx, "*").Val(); len(keys) != 1 || keys[0] != "go:{go}:state" {
		t.Errorf("the keys left are %q", keys)
	}
}
