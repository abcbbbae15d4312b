package ingest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/watermark"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// A batch ends at either limit, so that its write is short and a partition is paused in time.
const (
	batchPosts = 2000
	batchPanes = 32
)

// A batch decides what becomes of some records, and gathers the one write that stores them. It
// changes its reader's state as it goes, and talks to no server.
type batch struct {
	*reader
	now             time.Time
	mark            state.Mark // before its first record
	watermarkBefore time.Time
	passedBy        time.Time // how far the others had come, if the partition was idle until now

	chunks      map[state.Label][]trend.Post
	held        map[*state.Pending]arrived // the posts that the tracker holds, and no earlier batch has stored
	retractions map[int64][]state.Retraction
	unconfirmed []unconfirmed
	erasures    []state.Retraction // those too that reach no open window
	write       store.Write
	rejections  []rejection
	verdicts    []watermark.Verdict[*state.Pending]
	failed      error

	// lively counts the posts that make the partition worth waiting for.
	records, posts, lively, skipped, retracted, partlyLate, missed int
	lost                                                           int64
}

// An arrived post is one with the record that it came in.
type arrived struct {
	post.Post
	origin *origin
}

func (r *reader) newBatch() *batch {
	return &batch{
		reader: r, watermarkBefore: r.state.Watermark, mark: state.Mark{Offset: r.next.Offset, Log: r.next.Log, Credible: r.state.Tracker.Credible},
		chunks: map[state.Label][]trend.Post{}, retractions: map[int64][]state.Retraction{},
		held: map[*state.Pending]arrived{}, write: store.Write{Changes: state.Never},
	}
}

func (b *batch) full() bool {
	return b.posts+len(b.erasures) >= batchPosts || max(len(b.chunks), len(b.retractions)) >= batchPanes
}

// passedWindow reports whether the batch took the partition past the end of a window.
func (b *batch) passedWindow() bool {
	return b.Engine.Windows.First(b.state.Watermark) > b.Engine.Windows.First(b.watermarkBefore)
}

// add takes the next record, and the earliest stamp of any from it on. Records are in their order of
// arrival, so a later one's stamp exposes a producer whose clock dated both a post and its record ahead.
func (b *batch) add(record *broker.Record, stamp time.Time) {
	if stamp.Before(b.state.Tracker.Credible) {
		stamp = record.Time
	}
	b.records++
	from := &origin{topic: b.Topics.Input, record: record, replayed: record.Offset < b.state.Replay}
	headers := make([]string, len(record.Headers))
	for i, header := range record.Headers {
		headers[i] = header.Key
	}
	posts, problem := b.Decoder.DecodeKeyed(record.Key, record.Value, headers...)
	if problem != nil {
		b.reject(from, "", string(problem.Reason), problem.Detail)
	} else if len(posts) == 0 {
		b.skip(from)
	}
	for _, p := range posts {
		if p.Retracts != post.Nothing {
			b.addRetraction(p, from)
			continue
		}
		if b.Decoder.Format == post.Text {
			p.ID = fmt.Sprintf("%s/%d/%d", b.Topics.Input, record.Partition, record.Offset)
		}
		if p.Time.IsZero() {
			p.Time = record.Time.UTC()
		}
		switch {
		case !b.Engine.Keeps(p):
			b.skip(from)
		case p.Time.UnixMilli() < 0:
			b.reject(from, p.ID, string(post.BadTime), "neither the post nor its Kafka record has a usable time")
		case watermark.Ahead(p.Time, b.now): // it is no sign of life either, or a run of them would hold windows open
			b.rejections = append(b.rejections, from.rejection(p.ID, reasonFuture,
				fmt.Sprintf("dated %s, but it was read at %s", p.Time.Format(time.RFC3339), b.now.Format(time.RFC3339))))
		default:
			b.addPost(arrived{p, from}, stamp)
		}
	}
}

func (b *batch) addPost(p arrived, stamp time.Time) {
	b.posts++
	b.confirmRetractions(p.Time)
	windows := b.Engine.Windows
	// Judged by its own partition, a post is as late in a replay as it was the first time.
	unpassed := max(windows.First(p.Time), windows.First(b.state.Watermark))
	first := max(unpassed, b.receipt.Open)
	pending := &state.Pending{From: first, Unpassed: unpassed, Late: first > windows.Last(p.Time), Mark: b.mark}
	if pending.Late {
		b.reject(p.origin, p.ID, reasonLate, fmt.Sprintf("dated %s, but windows that start before %s have closed",
			p.Time.Format(time.RFC3339), windows.Start(first).Format(time.RFC3339)))
	}
	if !pending.Late || b.catchingUp(p.Time) {
		b.lively++
	}
	if !p.origin.replayed {
		b.noteDelay(p.Time, first)
	}
	tracker := &b.state.Tracker
	b.verdicts = tracker.Add(b.verdicts[:0], watermark.Post[*state.Pending]{ID: p.ID, Time: p.Time, Value: pending, Stamp: stamp}, b.now)
	b.state.RaiseWatermark(b.Grace)
	for _, verdict := range b.verdicts {
		if verdict.Value == pending {
			b.settle(verdict, p)
		} else {
			b.settle(verdict, b.held[verdict.Value])
		}
	}
	if last := len(tracker.Held) - 1; last >= 0 && tracker.Held[last].Value == pending {
		b.held[pending] = p
	}
}

