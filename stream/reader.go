package stream

import (
	"context"
	"encoding/json"
	"maps"
	"time"

	"hybridseg/store"
	"hybridseg/stream/broker"
)

const (
	// linger lets posts gather on a partition that has been read to its end. A larger chunk costs
	// less a post, in Redis's time and in its memory.
	linger = 100 * time.Millisecond
	// pauseReport is how often a paused partition tells the group that it still has an owner.
	pauseReport = 250 * time.Millisecond
	// releaseTimeout bounds the courtesy of giving up a partition or a lease before its time.
	releaseTimeout = time.Second
)

// A reader moves one partition from Kafka into Redis. After any error it is thrown away.
type reader struct {
	*Consumer
	id     int
	next   int64
	state  partitionState
	unread broker.Fetched // fetched, but not yet stored

	last    store.Write // without its chunks
	receipt store.Receipt
}

// readPartition reads a partition from where Redis says it stands, until something fails.
func (c *Consumer) readPartition(ctx context.Context, id int, working func()) error {
	r, err := c.newReader(ctx, id)
	if err != nil {
		return err
	}
	for {
		if err := r.step(ctx); err != nil {
			r.release(ctx)
			return err
		}
		working()
	}
}

func (c *Consumer) newReader(ctx context.Context, id int) (*reader, error) {
	v, err := c.watcher.fresh(ctx)
	if err != nil {
		return nil, err
	}
	stored, known := v.Partitions[id]
	r := &reader{
		Consumer: c, id: id, next: stored.Next,
		last:    store.Write{Epoch: v.Epoch, Partition: id, Posts: stored.Posts},
		receipt: store.Receipt{Version: stored.Version, Floor: v.Floor, Open: v.Open},
	}
	if known {
		err = decodeDocument(stored.State, &r.state)
	} else { // added since the group began, so all of it is new
		r.next, err = r.offset(ctx, broker.Start)
	}
	r.state.Owner, r.state.Term, r.state.Tracker.Window = c.name, c.SessionTimeout, c.Engine.Windows.Length
	if r.state.Panes == nil {
		r.state.Panes = map[int64]paneShare{}
	}
	return r, err
}

// step writes to Redis once: a batch of posts or, failing that, a sign of life.
func (r *reader) step(ctx context.Context) error {
	b := r.newBatch()
	paused, err := r.pause(ctx)
	switch {
	case err != nil:
	case paused:
		r.unread.End, err = r.offset(ctx, broker.End)
	default:
		err = r.fill(ctx, b)
	}
	if err != nil {
		return err
	}
	if err := r.write(ctx, b); err != nil {
		return err
	}
	if b.records > 0 && r.state.Lag == 0 {
		return sleep(ctx, linger)
	}
	return nil
}

// pause waits while the partition is too far ahead of the windows that have closed, which is what
// bounds Redis's memory during a backlog. It reports whether the wait should go on.
func (r *reader) pause(ctx context.Context) (bool, error) {
	report := time.After(pauseReport)
	for {
		latest := r.watcher.latest()
		if !latest.pauses(r.state.Watermark) {
			return false, nil
		}
		select {
		case <-latest.superseded:
		case <-report:
			return true, nil
		case <-ctx.Done():
			return false, ctx.Err()
		}
	}
}

// fill puts the partition's next records in a batch.
func (r *reader) fill(ctx context.Context, b *batch) (err error) {
	if len(r.unread.Records) == 0 {
		r.unread.Release() // the last batch is written, and nothing refers to its records
		r.unread, err = broker.Fetch(ctx, r.Kafka, r.InputTopic, r.id, broker.Place{Offset: r.next})
		if r.unread.Gap != nil {
			return r.skipGap(b)
		}
		if err != nil {
			return err
		}
	}
	for ; len(r.unread.Records) > 0 && !b.full(); r.unread.Records = r.unread.Records[1:] {
		b.add(&r.unread.Records[0])
	}
	if len(r.unread.Records) > 0 {
		r.next = r.unread.Records[0].Offset
		return nil
	}
	r.next, r.unread.Records = r.unread.Next.Offset, nil
	return r.dropLastStrays(ctx, b)
}

// dropLastStrays rejects held posts that nothing has followed, once the whole topic has gone quiet.
func (r *reader) dropLastStrays(ctx context.Context, b *batch) error {
	v := r.watcher.latest()
	if b.posts > 0 || len(r.state.Tracker.Held) == 0 || !v.quiet || v.Epoch != r.last.Epoch {
		return nil
	}
	strays, _ := v.settle()
	if len(strays) == 0 {
		return nil
	}
	silent, err := r.confirmSilent(ctx, v.view, v.everyPartition())
	if silent {
		b.dropHeld(strays)
	}
	return err
}

// skipGap moves to the start of a partition that no longer has the offset to be read, and says so.
func (r *reader) skipGap(b *batch) error {
	detail := r.unread.Gap.Detail
	b.lost = r.unread.Gap.Lost
	if r.unread.Gap.Rewound {
		r.state.Replay = 0
	}
	r.Log.Error("records are lost", "topic", r.InputTopic, "partition", r.id, "offset", r.next, "cause", detail)
	b.rejections = append(b.rejections, rejection{Reason: reasonLost, Detail: detail, Topic: r.InputTopic, Partition: r.id, Offset: r.next})
	r.next = r.unread.Next.Offset
	return nil
}

func (r *reader) offset(ctx context.Context, at broker.Position) (int64, error) {
	offsets, err := broker.OffsetsIn(ctx, r.Kafka, r.InputTopic, at, r.id)
	if err != nil {
		return 0, err
	}
	return offsets[0], nil
}

// write sends a batch's rejections and then stores it. In that order, a crash between the two
// repeats the rejections instead of losing them.
func (r *reader) write(ctx context.Context, b *batch) error {
	write, err := b.finish()
	if err != nil {
		return err
	}
	if err := r.sendRejections(ctx, b.rejections); err != nil {
		return err
	}
	r.state.Lag = max(0, r.unread.End-r.next)
	maps.DeleteFunc(r.state.Panes, func(pane int64, _ paneShare) bool { return pane < r.receipt.Floor })
	write.Epoch, write.Partition, write.Version = r.last.Epoch, r.id, r.receipt.Version
	write.Next, write.Posts = r.next, r.last.Posts+int64(b.posts)
	if write.State, err = json.Marshal(r.state); err != nil {
		return err
	}
	receipt, err := r.store.Write(ctx, write)
	if err != nil {
		return err
	}
	write.Add, write.Remove = nil, nil
	r.last, r.receipt = write, receipt
	r.count(b)
	if b.passedWindow() { // the closer should know at once, and so should pause
		_, err = r.watcher.fresh(ctx)
	}
	return err
}

// release marks the partition as having no owner, so that it holds windows open. If that fails, the
// group comes to the same conclusion after the session timeout.
func (r *reader) release(ctx context.Context) {
	var state partitionState
	if json.Unmarshal(r.last.State, &state) != nil {
		return
	}
	state.Owner = ""
	if document, err := json.Marshal(state); err == nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
		defer cancel()
		r.last.Version, r.last.State = r.receipt.Version, document
		_, _ = r.store.Write(ctx, r.last)
	}
}
