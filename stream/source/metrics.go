package source

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	posts, deletes, repeats, old, skipped, rejected prometheus.Counter
	reconnects, gaps                                prometheus.Counter
	connected                                       prometheus.Gauge
}

func newMetrics(registry prometheus.Registerer) metrics {
	const prefix = "hybridseg_source_"
	with := promauto.With(registry)
	events := with.NewCounterVec(prometheus.CounterOpts{Name: prefix + "events_total", Help: "Events read, by what became of them."}, []string{"outcome"}).WithLabelValues
	return metrics{
		posts: events("post"), deletes: events("delete"), repeats: events("repeat"),
		old: events("old"), skipped: events("skipped"), rejected: events("rejected"),
		reconnects: with.NewCounter(prometheus.CounterOpts{Name: prefix + "reconnects_total", Help: "Connections that ended or were refused."}),
		gaps:       with.NewCounter(prometheus.CounterOpts{Name: prefix + "gaps_total", Help: "Stretches of posts that the source could not give again."}),
		connected:  with.NewGauge(prometheus.GaugeOpts{Name: prefix + "connected", Help: "Whether the source is connected."}),
	}
}
