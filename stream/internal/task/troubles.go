package task

import (
	"log/slog"
	"maps"
	"sync"
	"time"
)

// RepeatAfter is how long the log stays silent about a trouble that it has told of.
const RepeatAfter = time.Minute

// Troubles knows which tasks are failing. It logs a cause once, however many tasks meet it and
// however often they try.
type Troubles struct {
	log     *slog.Logger
	mutex   sync.Mutex
	failing map[string]error     // by task
	told    map[string]time.Time // by cause
	unended bool                 // the log's last word is of a trouble
}

// NewTroubles returns the troubles of a consumer that has none yet.
func NewTroubles(log *slog.Logger) *Troubles {
	return &Troubles{log: log, failing: map[string]error{}, told: map[string]time.Time{}}
}

func (t *Troubles) report(task string, err error, now time.Time) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.failing[task] = err
	maps.DeleteFunc(t.told, func(_ string, at time.Time) bool { return now.Sub(at) >= RepeatAfter })
	if _, told := t.told[err.Error()]; !told {
		t.told[err.Error()], t.unended = now, true
		t.log.Warn("waiting and trying again", "cause", err)
	}
}

// clear notes that a task is working.
func (t *Troubles) clear(task string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.failing, task)
	if t.unended && len(t.failing) == 0 {
		t.unended = false
		t.log.Info("working again")
	}
}

// forget notes that a task has ended, which says nothing about its trouble.
func (t *Troubles) forget(task string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.failing, task)
}

// Current returns the cause of one failing task, or nil.
func (t *Troubles) Current() error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, err := range t.failing {
		return err
	}
	return nil
}

func (t *Troubles) of(task string) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.failing[task]
}
