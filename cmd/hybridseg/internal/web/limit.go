package web

import (
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// Readers share the consumer's processor. These limits, which docs/operations.md states, keep them to
// a small part of one core. Each group of routes has its own, so that a crowd at one does not close the others.
const (
	viewsPerSecond       = 750
	pollsPerSecond       = 1000
	answerBytesPerSecond = 32 << 20
	maxStreams           = 1024
	tagsPerSecond        = 100
	tagBytesPerSecond    = 32 << 10
	filesPerSecond       = 200
	scrapesPerSecond     = 50
	maxConnections       = 4096

	// savedSeconds is how much of an unused rate may be spent at once.
	savedSeconds = 2

	// Making answers that nobody has asked for yet may take so much of each second, and so much at once.
	workPerSecond, savedWork = 50 * time.Millisecond, 2 * time.Second

	promptRefusalsPerSecond = 200
	refusalStep             = 2 * time.Millisecond
	slowestRefusal          = 750 * time.Millisecond
)

func newLimiter(perSecond int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(perSecond), savedSeconds*perSecond)
}

// spend takes bytes from a limiter, unless it is empty. It may leave a debt: a large request that
// had to find its whole size saved up would always lose to small ones.
func spend(limiter *rate.Limiter, bytes int) bool {
	return limiter.Tokens() > 0 && limiter.ReserveN(time.Now(), min(bytes, limiter.Burst())).OK()
}

// limit lets n requests a second through to next, and n at a time. It gives the rest to busy.
func limit(n int, next, busy http.Handler) http.Handler {
	requests := newLimiter(n)
	var running atomic.Int64
	admit := func(w http.ResponseWriter, r *http.Request) bool {
		defer running.Add(-1)
		if running.Add(1) > int64(n) || connectionOf(r).surplus || !requests.Allow() {
			return false
		}
		next.ServeHTTP(w, r)
		return true
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !admit(w, r) {
			busy.ServeHTTP(w, r)
		}
	})
}

// A busyHandler answers 429.
//
// A refusal costs half as much as an answer, so clients that ask again without a pause could take
// the processor with refusals alone. Theirs wait a step for every refusal that is already waiting:
// one such client or hundreds, together they get one refusal a step.
type busyHandler struct {
	prompt  *rate.Limiter // bounds clients that look patient because they connect anew each time
	waiting atomic.Int64
}

func (h *busyHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn := connectionOf(r)
	if time.Since(conn.refused) < time.Second || !h.prompt.Allow() {
		time.Sleep(min(time.Duration(h.waiting.Add(1))*refusalStep, slowestRefusal))
		h.waiting.Add(-1)
	}
	conn.refused = time.Now()
	w.Header().Set("Retry-After", "1")
	refuse(w, http.StatusTooManyRequests, "the consumer has too many requests")
}

// A workLimiter has answers made one at a time, and for a bounded share of the time.
type workLimiter struct {
	microseconds *rate.Limiter
	queue        chan struct{}
	turn         sync.Mutex
}

func newWorkLimiter() *workLimiter {
	const queueLength = 16
	return &workLimiter{
		microseconds: rate.NewLimiter(rate.Limit(workPerSecond.Microseconds()), int(savedWork.Microseconds())),
		queue:        make(chan struct{}, queueLength),
	}
}

// admit takes a place in the queue, which the work gives up when it ends.
func (l *workLimiter) admit() bool {
	if l.microseconds.Tokens() <= 0 {
		return false
	}
	select {
	case l.queue <- struct{}{}:
		return true
	default:
		return false
	}
}

func (l *workLimiter) begin() (end func()) {
	l.turn.Lock()
	began := time.Now()
	return func() {
		// The debt is bounded, as the time may have gone on waiting for Redis or for a core.
		const mostDebt = 5 * workPerSecond
		affordable := time.Duration(l.microseconds.Tokens())*time.Microsecond + mostDebt
		l.microseconds.ReserveN(time.Now(), int(max(0, min(time.Since(began), affordable, savedWork)).Microseconds()))
		l.turn.Unlock()
		<-l.queue
	}
}
