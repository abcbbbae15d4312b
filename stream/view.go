package stream

import (
	"iter"
	"maps"
	"math"
	"slices"
	"time"

	"hybridseg/store"
	"hybridseg/stream/trend"
	"hybridseg/stream/watermark"
)

// never is above every window's number.
const never int64 = math.MaxInt64

// A view is a snapshot of the group's state, decoded. It does not change once the watcher has shared it.
type view struct {
	*store.Snapshot
	settings   settings
	windows    trend.Windows
	progress   progress
	partitions []partitionView     // by number
	panes      map[int64]paneShare // of all partitions together, held posts included, from the floor up
	next       int64               // the next window to publish as final, or never

	quiet bool // no partition has had a post for the idle time
	ended bool // no more will come
}

type partitionView struct {
	partitionState
	id    int
	next  int64
	posts int64
	owned bool // by a consumer that is alive
	idle  bool
}

func newView(snapshot *store.Snapshot) (*view, error) {
	v := &view{Snapshot: snapshot, panes: map[int64]paneShare{}}
	if err := decodeDocument(snapshot.Settings, &v.settings); err != nil {
		return nil, err
	}
	if err := decodeDocument(snapshot.Progress, &v.progress); err != nil {
		return nil, err
	}
	v.windows = v.settings.Windows
	for id := range highestKey(snapshot.Partitions) + 1 { // a new partition may have no state yet
		p := partitionView{id: id}
		if stored, ok := snapshot.Partitions[id]; ok {
			if err := decodeDocument(stored.State, &p.partitionState); err != nil {
				return nil, err
			}
			p.next, p.posts = stored.Next, stored.Posts
			p.owned = p.Owner != "" && snapshot.Now.Sub(stored.Written) < p.Term
		}
		v.partitions = append(v.partitions, p)
		for pane, share := range v.shares(&p) {
			v.panes[pane] = v.panes[pane].plus(share)
		}
	}
	v.next = v.firstWanted(v.Floor)
	if v.progress.Trailing {
		v.next = v.Floor
	}
	return v, nil
}

func highestKey(partitions map[int]store.Partition) int {
	highest := -1
	for id := range partitions {
		highest = max(highest, id)
	}
	return highest
}

func (s paneShare) plus(later paneShare) paneShare {
	if s.Posts == 0 {
		return later
	}
	sum := paneShare{s.Posts + later.Posts, min(s.From, later.From), s.Mark}
	if later.Mark.Offset < s.Mark.Offset {
		sum.Mark = later.Mark
	}
	return sum
}

// shares yields what a partition has in the panes that are still needed. A pane may come twice.
func (v *view) shares(p *partitionView) iter.Seq2[int64, paneShare] {
	return func(yield func(int64, paneShare) bool) {
		for pane, share := range p.Panes {
			if pane >= v.Floor && !yield(pane, share) {
				return
			}
		}
		for _, held := range p.Tracker.Held {
			pane := v.windows.Last(held.Time)
			if held.Value.Chunk != "" && pane >= v.Floor && !yield(pane, paneShare{1, held.Value.From, held.Value.Mark}) {
				return
			}
		}
	}
}

// firstWanted returns the first window from the given one up that has posts, or had them when it
// was published as provisional.
func (v *view) firstWanted(from int64) int64 {
	first := never
	for pane, share := range v.panes {
		if pane >= from {
			first = min(first, max(from, share.From))
		}
	}
	for window := range v.progress.Provisional {
		if window >= from {
			first = min(first, window)
		}
	}
	return first
}

// panesOf returns the panes that have posts for a window, and how many they hold.
func (v *view) panesOf(window int64) (panes []int64, stored int) {
	for pane, share := range v.panes {
		if pane >= window && share.From <= window {
			panes, stored = append(panes, pane), stored+share.Posts
		}
	}
	return panes, stored
}

// panesBefore returns the panes that no window from the given one up needs.
func (v *view) panesBefore(window int64) []int64 {
	return slices.DeleteFunc(slices.Collect(maps.Keys(v.panes)), func(pane int64) bool { return pane >= window })
}

