package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"hybridseg/access"
	"hybridseg/stream/post"
	"hybridseg/stream/source"
)

const mastodonTokenVariable = "HYBRIDSEG_MASTODON_TOKEN"

// liveFlags name a live stream, alike in produce and demo.
type liveFlags struct {
	From              string `group:"Live" placeholder:"SOURCE" help:"Follow a live stream in place of a file: bluesky, a Jetstream's URL or a Mastodon server's."`
	MastodonTokenFile string `group:"Live" placeholder:"FILE" env:"HYBRIDSEG_MASTODON_TOKEN_FILE" help:"File with a Mastodon user's token; or set HYBRIDSEG_MASTODON_TOKEN."`
}

// openSource returns the source that the flags name. Without a cursor, bluesky begins so far back.
func (f liveFlags) openSource(log *slog.Logger, registry prometheus.Registerer, back time.Duration) (*source.Source, error) {
	token, err := access.ReadSecret(mastodonTokenVariable, f.MastodonTokenFile)
	if err != nil {
		return nil, usageError{err}
	}
	url := f.From
	if strings.EqualFold(url, "bluesky") {
		if url = source.Bluesky; back > 0 {
			url += fmt.Sprint("?cursor=", time.Now().Add(-back).UnixMicro())
		}
	}
	live, err := source.New(source.Config{URL: url, Token: token, Log: log, Registry: registry})
	if err != nil {
		return nil, usageError{fmt.Errorf("--from: %w", err)}
	}
	return live, nil
}

// follow sends a live stream to the topic until it is interrupted, from where it last left off.
func (c *produceCommand) follow(ctx context.Context, con *console, cluster *access.Kafka) error {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	live, err := c.openSource(con.log, registry, 0)
	if err != nil {
		return err
	}
	if c.Listen != "" {
		routes := http.NewServeMux()
		routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
		routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
		_, stop, err := serve(c.Listen, routes, con.log)
		if err != nil {
			return fmt.Errorf("--listen: %w", err)
		}
		defer stop()
	}
	mark := &bookmark{kafka: cluster, topic: c.InputTopic, group: "hybridseg-source-" + live.ID(), log: con.log}
	sent, err := sendPosts(ctx, cluster, c.InputTopic, con.log, func(ctx context.Context, send func(post.Post, string) error) error {
		cursor, err := mark.read(ctx)
		if err != nil {
			return err
		}
		con.log.Info("following", "bookmark", mark.group, "cursor", cursor)
		return live.Follow(ctx, cursor, send)
	}, mark)
	if !errors.Is(err, context.Canceled) {
		return err
	}
	con.log.Info("stopped", "sent", sent)
	return nil
}
