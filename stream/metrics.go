package stream

import (
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
)

// newRegistry returns a registry of the gauges that are read off the consumer. Its tasks add their counters.
func newRegistry(c *Consumer) *prometheus.Registry {
	condition := func(name, help string, holds func() bool) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return oneIf(holds()) })
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), groupCollector{c},
		condition("hybridseg_ready", "1 if this consumer is in its group, or stands by, and nothing is failing.", func() bool { return c.Ready() == nil }),
		condition("hybridseg_standby", "1 while this consumer stands by, because other settings have the group.", c.standingBy.Load),
	)
	return registry
}

// A groupCollector reports on the whole group, from the latest view. All consumers say the same.
type groupCollector struct{ *Consumer }

var (
	lagDesc   = prometheus.NewDesc("hybridseg_partition_lag_records", "Offsets left to read, as the partition's owner last saw.", []string{"partition"}, nil)
	ownedDesc = prometheus.NewDesc("hybridseg_partition_owned", "1 if a live consumer is reading the partition.", []string{"partition"}, nil)
	delayDesc = prometheus.NewDesc("hybridseg_watermark_delay_seconds", "How far the watermark that closes windows is behind the present.", nil, nil)
	graceDesc = prometheus.NewDesc("hybridseg_grace_seconds", "How long a window now waits for posts that are out of order.", nil, nil)
	readyDesc = prometheus.NewDesc("hybridseg_windows_ready", "Windows that the watermark has passed and that await publication.", nil, nil)
	lastDesc  = prometheus.NewDesc("hybridseg_last_publication_timestamp_seconds", "When the group last published a window.", nil, nil)
)

// Describe implements [prometheus.Collector].
func (groupCollector) Describe(descriptions chan<- *prometheus.Desc) {
	for _, d := range []*prometheus.Desc{lagDesc, ownedDesc, delayDesc, graceDesc, readyDesc, lastDesc} {
		descriptions <- d
	}
}

// Collect implements [prometheus.Collector]. Cut off from Redis, it says nothing rather than something old.
func (g groupCollector) Collect(samples chan<- prometheus.Metric) {
	v := g.env.Watcher.Latest()
	if v.View == nil || time.Since(v.At) > g.SessionTimeout || g.standingBy.Load() {
		return
	}
	gauge := func(d *prometheus.Desc, value float64, labels ...string) {
		samples <- prometheus.MustNewConstMetric(d, prometheus.GaugeValue, value, labels...)
	}
	for _, p := range v.Partitions {
		gauge(lagDesc, float64(p.Lag), strconv.Itoa(p.ID))
		gauge(ownedDesc, oneIf(p.Owned), strconv.Itoa(p.ID))
	}
	ready := 0
	if watermark := v.Watermark(); !watermark.IsZero() {
		gauge(delayDesc, time.Since(watermark).Seconds())
		for window := v.Next; window < v.Windows.First(watermark); window = v.FirstWanted(window + 1) {
			ready++
		}
	}
	gauge(readyDesc, float64(ready))
	gauge(graceDesc, max(g.Grace, v.LongestWait()).Seconds())
	if last := v.Progress.Published; !last.IsZero() {
		gauge(lastDesc, float64(last.Unix()))
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
