package web

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"hybridseg/stream"
)

const (
	readingLife = time.Second
	// patience is how long a request waits for Redis. The read goes on, so that a long one gets done.
	patience      = 3 * time.Second
	sourceTimeout = 30 * time.Second
)

// A watcher reads its source at most once in a readingLife, however many ask, and only if one does.
type watcher struct {
	source  Source
	decoded atomic.Pointer[decoded]

	mutex   sync.Mutex
	latest  *reading
	pending chan struct{} // closed once the read that is under way has ended, or has taken too long
}

// A reading is the group at one instant, and the answers that have been made of it.
type reading struct {
	stream.Overview      // the last that could be read
	failed          bool // kept too, or a Redis in trouble would get every poll
	expires         time.Time

	lasting *answers // shared with other readings of the same step
	passing *answers
	decoded *atomic.Pointer[decoded]
}

func (w *watcher) read() *reading {
	w.mutex.Lock()
	if w.pending == nil && (w.latest == nil || time.Now().After(w.latest.expires)) {
		w.pending = make(chan struct{})
		go w.refresh(w.pending)
	}
	pending := w.pending
	w.mutex.Unlock()
	if pending != nil {
		<-pending
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.latest
}

func (w *watcher) refresh(done chan struct{}) {
	// Not a request's context: others are waiting for this read.
	ctx, cancel := context.WithTimeout(context.Background(), sourceTimeout)
	defer cancel()
	release := sync.OnceFunc(func() { close(done) })
	slow := time.AfterFunc(patience, func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		if w.pending == done {
			w.note(stream.Overview{}, true)
			release()
		}
	})
	overview, err := w.source.Overview(ctx)
	slow.Stop()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.note(overview, err != nil)
	w.pending = nil
	release()
}

func (w *watcher) note(overview stream.Overview, failed bool) {
	next := &reading{overview, failed, time.Now().Add(readingLife), new(answers), new(answers), &w.decoded}
	if last := w.latest; last != nil && (failed || last.Step == overview.Step) {
		if next.lasting = last.lasting; failed {
			next.Overview = last.Overview
		}
	}
	w.latest = next
}
