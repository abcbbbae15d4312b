package erase

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"hybridseg/stream/broker"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

const (
	interval = 500 * time.Millisecond
	// restPerSearch is how many times as long as a search took the eraser rests, which bounds its share of a core.
	restPerSearch = 9
)

type eraser struct {
	mutex   sync.Mutex
	pending map[string]request // by key
}

// Run carries out the group's requests until ctx ends. Searches go on beside the others, which
// would otherwise wait for them.
func Run(ctx context.Context, env *task.Env) error {
	e := &eraser{pending: map[string]request{}}
	tasks, ctx := errgroup.WithContext(ctx)
	tasks.Go(func() error {
		return broker.Follower{Kafka: env.Kafka, Topic: env.Topics.State, FromStart: true}.Each(ctx, func(r broker.Record) error {
			return e.note(env, r)
		})
	})
	for instance, search := range map[string]bool{"": false, "search": true} {
		tasks.Go(func() error {
			return env.Retry(ctx, task.Erase, instance, func(ctx context.Context, t *task.Task) error { return e.serve(ctx, t, search) })
		})
	}
	return tasks.Wait()
}

func (e *eraser) note(env *task.Env, record broker.Record) error {
	key := string(record.Key)
	if !strings.HasPrefix(key, env.StateKey(keyKind)) {
		return nil
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	r := request{seen: time.Now()}
	if record.Value == nil {
		delete(e.pending, key)
	} else if err := state.Decode(record.Value, &r); err != nil || r.Partition < 0 {
		env.Log.Warn("passing over a damaged request to erase", "topic", env.Topics.State, "offset", record.Offset)
	} else {
		e.pending[key] = r
	}
	return nil
}

func (e *eraser) serve(ctx context.Context, t *task.Task, search bool) error {
	for rest := interval; ; {
		if err := task.Sleep(ctx, rest); err != nil {
			return err
		}
		rest = interval
		seen := t.Watcher.Latest()
		if requests := e.stored(seen, search); len(requests) > 0 {
			if err := awaitPublication(ctx, t, seen); err != nil {
				return err
			}
			began := time.Now()
			if err := e.erase(ctx, t, requests, search); err != nil {
				return err
			}
			if search {
				rest += restPerSearch * time.Since(began)
			}
		}
		t.Working()
	}
}

// stored returns the requests of one kind whose retractions are in Redis.
func (e *eraser) stored(v *state.Reading, search bool) map[string]request {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	requests := maps.Clone(e.pending)
	maps.DeleteFunc(requests, func(_ string, r request) bool {
		if r.Search != search || r.Partition >= len(v.Partitions) {
			return true
		}
		p := &v.Partitions[r.Partition]
		truncated := p.Owned && p.Lag == 0 && v.At.Sub(r.seen) > time.Minute // so it may never reach the offset
		return p.Next < r.Next && !truncated
	})
	return requests
}

// awaitPublication waits for the end of any publication that had begun by a reading. Later ones leave
// out the posts that were retracted by then.
func awaitPublication(ctx context.Context, t *task.Task, seen *state.Reading) (err error) {
	for now := seen; err == nil && now.Step == seen.Step && (now.Leased || now.Outbox); {
		now, err = t.Watcher.After(ctx, now)
	}
	return err
}

func (e *eraser) erase(ctx context.Context, t *task.Task, requests map[string]request, search bool) (err error) {
	var retractions []state.Retraction
	for _, r := range requests {
		retractions = append(retractions, r.Retractions...)
	}
	keys := map[string]bool{}
	if search {
		keys, err = find(ctx, t, retractions)
	} else {
		for _, r := range retractions {
			keys[r.ID] = true
		}
	}
	if err != nil {
		return err
	}
	if err := sendTombstones(ctx, t, t.Topics.Mentions, slices.Collect(maps.Keys(keys))); err != nil {
		return err
	}
	if err := sendTombstones(ctx, t, t.Topics.State, slices.Collect(maps.Keys(requests))); err != nil {
		return err
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for key := range requests {
		delete(e.pending, key)
	}
	return nil
}

// find reads the whole mentions topic for the keys of retracted posts. An index of them would have to
// grow with the topic's retention, and to survive the loss of Redis.
func find(ctx context.Context, t *task.Task, retractions []state.Retraction) (keys map[string]bool, err error) {
	var gone post.Retractions
	for _, r := range retractions {
		r.AddTo(&gone)
	}
	keys = map[string]bool{}
	return keys, t.ReadAll(ctx, t.Topics.Mentions, func(record broker.Record) error {
		fields := gjson.GetManyBytes(record.Value, "id", "local_id", "author_id", "created_at")
		if record.Value == nil {
			delete(keys, string(record.Key))
		} else if record.Key != nil && gone.Covers(fields[0].Str, fields[1].Str, fields[2].Str, fields[3].Time()) {
			keys[string(record.Key)] = true
		}
		return nil
	})
}

func sendTombstones(ctx context.Context, t *task.Task, topic string, keys []string) error {
	limit, err := t.Limit(ctx, topic)
	if err != nil {
		return err
	}
	headers := []kafka.Header{{Key: "schema-version", Value: []byte(trend.SchemaVersion)}}
	var messages []kafka.Message
	for _, key := range keys {
		if len(key) <= limit { // or else no record can have it
			messages = append(messages, kafka.Message{Topic: topic, Key: []byte(key), Headers: headers})
		}
	}
	return t.Send(ctx, messages)
}
