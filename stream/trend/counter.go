package trend

import (
	"maps"
	"slices"
	"sync"

	"hybridseg/ner"
)

// BusyPane is how many posts make a pane busy enough to be recognised by itself. On development
// data, the other panes' posts add nothing to the accuracy of so many.
const BusyPane = 4096

// A Counter counts the windows of one stream. It gives what Engine.Count would, but recognises a
// busy pane once for all its windows. It is safe for concurrent use.
type Counter struct {
	Engine *Engine

	mutex  sync.Mutex
	groups map[int64]keptGroup // by first pane
}

type keptGroup struct {
	*ner.Group
	posts []*ner.Analysis
}

// Forget frees what only windows before this one could use.
func (counter *Counter) Forget(window int64) {
	counter.mutex.Lock()
	defer counter.mutex.Unlock()
	maps.DeleteFunc(counter.groups, func(pane int64, _ keptGroup) bool { return pane < window })
}

// recognize puts a window's posts in order of pane, and recognises them.
func (counter *Counter) recognize(posts []*Post) *ner.Result {
	var groups []*ner.Group
	for _, run := range cutAtBusyPanes(counter.Engine.Windows.sortIntoPanes(posts), len(posts)) {
		analyses := make([]*ner.Analysis, run.posts)
		for i := range analyses {
			analyses[i] = posts[i].Analysis
		}
		groups, posts = append(groups, counter.group(run.pane, analyses)), posts[run.posts:]
	}
	return counter.Engine.Pipeline.RecognizeGroups(groups...)
}

// group returns the one that is kept for a pane, if it has the very same posts. A late post, a copy
// whose original has left the window or a muted author may have changed them.
func (counter *Counter) group(pane int64, posts []*ner.Analysis) *ner.Group {
	counter.mutex.Lock()
	defer counter.mutex.Unlock()
	if !slices.Equal(counter.groups[pane].posts, posts) {
		if counter.groups == nil {
			counter.groups = map[int64]keptGroup{}
		}
		counter.groups[pane] = keptGroup{ner.NewGroup(posts), posts}
	}
	return counter.groups[pane].Group
}

// A paneRun is so many posts, from the start of a pane on.
type paneRun struct {
	pane  int64
	posts int
}

// sortIntoPanes keeps the order within a pane, and returns a run for each that has posts.
func (w Windows) sortIntoPanes(posts []*Post) (panes []paneRun) {
	byPane := func(a, b *Post) int { return int(w.Last(a.Time) - w.Last(b.Time)) }
	for i, p := range posts {
		switch pane, last := w.Last(p.Time), len(panes)-1; {
		case i == 0 || pane > panes[last].pane:
			panes = append(panes, paneRun{pane, 1})
		case pane == panes[last].pane:
			panes[last].posts++
		default: // a stream's posts come in order, so this is rare
			slices.SortStableFunc(posts, byPane)
			return w.sortIntoPanes(posts)
		}
	}
	return panes
}

// cutAtBusyPanes joins panes into runs of at least BusyPane posts, and cuts only beside a busy one.
// A cut between quiet panes would fall elsewhere in the next window, and so save nothing.
func cutAtBusyPanes(panes []paneRun, posts int) (runs []paneRun) {
	for i, p := range panes {
		if last := len(runs) - 1; i == 0 || min(runs[last].posts, posts) >= BusyPane && max(panes[i-1].posts, p.posts) >= BusyPane {
			runs = append(runs, p)
		} else {
			runs[last].posts += p.posts
		}
		posts -= p.posts
	}
	return runs
}
