package stream

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Handler serves /metrics, /healthz and /readyz. The caller may add other routes to it.
func (c *Consumer) Handler() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(c.registry, promhttp.HandlerOpts{}))
	// Health does not depend on the servers: restarting a consumer would not bring them back.
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if err := c.Ready(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return mux
}

// Ready returns nil if the consumer has joined its group and nothing is failing, or else the reason.
// One that stands by is ready too, or a rolling update back to its settings could never go on.
func (c *Consumer) Ready() error {
	if err := c.env.Troubles.Current(); err != nil || c.joined.Load() || c.standingBy.Load() {
		return err
	}
	return errors.New("not in the group")
}
