package ingest

import (
	"sync"
	"time"

	"hybridseg/stream/internal/task"
)

// rejectionSample is the fewest records that are worth a judgement.
const rejectionSample = 10

// A Report tells the operator what became of the records that a consumer has stored: all of it in
// the metrics, and in the log the first rejection of each kind and whatever is going wrong.
type Report struct {
	env *task.Env

	mutex    sync.Mutex
	examples map[string]rejection // by reason, the latest
	counts   map[string]int       // by reason, since the last judgement
	records  int                  // likewise
	missed   int                  // since the last warning of them
	wait     time.Duration        // of the partition on which the last one came

	warnedOfRejections, warnedOfMissed time.Time
}

// NewReport returns the report of a consumer that has read nothing.
func NewReport(env *task.Env) *Report {
	return &Report{env: env, examples: map[string]rejection{}, counts: map[string]int{}}
}

func (r *Report) add(b *batch) {
	m := r.env.Metrics
	m.Read.Add(float64(b.records))
	m.Skipped.Add(float64(b.skipped))
	m.Retractions.Add(float64(b.retracted))
	m.PartlyLate.Add(float64(b.partlyLate))
	m.Missed.Add(float64(b.missed))
	m.OffsetsLost.Add(float64(b.lost))

	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.records += b.records
	if r.missed += b.missed; b.missed > 0 {
		r.wait = b.state.Wait(b.Grace)
	}
	for _, rejection := range b.rejections {
		if rejection.Reason != reasonLost {
			m.Rejected.Inc()
			m.Rejections.WithLabelValues(rejection.Reason).Inc()
		}
		if _, seen := r.examples[rejection.Reason]; !seen {
			r.env.Log.Info("first rejection of its kind", "reason", rejection.Reason, "detail", rejection.Detail,
				"partition", rejection.Partition, "offset", rejection.Offset, "see", r.env.Topics.Rejected)
		}
		r.examples[rejection.Reason] = rejection
		r.counts[rejection.Reason]++
	}
}

// Judge warns of posts that have missed their windows, and if over half of the records since the
// last judgement were rejected.
func (r *Report) Judge(now time.Time) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.missed > 0 && now.Sub(r.warnedOfMissed) >= task.RepeatAfter {
		r.env.Log.Warn("posts came after some of their windows had closed", "posts", r.missed, "grace", r.wait)
		r.missed, r.warnedOfMissed = 0, now
	}
	if r.records < rejectionSample {
		return
	}
	rejected, commonest := 0, ""
	for reason, count := range r.counts {
		if rejected += count; count > r.counts[commonest] {
			commonest = reason
		}
	}
	if 2*rejected > r.records && now.Sub(r.warnedOfRejections) >= task.RepeatAfter {
		r.warnedOfRejections = now
		facts := []any{"rejected", rejected, "of", r.records, "reason", commonest, "example", r.examples[commonest].Detail, "see", r.env.Topics.Rejected}
		if commonest == reasonLate {
			facts = append(facts, "advice", "to replay older posts, give them a topic and a --group of their own")
		}
		r.env.Log.Warn("rejecting most of the input", facts...)
	}
	r.records = 0
	clear(r.counts)
}