// history is how late a post must be to count as an old one that has surfaced, as federated
// statuses do, and not as one that its windows missed.
const history = time.Hour

// catchingUp reports whether a late post is from a collector that was passed over, and may yet be waited for.
func (b *batch) catchingUp(at time.Time) bool {
	return !at.Before(b.state.Watermark) && b.Engine.Windows.End(b.receipt.Open-1).Sub(at) < history
}

// noteDelay learns from a post at some time, which can join windows from first on, how long to wait for others.
func (b *batch) noteDelay(at time.Time, first int64) {
	windows, reached := b.Engine.Windows, state.Later(b.state.Tracker.Credible, b.passedBy)
	if first > windows.First(at) {
		// If the partition was passed over, the stream is further on than its own posts show.
		if first > windows.First(b.state.Watermark) {
			reached = state.Later(reached, windows.End(first-1).Add(b.state.Wait(b.Grace)))
		}
		if reached.Sub(at) < history {
			b.missed++
		}
	}
	if !reached.IsZero() && b.MaxGrace > b.Grace {
		b.state.Disorder.Observe(reached, reached.Sub(at), b.Grace, b.MaxGrace)
	}
}

// dropHeld rejects those of the held posts that are in the given chunks.
func (b *batch) dropHeld(chunks []string) {
	b.state.Tracker.Held = slices.DeleteFunc(b.state.Tracker.Held, func(held watermark.Held[*state.Pending]) bool {
		stray := slices.Contains(chunks, held.Value.Chunk)
		if stray {
			b.settle(watermark.Verdict[*state.Pending]{Post: held.Post, Stray: true}, arrived{})
		}
		return stray
	})
}

// settle acts on a verdict. The post is needed only if no earlier batch has stored it.
func (b *batch) settle(verdict watermark.Verdict[*state.Pending], p arrived) {
	pending, pane := verdict.Value, b.Engine.Windows.Last(verdict.Time)
	stored := pending.Chunk != ""
	switch {
	case pending.Late:
	case verdict.Stray && !stored:
		b.rejections = append(b.rejections, p.asStray())
	case verdict.Stray && pending.From >= b.receipt.Open: // otherwise other partitions have borne it out, and it has been counted
		var ready rejection
		b.fail(state.Decode(pending.Rejection, &ready))
		b.rejections = append(b.rejections, ready)
		b.write.Remove = append(b.write.Remove, store.ChunkID{Pane: pane, Name: pending.Chunk})
		b.write.Changes = min(b.write.Changes, pending.From)
	default:
		if !stored {
			label := b.label(p, pending)
			b.chunks[label] = append(b.chunks[label], b.analyze(p, pending.From))
		}
		b.state.Panes[pane] = b.state.Panes[pane].Plus(state.Share{Count: 1, From: pending.From, Mark: pending.Mark})
	}
}

func (p arrived) asStray() rejection {
	return p.origin.rejection(p.ID, reasonFuture, "dated "+p.Time.Format(time.RFC3339)+", far ahead of the posts around it")
}

// label puts a post in the cohort that its own partition gives it, which is the same in a replay.
func (b *batch) label(p arrived, pending *state.Pending) state.Label {
	return state.Label{Cohort: b.Engine.Windows.CohortOf(p.Time, pending.Unpassed), Joins: pending.From}
}

func (b *batch) analyze(p arrived, from int64) trend.Post {
	b.write.Changes = min(b.write.Changes, from)
	if from > b.Engine.Windows.First(p.Time) && !p.origin.replayed {
		b.partlyLate++
	}
	unpassed := b.Engine.Windows.First(p.Time.Add(-b.Grace))
	b.state.Passings[unpassed] = b.state.Passings[unpassed].With(watermark.Witness{ID: p.ID, Time: p.Time})
	return b.Engine.Analyze(p.Post)
}

func (b *batch) skip(from *origin) {
	if !from.replayed {
		b.skipped++
	}
}

func (b *batch) reject(from *origin, id, reason, detail string) {
	if !from.replayed {
		b.rejections = append(b.rejections, from.rejection(id, reason, detail))
	}
}

func (b *batch) fail(err error) { b.failed = cmp.Or(b.failed, err) }

func (b *batch) addPosts(label state.Label, posts []trend.Post) {
	chunks, err := state.PostChunks(label, posts, b.Engine.Windows, b.Version)
	b.write.Add = append(b.write.Add, chunks...)
	b.fail(err)
}

// finish returns the chunks to add and to remove.
func (b *batch) finish() (store.Write, error) {
	for label, posts := range b.chunks {
		b.addPosts(label, posts)
	}
	for _, held := range b.state.Tracker.Held {
		if pending := held.Value; pending.Chunk == "" && !pending.Late {
			p := b.held[pending]
			if b.addPosts(b.label(p, pending), []trend.Post{b.analyze(p, pending.From)}); b.failed != nil {
				break
			}
			pending.Chunk = b.write.Add[len(b.write.Add)-1].Name
			ready, err := json.Marshal(p.asStray())
			pending.Rejection = ready
			b.fail(err)
		}
	}
	for pane, retractions := range b.retractions {
		chunk, err := state.RetractionChunk(pane, retractions)
		b.write.Add = append(b.write.Add, chunk)
		b.fail(err)
	}
	return b.write, b.failed
}
