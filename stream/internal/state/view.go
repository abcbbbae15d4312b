package state

import (
	"iter"
	"math"
	"slices"

	"hybridseg/store"
	"hybridseg/stream/trend"
)

// Never is above every window's number.
const Never int64 = math.MaxInt64

// A View is a snapshot of the group's state, decoded. It does not change once the watcher has shared it.
type View struct {
	*store.Snapshot
	Settings   Settings
	Windows    trend.Windows
	Progress   Progress
	Partitions []PartitionView // by number
	Next       int64           // the next window to publish as final, or Never

	Quiet bool // no partition has had a post for the idle time
	Ended bool // no more will come

	// Of all partitions together, from the floor up. Held posts are included.
	panes, retractions map[int64]Share
}

// A PartitionView is one partition of a view.
type PartitionView struct {
	Partition
	ID    int
	Known bool  // it has a state, which a new partition may not
	Next  int64 // the offset to read next
	Posts int64 // how many have been read
	Owned bool  // by a consumer that is alive
	Idle  bool
}

// NewView decodes a snapshot.
func NewView(snapshot *store.Snapshot) (*View, error) {
	v := &View{Snapshot: snapshot, panes: map[int64]Share{}, retractions: map[int64]Share{}}
	if err := Decode(snapshot.Settings, &v.Settings); err != nil {
		return nil, err
	}
	if err := Decode(snapshot.Progress, &v.Progress); err != nil {
		return nil, err
	}
	v.Windows = trend.Windows(v.Settings.Windows)
	for id := range highestKey(snapshot.Partitions) + 1 {
		p := PartitionView{ID: id}
		if stored, ok := snapshot.Partitions[id]; ok {
			if err := Decode(stored.State, &p.Partition); err != nil {
				return nil, err
			}
			p.Known, p.Next, p.Posts = true, stored.Next, stored.Posts
			p.Owned = p.Owner != "" && snapshot.Now.Sub(stored.Written) < p.Term
		}
		v.Partitions = append(v.Partitions, p)
		for pane, share := range v.postsOf(&p) {
			v.panes[pane] = v.panes[pane].Plus(share)
		}
		for pane, share := range v.needed(p.Retractions) {
			v.retractions[pane] = v.retractions[pane].Plus(share)
		}
	}
	v.Next = v.FirstWanted(v.Floor)
	if v.Progress.Trailing {
		v.Next = v.Floor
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

// needed yields the shares of the panes from the floor up.
func (v *View) needed(shares map[int64]Share) iter.Seq2[int64, Share] {
	return func(yield func(int64, Share) bool) {
		for pane, share := range shares {
			if pane >= v.Floor && !yield(pane, share) {
				return
			}
		}
	}
}

// postsOf yields a partition's posts in the panes that are still needed. A pane may come twice.
func (v *View) postsOf(p *PartitionView) iter.Seq2[int64, Share] {
	return func(yield func(int64, Share) bool) {
		for _, held := range p.Tracker.Held {
			pane := v.Windows.Last(held.Time)
			if held.Value.Chunk != "" && pane >= v.Floor && !yield(pane, Share{1, held.Value.From, held.Value.Mark}) {
				return
			}
		}
		v.needed(p.Panes)(yield)
	}
}

// OldestMark returns where a partition must be read from to make its open windows again.
func (v *View) OldestMark(p *PartitionView) Mark {
	oldest := Mark{p.Next, p.Log, p.Tracker.Credible}
	for _, shares := range []iter.Seq2[int64, Share]{v.postsOf(p), v.needed(p.Retractions)} {
		for _, share := range shares {
			if share.Mark.Offset < oldest.Offset {
				oldest = share.Mark
			}
		}
	}
	return oldest
}

// FirstWanted returns the first window from the given one up that has posts, or had them when it
// was published as provisional.
func (v *View) FirstWanted(from int64) int64 {
	first := Never
	for pane, share := range v.panes {
		if pane >= from {
			first = min(first, max(from, share.From))
		}
	}
	for window := range v.Progress.Provisional {
		if window >= from {
			first = min(first, window)
		}
	}
	return first
}

// PostsIn returns how many posts are stored for a window, copies included.
func (v *View) PostsIn(window int64) (stored int) {
	for pane, share := range v.panes {
		if pane >= window && share.From <= window {
			stored += share.Count
		}
	}
	return stored
}

// Stored returns a number that changes whenever a window gains a post or a retraction.
func (v *View) Stored(window int64) int {
	stored := v.PostsIn(window)
	for pane, share := range v.retractions {
		if pane >= window {
			stored += share.Count
		}
	}
	return stored
}

// PanesOf returns the panes that have posts for a window, and those that have any retractions which
// are still kept then.
func (v *View) PanesOf(window int64) (posts, retractions []int64) {
	for pane, share := range v.panes {
		if pane >= window && share.From <= window {
			posts = append(posts, pane)
		}
	}
	for pane := range v.retractions {
		if pane >= window {
			retractions = append(retractions, pane)
		}
	}
	return posts, retractions
}

// PanesBefore returns the panes that no window from the given one up needs.
func (v *View) PanesBefore(window int64) (panes []int64) {
	for _, shares := range []map[int64]Share{v.panes, v.retractions} {
		for pane := range shares {
			if pane < window {
				panes = append(panes, pane)
			}
		}
	}
	slices.Sort(panes)
	return slices.Compact(panes)
}

// EveryPartition returns the partitions' numbers.
func (v *View) EveryPartition() []int {
	ids := make([]int, len(v.Partitions))
	for i := range ids {
		ids[i] = i
	}
	return ids
}

// Read returns, by partition, the offset before which records have been dealt with.
func (v *View) Read() map[int]int64 {
	read := map[int]int64{}
	for _, p := range v.Partitions {
		read[p.ID] = max(p.Next, p.Replay)
	}
	return read
}
