package broker

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"hybridseg/access"
	"hybridseg/internal/kafkanet"
)

const followRetry = 500 * time.Millisecond

// A Follower reads every partition of a topic, outside any consumer group.
type Follower struct {
	Kafka     *access.Kafka
	Topic     string
	FromStart bool            // otherwise only records that come later
	Until     <-chan struct{} // once it is closed, the follower reads to the end and stops; nil is never
	Log       *slog.Logger    // told what the follower is waiting for; nil is silent
}

// Each calls use with each record, one call at a time and in each partition's order. It waits for
// the topic and for brokers that are down. It returns the first error of use, of ctx, or of the
// kind that waiting will not cure.
func (f Follower) Each(ctx context.Context, use func(Record) error) error {
	group, ctx := errgroup.WithContext(ctx)
	run := &following{Follower: f, use: use}
	group.Go(func() error {
		at := Stable
		if f.FromStart {
			at = Start
		}
		for known := 0; ; {
			ending := run.ending()
			countPartitions := Partitions
			if ending {
				countPartitions = PartitionsNow
			}
			count, err := countPartitions(ctx, f.Kafka, f.Topic)
			if err == nil && count > known {
				var offsets []int64
				offsets, err = Offsets(ctx, f.Kafka, f.Topic, at)
				for ; known < len(offsets); known++ {
					partition := known
					group.Go(func() error { return run.partition(ctx, partition, offsets[partition]) })
				}
			}
			if known > 0 || IsMissing(err) {
				at = Start // all that is in a partition made from now on is new
			}
			if ending && err == nil {
				return nil
			}
			if err := run.wait(ctx, err); err != nil {
				return err
			}
		}
	})
	return group.Wait()
}

type following struct {
	Follower
	mutex  sync.Mutex // for use and logged
	use    func(Record) error
	logged string
}

func (f *following) partition(ctx context.Context, partition int, offset int64) error {
	place, end := Place{Offset: offset}, int64(math.MaxInt64)
	for place.Offset < end {
		ending := f.ending()
		fetched, err := Fetch(ctx, f.Kafka, f.Topic, partition, place)
		if ending && errors.Is(err, kafkanet.ErrNoPartition) { // the topic has been made again, with fewer
			return nil
		}
		if err != nil {
			if err := f.wait(ctx, err); err != nil {
				return err
			}
			continue
		}
		if fetched.Gap != nil && f.Log != nil {
			f.Log.Warn("records are lost", "partition", partition, "cause", fetched.Gap.Detail)
		}
		if err := f.deliver(fetched.Records); err != nil {
			return err
		}
		if place = fetched.Next; ending {
			end = min(end, fetched.End)
		}
	}
	return nil
}

func (f *following) deliver(records []Record) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, r := range records {
		f.logged = ""
		if err := f.use(r); err != nil {
			return err
		}
	}
	return nil
}

func (f *following) ending() bool {
	select {
	case <-f.Until:
		return true
	default:
		return false
	}
}

// wait pauses before the next attempt, and logs its cause, if there is one, once.
func (f *following) wait(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if access.Permanent(cause) {
		return cause
	}
	until := f.Until
	if cause != nil {
		until = nil
		f.mutex.Lock()
		if f.Log != nil && f.logged != cause.Error() {
			f.logged = cause.Error()
			f.Log.Warn("waiting", "for", cause)
		}
		f.mutex.Unlock()
	}
	select {
	case <-ctx.Done():
	case <-until:
	case <-time.After(followRetry):
	}
	return ctx.Err()
}
