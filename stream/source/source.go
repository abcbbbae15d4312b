// Package source follows a live stream of posts: Bluesky's Jetstream, or a Mastodon server's streaming API.
//
// A [Source] outlasts connections that drop, hang or are refused. Each post comes with a cursor, from
// which another process can go on. Posts come at least once, and what cannot be had is logged as a gap.
package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/url"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"hybridseg/access"
	"hybridseg/stream/post"
)

// Bluesky is one of the public Jetstreams that Bluesky runs.
const Bluesky = "wss://jetstream2.us-east.bsky.network/subscribe"

// Config describes a source. Only URL is needed.
type Config struct {
	URL      string                // ws:// or wss:// for Jetstream; a Mastodon server's, or that of one of its hashtags or streams
	Token    access.Secret         // for Mastodon; Jetstream is never sent it
	Log      *slog.Logger          // told of failures and gaps
	Registry prometheus.Registerer // for the metrics
	Patience time.Duration         // for an answer, and the unit of every other wait; 10 seconds by default
}

// A Source is a live stream. It serves one call of Follow at a time.
type Source struct {
	config   Config
	name     string
	protocol protocol
	metrics  metrics
	recent   recent
}

// A protocol is one platform's way to stream and to resume.
type protocol interface {
	// resume sets the place to go on from. It passes over a cursor that it did not make.
	resume(cursor string)
	// stream gives what one connection brings to the session, and returns why it ended.
	stream(ctx context.Context, s *session) error
}

// New checks a configuration. It connects to nothing.
func New(config Config) (*Source, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.Patience = cmp.Or(config.Patience, 10*time.Second)
	// No error quotes the URL, in case it holds a secret.
	u, err := url.Parse(config.URL)
	if err != nil || u.Host == "" || httpSchemes[u.Scheme] == "" {
		return nil, errors.New("expected bluesky, a Jetstream's wss:// URL or a Mastodon server's https:// URL")
	}
	if u.User != nil || u.Query().Has("access_token") {
		return nil, errors.New("a URL must not hold a password or a token, since any user of the machine can read it")
	}
	s := &Source{config: config, metrics: newMetrics(config.Registry)}
	isSocket := u.Scheme != httpSchemes[u.Scheme]
	if strings.Contains(u.Path, "subscribe") || isSocket && !strings.HasPrefix(u.Path, streamingPath) {
		s.protocol, s.name = newJetstream(*u)
	} else if s.protocol, s.name, err = newMastodon(*u, config.Token); err != nil {
		return nil, err
	}
	return s, nil
}

// ID is the same for URLs that give the same stream, and so have the same cursors.
func (s *Source) ID() string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(s.name))) }

// Follow calls deliver with each post and retraction, from a cursor on or, if that is empty, from now.
// To follow from a post's own cursor is to get that post again, all later ones, and a few earlier.
// It returns the first error of deliver, of ctx, or of the kind that waiting will not cure.
func (s *Source) Follow(ctx context.Context, cursor string, deliver func(p post.Post, cursor string) error) error {
	s.protocol.resume(cursor)
	shortest, longest := s.config.Patience/40, 3*s.config.Patience
	backoff, logged, everConnected := shortest, "", false
	for {
		session := &session{Source: s, deliver: deliver}
		err := s.protocol.stream(ctx, session)
		if stop := cmp.Or(session.stopped, ctx.Err()); stop != nil {
			return stop
		}
		cause := s.withoutToken(err.Error())
		var refused refusal
		if everConnected = everConnected || session.connected; errors.As(err, &refused) && refused.isFinal(everConnected) {
			return errors.New(cause)
		}
		if session.progressed {
			backoff, logged = shortest, ""
		}
		if cause != logged {
			logged = cause
			s.config.Log.Warn("connecting to the source again", "cause", cause)
		}
		s.metrics.reconnects.Inc()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(max(refused.wait, backoff/2+rand.N(backoff/2+1))):
		}
		backoff = min(2*backoff, longest)
	}
}

// withoutToken is for text that a server had a hand in.
func (s *Source) withoutToken(text string) string {
	if s.config.Token == "" {
		return text
	}
	return strings.ReplaceAll(text, string(s.config.Token), s.config.Token.String())
}
