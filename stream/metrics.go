package stream

import (
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"hybridseg/stream/post"
)

// The four ways in which a post or an unreadable record ends.
const (
	outcomeCounted   = "counted"
	outcomeDuplicate = "duplicate"
	outcomeSkipped   = "skipped"
	outcomeRejected  = "rejected"
)

// metrics count what this consumer does, so a group's figure is the sum over its consumers.
type metrics struct {
	registry *prometheus.Registry

	read, partlyLate, offsetsLost, mentionsDropped, rebuilds, rebalances prometheus.Counter
	outcomes, rejections, windows, entities, retries                     *prometheus.CounterVec
	assigned                                                             prometheus.Gauge
	windowPosts, closeSeconds, rounds                                    prometheus.Histogram
}

func newMetrics(c *Consumer) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), groupCollector{c.watcher})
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
	reasons := []string{reasonLate, reasonFuture}
	for _, reason := range post.Reasons {
		reasons = append(reasons, string(reason))
	}
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "hybridseg_ready", Help: "1 if this consumer is in its group and nothing is failing."},
		func() float64 { return oneIf(c.Ready() == nil) })
	return &metrics{
		registry: registry,
		read:     counter("hybridseg_records_read_total", "Kafka records read and dealt with."),
		outcomes: counters("hybridseg_records_total",
			"Posts and unreadable records, by how they ended. Counted and duplicate rise when a post's first window is published.",
			"outcome", outcomeCounted, outcomeDuplicate, outcomeSkipped, outcomeRejected),
		rejections:  counters("hybridseg_rejections_total", "Posts and records sent to the rejected topic.", "reason", reasons...),
		partlyLate:  counter("hybridseg_partly_late_total", "Posts that came in time for only some of their windows."),
		offsetsLost: counter("hybridseg_offsets_lost_total", "Offsets that Kafka deleted before they could be read."),
		windows:     counters("hybridseg_windows_published_total", "Publications of a window.", "final", "true", "false"),
		entities:    counters("hybridseg_entities_published_total", "Records sent to the output topic.", "final", "true", "false"),
		mentionsDropped: counter("hybridseg_mentions_dropped_total",
			"Posts left off the mentions topic because their record was too large."),
		retries: counters("hybridseg_retries_total", "Failures after which a task was tried again.",
			"task", taskStart, taskGroup, taskRead, taskWatch, taskClose, taskCommit),
		rebuilds:     counter("hybridseg_rebuilds_total", "Times that Redis was found empty and open windows were read again from Kafka."),
		rebalances:   counter("hybridseg_rebalances_total", "Generations of the group that this consumer has joined."),
		assigned:     with.NewGauge(prometheus.GaugeOpts{Name: "hybridseg_partitions_assigned", Help: "Partitions that this consumer reads."}),
		windowPosts:  histogram("hybridseg_window_posts", "Posts in a final window.", prometheus.ExponentialBuckets(1, 4, 13)),
		closeSeconds: histogram("hybridseg_window_close_seconds", "Time from taking a window's lease to confirming its publication.", closeBuckets),
		rounds:       histogram("hybridseg_feedback_rounds", "Rounds of pseudo-feedback in a final window.", prometheus.LinearBuckets(0, 1, 11)),
	}
}

var closeBuckets = []float64{0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 30, 45, 60, 120, 300}

// count records a batch that has been stored.
func (c *Consumer) count(b *batch) {
	m := c.metrics
	m.read.Add(float64(b.records))
	m.outcomes.WithLabelValues(outcomeSkipped).Add(float64(b.skipped))
	m.partlyLate.Add(float64(b.partlyLate))
	m.offsetsLost.Add(float64(b.lost))
	for _, r := range b.rejections {
		if r.Reason != reasonLost {
			m.outcomes.WithLabelValues(outcomeRejected).Inc()
			m.rejections.WithLabelValues(r.Reason).Inc()
		}
	}
	c.rejections.add(b.records, b.rejections)
}

// published records a publication that has been confirmed.
func (m *metrics) published(p *publication, took time.Duration) {
	m.outcomes.WithLabelValues(outcomeCounted).Add(float64(p.Outcome.Counted))
	m.outcomes.WithLabelValues(outcomeDuplicate).Add(float64(p.Outcome.Duplicate))
	if p.Unchanged {
		return
	}
	final := strconv.FormatBool(p.Final)
	m.windows.WithLabelValues(final).Inc()
	m.entities.WithLabelValues(final).Add(float64(len(p.Entities)))
	m.mentionsDropped.Add(float64(p.DroppedMentions))
	m.closeSeconds.Observe(took.Seconds())
	if p.Final {
		m.windowPosts.Observe(float64(p.Posts))
		m.rounds.Observe(float64(p.Rounds))
	}
}

// A groupCollector reports on the whole group, from the latest view. All consumers say the same.
type groupCollector struct{ watcher *watcher }

var (
	lagDesc   = prometheus.NewDesc("hybridseg_partition_lag_records", "Offsets left to read, as the partition's owner last saw.", []string{"partition"}, nil)
	ownedDesc = prometheus.NewDesc("hybridseg_partition_owned", "1 if a live consumer is reading the partition.", []string{"partition"}, nil)
	delayDesc = prometheus.NewDesc("hybridseg_watermark_delay_seconds", "How far the watermark that closes windows is behind the present.", nil, nil)
	readyDesc = prometheus.NewDesc("hybridseg_windows_ready", "Windows that the watermark has passed and that await publication.", nil, nil)
	lastDesc  = prometheus.NewDesc("hybridseg_last_publication_timestamp_seconds", "When the group last published a window.", nil, nil)
)

// Describe implements [prometheus.Collector].
func (groupCollector) Describe(descriptions chan<- *prometheus.Desc) {
	for _, d := range []*prometheus.Desc{lagDesc, ownedDesc, delayDesc, readyDesc, lastDesc} {
		descriptions <- d
	}
}

// Collect implements [prometheus.Collector]. Cut off from Redis, it says nothing rather than something old.
func (g groupCollector) Collect(samples chan<- prometheus.Metric) {
	v := g.watcher.latest()
	if v.view == nil || time.Since(v.at) > g.watcher.SessionTimeout {
		return
	}
	gauge := func(d *prometheus.Desc, value float64, labels ...string) {
		samples <- prometheus.MustNewConstMetric(d, prometheus.GaugeValue, value, labels...)
	}
	for _, p := range v.partitions {
		gauge(lagDesc, float64(p.Lag), strconv.Itoa(p.id))
		gauge(ownedDesc, oneIf(p.owned), strconv.Itoa(p.id))
	}
	ready := 0
	if watermark := v.watermark(); !watermark.IsZero() {
		gauge(delayDesc, time.Since(watermark).Seconds())
		for window := v.next; window < v.windows.First(watermark); window = v.firstWanted(window + 1) {
			ready++
		}
	}
	gauge(readyDesc, float64(ready))
	if last := v.progress.Published; !last.IsZero() {
		gauge(lastDesc, float64(last.Unix()))
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
