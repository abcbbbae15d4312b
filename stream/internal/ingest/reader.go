// Package ingest moves a partition from Kafka into Redis: it decodes each record, decides which
// windows its posts join, analyses them, and stores them in the same script that moves the offset.
package ingest

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/erase"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/internal/watermark"
	"hybridseg/stream/post"
)

const (
	// linger lets posts gather on a partition that has been read to its end. A larger chunk costs
	// less a post, in Redis's time and in its memory.
	linger = 100 * time.Millisecond
	// pauseReport is how often a paused partition tells the group that it still has an owner.
	pauseReport = 250 * time.Millisecond
)

// Rules say how a consumer reads its partitions.
type Rules struct {
	Decoder post.Decoder
	// A window waits at least Grace for posts that are out of order, and up to MaxGrace if many are.
	Grace, MaxGrace time.Duration
	Report          *Report
}

// A reader reads one partition. After any error it is thrown away.
type reader struct {
	*task.Task
	Rules
	id     int
	next   broker.Place
	state  state.Partition
	unread broker.Fetched // fetched, but not yet stored

	stamps []time.Time // for each of those records, the earliest stamp from it on

	last    store.Write // without its chunks
	receipt store.Receipt
}

// Read reads a partition from where Redis says it stands, until something fails.
func (rules Rules) Read(ctx context.Context, t *task.Task, partition int) error {
	r := &reader{Task: t, Rules: rules, id: partition}
	err := r.begin(ctx)
	for err == nil {
		if err = r.step(ctx); err == nil {
			t.Working()
		}
	}
	r.release(ctx, task.Trouble(err))
	return err
}

func (r *reader) begin(ctx context.Context) error {
	v, err := r.Watcher.Fresh(ctx)
	if err != nil {
		return err
	}
	stored, known := v.Snapshot.Partitions[r.id]
	r.state = state.NewPartition()
	r.last = store.Write{Epoch: v.Epoch, Partition: r.id, Next: stored.Next, Posts: stored.Posts, State: stored.State}
	r.receipt = store.Receipt{Version: stored.Version, Floor: v.Floor, Open: v.Open}
	if known {
		err = state.Decode(stored.State, &r.state)
		r.next = broker.Place{Offset: stored.Next, Log: r.state.Log}
	} else { // added since the group began, so all of it is new
		r.next.Offset, err = r.offset(ctx, broker.Start)
	}
	if r.state.Panes == nil { // format 1 wrote null
		r.state.Panes = map[int64]state.Share{}
	}
	r.state.Owner, r.state.Term, r.state.Trouble, r.state.Tracker.Window = r.Name, r.SessionTimeout, "", r.Engine.Windows.Length
	if r.MaxGrace <= r.Grace {
		r.state.Disorder = watermark.Disorder{}
	}
	return err
}

// step writes to Redis once: a batch of posts or, failing that, a sign of life.
func (r *reader) step(ctx context.Context) error {
	paused, err := r.pause(ctx)
	b := r.newBatch()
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
		return task.Sleep(ctx, linger)
	}
	return nil
}

