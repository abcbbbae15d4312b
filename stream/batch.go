package stream

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
	"hybridseg/stream/watermark"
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
	mark            mark // before its first record
	watermarkBefore time.Time

	panes      map[int64][]entry
	write      store.Write
	rejections []rejection
	verdicts   []watermark.Verdict[*pending]

	records, posts, skipped, partlyLate int
	lost                                int64
}

func (r *reader) newBatch() *batch {
	return &batch{
		reader: r, now: time.Now(), mark: mark{r.next, r.state.Tracker.Credible}, watermarkBefore: r.state.Watermark,
		panes: map[int64][]entry{}, write: store.Write{Changes: never},
	}
}

func (b *batch) full() bool { return b.posts >= batchPosts || len(b.panes) >= batchPanes }

// passedWindow reports whether the batch took the partition past the end of a window.
func (b *batch) passedWindow() bool {
	return b.Engine.Windows.First(b.state.Watermark) > b.Engine.Windows.First(b.watermarkBefore)
}

func (b *batch) add(record *broker.Record) {
	b.records++
	from := &origin{topic: b.InputTopic, record: record, replayed: record.Offset < b.state.Replay}
	headers := make([]string, len(record.Headers))
	for i, header := range record.Headers {
		headers[i] = header.Key
	}
	posts, problem := b.Decoder.Decode(record.Value, headers...)
	if problem != nil {
		b.reject(from, "", string(problem.Reason), problem.Detail)
	} else if len(posts) == 0 {
		b.skip(from)
	}
	for _, p := range posts {
		if b.Decoder.Format == post.Text {
			p.ID = fmt.Sprintf("%s/%d/%d", b.InputTopic, record.Partition, record.Offset)
		}
		if p.Time.IsZero() {
			p.Time = record.Time.UTC()
		}
		switch {
		case p.Retracts != post.Nothing, !b.Engine.Langs.Keeps(p.Lang):
			b.skip(from)
		case p.Time.UnixMilli() < 0 || p.Time.Year() > lastYear:
			b.reject(from, p.ID, string(post.BadTime), "neither the post nor its Kafka record has a usable time")
		default:
			b.addPost(p, from)
		}
	}
}

// lastYear keeps the ends of windows within what RFC 3339 can write.
const lastYear = 9000

func (b *batch) addPost(p post.Post, from *origin) {
	b.posts++
	windows := b.Engine.Windows
	// Judged by its own partition, a post is as late in a replay as it was the first time.
	first := max(windows.First(p.Time), windows.First(b.state.Watermark), b.receipt.Open)
	waiting := &pending{From: first, Late: first > windows.Last(p.Time), Mark: b.mark, post: p, origin: from}
	if waiting.Late {
		b.reject(from, p.ID, reasonLate, fmt.Sprintf("dated %s, but windows that start before %s have closed",
			p.Time.Format(time.RFC3339), windows.Start(first).Format(time.RFC3339)))
	}
	b.verdicts = b.state.Tracker.Add(b.verdicts[:0], watermark.Post[*pending]{ID: p.ID, Time: p.Time, Value: waiting}, b.now)
	b.state.raiseWatermark(b.Grace)
	for _, verdict := range b.verdicts {
		b.settle(verdict)
	}
}

// dropHeld rejects those of the held posts that are in the given chunks.
func (b *batch) dropHeld(chunks []string) {
	b.state.Tracker.Held = slices.DeleteFunc(b.state.Tracker.Held, func(held watermark.Held[*pending]) bool {
		stray := slices.Contains(chunks, held.Value.Chunk)
		if stray {
			b.settle(watermark.Verdict[*pending]{Post: held.Post, Stray: true})
		}
		return stray
	})
}

func (b *batch) settle(verdict watermark.Verdict[*pending]) {
	p, pane := verdict.Value, b.Engine.Windows.Last(verdict.Time)
	stored := p.Chunk != ""
	switch {
	case p.Late:
	case verdict.Stray && !stored:
		b.rejections = append(b.rejections, p.asStray())
	case verdict.Stray && p.From >= b.receipt.Open: // otherwise other partitions have borne it out, and it has been counted
		b.rejections = append(b.rejections, p.Rejection)
		b.write.Remove = append(b.write.Remove, store.ChunkID{Pane: pane, Name: p.Chunk})
		b.write.Changes = min(b.write.Changes, p.From)
	default:
		if !stored {
			b.panes[pane] = append(b.panes[pane], b.analyze(p))
		}
		b.state.Panes[pane] = b.state.Panes[pane].plus(paneShare{1, p.From, p.Mark})
	}
}

func (p *pending) asStray() rejection {
	return p.origin.rejection(p.post.ID, reasonFuture, "dated "+p.post.Time.Format(time.RFC3339)+", far ahead of the posts around it")
}

func (b *batch) analyze(p *pending) entry {
	b.write.Changes = min(b.write.Changes, p.From)
	if p.From > b.Engine.Windows.First(p.post.Time) && !p.origin.replayed {
		b.partlyLate++
	}
	// The closer derives the rest of a trend.Post when it reads the chunk.
	return entry{trend.Post{
		ID: p.post.ID, Time: p.post.Time, Author: p.post.Author, Lang: p.post.Lang, Repost: p.post.Repost,
		Analysis: b.Engine.Pipeline.Analyze(p.post.Text, p.post.Lang),
	}, p.From}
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

// finish returns the chunks to add and to remove.
func (b *batch) finish() (store.Write, error) {
	var failed error
	addChunk := func(pane int64, entries ...entry) store.ChunkID {
		id := store.ChunkID{Pane: pane, Name: store.NewID()}
		data, err := writeChunk(entries, b.Engine.Windows)
		b.write.Add, failed = append(b.write.Add, store.Chunk{ChunkID: id, Data: data}), cmp.Or(failed, err)
		return id
	}
	for pane, entries := range b.panes {
		addChunk(pane, entries...)
	}
	for _, held := range b.state.Tracker.Held {
		if p := held.Value; p.Chunk == "" && !p.Late {
			p.Chunk, p.Rejection = addChunk(b.Engine.Windows.Last(held.Time), b.analyze(p)).Name, p.asStray()
		}
		held.Value.origin = nil // it would keep a whole fetch in memory
	}
	return b.write, failed
}
