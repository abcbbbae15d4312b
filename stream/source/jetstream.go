package source

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	// rewind is how far before the cursor a connection begins, as Jetstream's instances differ a little in time.
	rewind = 5 * time.Second
	// A post that was written so long before Jetstream saw it is from a resync or an import.
	staleAfter = time.Hour
	// syncsKept is more accounts than are resynced at once.
	syncsKept = 10_000
)

// A jetstream's cursor is the time of an event, in Unix microseconds, which every version of it accepts.
type jetstream struct {
	url    url.URL
	last   time.Time
	synced map[string]time.Time // when each account was lately resynced
}

func newJetstream(u url.URL) (j *jetstream, name string) {
	u.Path = cmp.Or(strings.TrimSuffix(u.Path, "/"), "/subscribe")
	query, collections, accounts := u.Query(), "wantedCollections", "wantedDids"
	if strings.HasPrefix(u.Path, "/xrpc/") {
		collections, accounts = "collections", "dids"
	}
	if !query.Has(collections) {
		query.Set(collections, "app.bsky.feed.post")
	}
	u.RawQuery = query.Encode()
	// The host is no part of the name, so that one instance can take over from another.
	return &jetstream{url: u, synced: map[string]time.Time{}}, fmt.Sprint("jetstream", query[accounts])
}

func (j *jetstream) resume(cursor string) {
	if micros, err := strconv.ParseInt(cursor, 10, 64); err == nil {
		j.last = time.UnixMicro(micros)
	}
}

func (j *jetstream) cursor() string { return strconv.FormatInt(j.last.UnixMicro(), 10) }

func (j *jetstream) stream(ctx context.Context, s *session) error {
	u, query, from := j.url, j.url.Query(), j.last.Add(-rewind)
	resuming, overlapped := !j.last.IsZero(), false
	if resuming {
		query.Set("cursor", strconv.FormatInt(from.UnixMicro(), 10))
		u.RawQuery = query.Encode()
	}
	conn, err := s.dial(ctx, u, nil)
	if err != nil {
		return err
	}
	defer conn.close()
	return conn.each(ctx, 3*s.config.Patience, func(message []byte) error {
		event := gjson.ParseBytes(message)
		if payload := event.Get("payload"); payload.IsObject() {
			event = payload
		}
		at := timeOf(event)
		switch {
		case event.Get("error").Exists():
			return fmt.Errorf("the server reports %.100q", event.Get("error").String())
		case strings.HasSuffix(event.Get("$type").Str, "#info"): // an OutdatedCursor, which the next event shows too
			return nil
		case at.IsZero():
			s.reject(fmt.Sprintf("no event's time in %.40q", message))
			return nil
		case resuming && at.Before(from): // a server may go back much further than it was asked to
			overlapped = true
			s.metrics.repeats.Inc()
			return nil
		case resuming && !overlapped && at.Sub(j.last) > time.Second: // even the last event did not come again
			s.gap("from", j.last.UTC(), "to", at.UTC())
		}
		// The cursor does not creep back through a rewind, but recovers from a time that was far ahead.
		if resuming = false; at.After(j.last) || j.last.Sub(at) > staleAfter {
			j.last = at
		}
		if j.isOld(event, at) {
			s.metrics.old.Inc()
			return nil
		}
		return s.forward(message, j.cursor())
	})
}

func timeOf(event gjson.Result) time.Time {
	if micros := event.Get("time_us"); micros.Exists() {
		return time.UnixMicro(micros.Int())
	}
	return event.Get("time").Time()
}

// isOld reports whether an event creates a post again that was written long ago, or before its account's resync.
// A client may write any createdAt, so the time in the record's key can vouch for the post.
func (j *jetstream) isOld(event gjson.Result, at time.Time) bool {
	account, commit := event.Get("did").Str, event.Get("commit")
	if event.Get("sync").Exists() {
		if len(j.synced) == syncsKept {
			clear(j.synced)
		}
		j.synced[strings.Clone(account)] = at
	}
	if !commit.IsObject() {
		commit = event
	}
	limit := at.Add(-staleAfter)
	if synced := j.synced[account].Add(-rewind); synced.After(limit) {
		limit = synced
	}
	written, keyed := commit.Get("record.createdAt").Time(), keyTime(commit.Get("rkey").Str)
	keyIsFresh := keyed.After(limit) && keyed.Before(at.Add(staleAfter))
	return !written.IsZero() && written.Before(limit) && !keyIsFresh
}

// keyTime returns the time in a record's key, if that is a timestamp identifier.
func keyTime(key string) time.Time {
	const digits, length, clockBits = "234567abcdefghijklmnopqrstuvwxyz", 13, 10
	if len(key) != length || strings.Trim(key, digits) != "" {
		return time.Time{}
	}
	var value uint64
	for _, digit := range key {
		value = value<<5 | uint64(strings.IndexRune(digits, digit))
	}
	return time.UnixMicro(int64(value >> clockBits))
}