// pause waits while the partition is too far ahead of the windows that have closed, which is what
// bounds Redis's memory during a backlog. It reports whether the wait should go on.
func (r *reader) pause(ctx context.Context) (bool, error) {
	report := time.After(pauseReport)
	for {
		latest := r.Watcher.Latest()
		if !latest.Pauses(&r.state) {
			return false, nil
		}
		select {
		case <-latest.Superseded:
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
		if r.unread, err = broker.Fetch(ctx, r.Kafka, r.Topics.Input, r.id, r.next); err != nil {
			return err
		}
		r.stamps = earliestStamps(r.unread.Records)
		if gap := r.unread.Gap; gap != nil {
			r.noteGap(b, gap)
		}
	}
	b.now = r.present()
	if v := r.Watcher.Latest(); r.id < len(v.Partitions) && v.Partitions[r.id].Idle && !v.Ended {
		b.passedBy = v.Frontier()
	}
	for ; len(r.unread.Records) > 0 && !b.full(); r.unread.Records = r.unread.Records[1:] {
		b.add(&r.unread.Records[0], r.stamps[0])
		r.next, r.stamps = r.unread.Records[0].After, r.stamps[1:]
	}
	if len(r.unread.Records) > 0 {
		return nil
	}
	r.next, r.unread.Records = r.unread.Next, nil
	return r.dropLastStrays(ctx, b)
}

func earliestStamps(records []broker.Record) []time.Time {
	stamps := make([]time.Time, len(records))
	for i, record := range slices.Backward(records) {
		if stamps[i] = record.Time; i+1 < len(stamps) && stamps[i+1].Before(record.Time) {
			stamps[i] = stamps[i+1]
		}
	}
	return stamps
}

// present asks Redis's clock too, so that a slow one here does not put honest posts in the future.
func (r *reader) present() time.Time {
	latest := r.Watcher.Latest()
	return state.Later(time.Now(), latest.Now.Add(time.Since(latest.At))).UTC()
}

// noteGap says that the partition no longer has the place to be read.
func (r *reader) noteGap(b *batch, gap *broker.Gap) {
	r.Log.Error("records are lost", "topic", r.Topics.Input, "partition", r.id, "offset", r.next.Offset, "cause", gap.Detail)
	b.lost = gap.Lost
	b.rejections = append(b.rejections, rejection{Reason: reasonLost, Detail: gap.Detail, Topic: r.Topics.Input, Partition: r.id, Offset: r.next.Offset})
	if gap.Rewound {
		r.state.Rewind(r.unread.Next)
	}
}

// dropLastStrays rejects held posts that nothing has followed, once the whole topic has gone quiet.
func (r *reader) dropLastStrays(ctx context.Context, b *batch) error {
	v := r.Watcher.Latest()
	if b.posts > 0 || len(r.state.Tracker.Held) == 0 || !v.Quiet || v.Epoch != r.last.Epoch {
		return nil
	}
	strays, _ := v.Settle()
	if len(strays) == 0 {
		return nil
	}
	silent, err := r.ConfirmSilent(ctx, v.View, v.EveryPartition())
	if silent {
		b.dropHeld(strays)
	}
	return err
}

func (r *reader) offset(ctx context.Context, at broker.Position) (int64, error) {
	offsets, err := broker.OffsetsIn(ctx, r.Kafka, r.Topics.Input, at, r.id)
	if err != nil {
		return 0, err
	}
	return offsets[0], nil
}

// write sends what a batch has for Kafka, and then stores it. In that order, a crash between the two
// repeats those records instead of losing them.
func (r *reader) write(ctx context.Context, b *batch) error {
	r.state.Lag, r.state.Log = max(0, r.unread.End-r.next.Offset), r.next.Log
	write, err := b.finish()
	if err != nil {
		return err
	}
	if err := r.sendRejections(ctx, b.rejections); err != nil {
		return err
	}
	if err := erase.Ask(ctx, r.Task, r.id, r.next.Offset, b.erasures); err != nil {
		return err
	}
	retired := func(pane int64, _ state.Share) bool { return pane < r.receipt.Floor }
	maps.DeleteFunc(r.state.Panes, retired)
	maps.DeleteFunc(r.state.Retractions, retired)
	maps.DeleteFunc(r.state.Passings, func(window int64, _ watermark.Passing) bool {
		return window <= r.receipt.Floor-r.Engine.Windows.Panes()
	})
	write.Epoch, write.Partition, write.Version = r.last.Epoch, r.id, r.receipt.Version
	write.Next, write.Posts = r.next.Offset, r.last.Posts+int64(b.lively)
	if write.State, err = json.Marshal(r.state); err != nil {
		return err
	}
	receipt, err := r.Store.Write(ctx, write)
	if err != nil {
		return err
	}
	write.Add, write.Remove = nil, nil
	r.last, r.receipt = write, receipt
	r.Report.add(b)
	if b.passedWindow() { // the closer should know at once, and so should pause
		_, err = r.Watcher.Fresh(ctx)
	}
	return err
}

// release marks the partition as having no owner, so that it holds windows open, and says why. If that
// fails, the group comes to the same conclusion after the session timeout.
func (r *reader) release(ctx context.Context, trouble string) {
	var stored state.Partition
	if state.Decode(r.last.State, &stored) != nil {
		return
	}
	stored.Owner, stored.Trouble = "", trouble
	if document, err := json.Marshal(stored); err == nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), task.ReleaseTimeout)
		defer cancel()
		r.last.Version, r.last.State = r.receipt.Version, document
		_, _ = r.Store.Write(ctx, r.last)
	}
}
