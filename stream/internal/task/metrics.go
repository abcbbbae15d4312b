package task

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"hybridseg/stream/story"
)

// Metrics count what one consumer does, so a group's figure is the sum over its consumers.
type Metrics struct {
	// The four ways in which a post or an unreadable record ends.
	Counted, Duplicate, Skipped, Rejected prometheus.Counter

	Read, PartlyLate, Missed, Retractions, OffsetsLost prometheus.Counter
	Judged, MentionsDropped, Rebuilds, Rebalances      prometheus.Counter
	Rejections, Windows, Entities, Stories             *prometheus.CounterVec
	Assigned                                           prometheus.Gauge
	WindowPosts, CloseSeconds, Rounds                  prometheus.Histogram

	retries *prometheus.CounterVec
}

// NewMetrics registers the metrics. reasons are those for which a record can be rejected.
func NewMetrics(registry prometheus.Registerer, reasons []string) *Metrics {
	with := promauto.With(registry)
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	// Every series starts at zero, or a rate would miss its first rise.
	counters := func(name, help, label string, values ...string) *prometheus.CounterVec {
		vector := with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
		for _, value := range values {
			vector.WithLabelValues(value)
		}
		return vector
	}
	histogram := func(name, help string, buckets []float64) prometheus.Histogram {
		return with.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets})
	}
	outcome := counters("hybridseg_records_total",
		"Posts and unreadable records, by how they ended. Counted and duplicate rise when a post's first window is published.",
		"outcome").WithLabelValues
	return &Metrics{
		Counted: outcome("counted"), Duplicate: outcome("duplicate"), Skipped: outcome("skipped"), Rejected: outcome("rejected"),
		Read:        counter("hybridseg_records_read_total", "Kafka records read and dealt with."),
		Rejections:  counters("hybridseg_rejections_total", "Posts and records sent to the rejected topic.", "reason", reasons...),
		PartlyLate:  counter("hybridseg_partly_late_total", "Posts that came in time for only some of their windows."),
		Missed:      counter("hybridseg_posts_missed_total", "Posts that missed some or all of their windows, by less than an hour."),
		Retractions: counter("hybridseg_retractions_total", "Deletes, and other notices that take posts back."),
		OffsetsLost: counter("hybridseg_offsets_lost_total", "Offsets that Kafka deleted or truncated while they were needed."),
		Judged:      counter("hybridseg_posts_judged_total", "Posts that this consumer has split and recognised in their window's context."),
		Windows:     counters("hybridseg_windows_published_total", "Publications of a window.", "final", "true", "false"),
		Entities:    counters("hybridseg_entities_published_total", "Records sent to the output topic.", "final", "true", "false"),
		Stories: counters("hybridseg_stories_published_total", "Stories in final windows. Each is new once.",
			"status", story.New, story.Rising, story.Steady, story.Fading),
		MentionsDropped: counter("hybridseg_mentions_dropped_total",
			"Posts left off the mentions topic because their record was too large."),
		retries: counters("hybridseg_retries_total", "Failures after which a task was tried again.",
			"task", Start, Group, Read, Watch, Close, Commit, Erase),
		Rebuilds:     counter("hybridseg_rebuilds_total", "Times that Redis was found empty and the state was made again from Kafka."),
		Rebalances:   counter("hybridseg_rebalances_total", "Generations of the group that this consumer has joined."),
		Assigned:     with.NewGauge(prometheus.GaugeOpts{Name: "hybridseg_partitions_assigned", Help: "Partitions that this consumer reads."}),
		WindowPosts:  histogram("hybridseg_window_posts", "Posts in a final window.", prometheus.ExponentialBuckets(1, 4, 13)),
		CloseSeconds: histogram("hybridseg_window_close_seconds", "Time from taking a window's lease to confirming its publication.", closeBuckets),
		Rounds:       histogram("hybridseg_feedback_rounds", "Rounds of pseudo-feedback in a final window.", prometheus.LinearBuckets(0, 1, 11)),
	}
}

var closeBuckets = []float64{0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 30, 45, 60, 120, 300}