// watermark returns the time up to which windows may close: the lowest watermark of the
// partitions that are not idle or, if all are, the highest. It is zero if there is none yet.
func (v *view) watermark() time.Time {
	var all, active []time.Time
	for _, p := range v.partitions {
		all = append(all, p.Watermark)
		if !p.idle {
			active = append(active, p.Watermark)
		}
	}
	if len(active) > 0 {
		return slices.MinFunc(active, time.Time.Compare)
	}
	return slices.MaxFunc(append(all, time.Time{}), time.Time.Compare)
}

// behind returns the partitions whose watermarks have not passed a window's end.
func (v *view) behind(window int64) []int {
	var ids []int
	for _, p := range v.partitions {
		if p.Watermark.Before(v.windows.End(window)) {
			ids = append(ids, p.id)
		}
	}
	return ids
}

func (v *view) everyPartition() []int { return numbers(len(v.partitions)) }

// settle judges the held posts as if the input ended now. It returns the chunks of the strays, and
// the time of the newest post that is none.
func (v *view) settle() (strays []string, newest time.Time) {
	all := watermark.Tracker[*pending]{Window: v.windows.Length}
	var held []watermark.Post[*pending]
	for _, p := range v.partitions {
		if p.Tracker.Credible.After(all.Credible) {
			all.Credible = p.Tracker.Credible
		}
		for _, t := range []time.Time{p.Tracker.Span.Oldest, p.Tracker.Span.Newest, p.Tracker.Credible} {
			all.Span.Include(t)
		}
		for _, h := range p.Tracker.Held {
			if h.Value.Chunk != "" {
				held = append(held, h.Post)
			}
		}
	}
	slices.SortStableFunc(held, func(a, b watermark.Post[*pending]) int { return a.Time.Compare(b.Time) })
	var verdicts []watermark.Verdict[*pending]
	for _, p := range held {
		verdicts = all.Add(verdicts, p, v.Now)
	}
	for _, verdict := range all.End(verdicts) {
		if verdict.Stray {
			strays = append(strays, verdict.Value.Chunk)
		}
	}
	return strays, all.Span.Newest
}

// A duty is what a closer should do next.
type duty struct {
	kind   dutyKind
	window int64
	// silent lists the partitions that the duty takes to have nothing unread. Kafka must confirm it.
	silent []int
}

type dutyKind int

const (
	wait dutyKind = iota
	resend
	closeFinal
	closeProvisional
	finish // the input has ended, and every window is closed
)

func (v *view) duty() duty {
	switch {
	case v.Outbox:
		return duty{kind: resend}
	case v.next < v.Open:
		return duty{closeFinal, v.next, nil}
	case v.next != never && !v.watermark().Before(v.windows.End(v.next)):
		return duty{closeFinal, v.next, v.behind(v.next)}
	case !v.quiet:
		return duty{}
	}
	strays, newest := v.settle()
	first := v.firstWanted(v.Floor)
	switch {
	case len(strays) > 0: // their owners are about to reject them
		return duty{}
	case v.ended && first == never:
		return duty{finish, 0, v.everyPartition()}
	case v.ended:
		return duty{closeFinal, v.next, v.everyPartition()}
	}
	for window := first; window != never; window = v.firstWanted(window + 1) {
		last, published := v.progress.Provisional[window]
		if _, stored := v.panesOf(window); stored != last.Stored && (published || window <= v.windows.First(newest)) {
			return duty{closeProvisional, window, v.everyPartition()}
		}
	}
	return duty{}
}

// turn names the consumer that should close the next window, if any owns a partition. In a free
// race, whoever closed one window of a backlog would win them all. A turn is a run of windows, so
// that most panes are restored and recognised by only one consumer.
func (v *view) turn() string {
	var owners []string
	for _, p := range v.partitions {
		if p.owned {
			owners = append(owners, p.Owner)
		}
	}
	if owners = slices.Compact(slices.Sorted(slices.Values(owners))); len(owners) == 0 {
		return ""
	}
	return owners[uint64(v.next/(2*v.windows.Panes()))%uint64(len(owners))]
}

// readAhead is how many slides a partition may be read past the end of the next window.
const readAhead = 2

// pauses reports whether a partition with this watermark should wait for windows to close. A
// partition that the next window is waiting for is never paused.
func (v *view) pauses(watermark time.Time) bool {
	return v.next != never && !watermark.Before(v.windows.End(v.next+readAhead))
}
