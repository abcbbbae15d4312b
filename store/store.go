// Package store keeps a consumer group's working state in Redis: each partition's position, the
// panes of open windows, the lease on the next close, its outbox, and the baseline.
//
// Redis may lose or repeat anything: a reply, the last second of writes, all its data. So every
// change is one script that names the state it expects, and fails with [ErrStale] if it finds
// another. What the documents and chunks mean is the caller's business.
//
// All of a group's keys share a hash tag, so they live on one node of a cluster. docs/state.md
// specifies them.
//
// No key expires. Only scripts that add posts are refused when Redis is full. The others begin with
// a deletion, after which Redis lets a script finish, so that windows still close and free memory.
package store

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"strings"

	"hybridseg/access"
)

// Format is the version of everything that is kept in Redis, the caller's documents included.
// A state of format 1 can be read, and its outbox sent, until it is replaced or adopted.
const Format = 2

// NoWindow is below every window's number, and still exact as a Lua number.
const NoWindow int64 = -1 << 52

var (
	// ErrStale means that the state is not what the caller last read. Nothing was changed.
	ErrStale = errors.New("the state in Redis has changed")
	// ErrEmpty means that Redis has no state for the group.
	ErrEmpty = errors.New("there is no state in Redis")
	// ErrUnreadable means that the state is damaged, or of a format that this release does not know.
	ErrUnreadable = errors.New("the state in Redis cannot be read")
)

// A Store is one group's state. It is safe for concurrent use.
type Store struct {
	server server
	prefix string
}

// New returns the store of a group. It makes no connection.
func New(r *access.Redis, group string) (*Store, error) {
	if group == "" || strings.ContainsAny(group, "{}") {
		return nil, errors.New("a group needs a name, with no braces")
	}
	return &Store{client{r}, group + ":{" + group + "}:"}, nil
}

func (s *Store) key(name string) string { return s.prefix + name }

func (s *Store) keys(names ...string) (keys []string) {
	for _, name := range names {
		keys = append(keys, s.key(name))
	}
	return keys
}

func (s *Store) panePrefix(epoch string) string { return s.prefix + "pane:" + epoch + ":" }

func (s *Store) paneKey(epoch string, pane int64) string {
	return s.panePrefix(epoch) + strconv.FormatInt(pane, 10)
}

func (s *Store) paneKeys(epoch string, panes []int64) (keys []string) {
	for _, pane := range panes {
		keys = append(keys, s.paneKey(epoch, pane))
	}
	return keys
}

// NewID returns a name that has never been used. A counter would repeat itself after a rollback.
func NewID() string { return rand.Text()[:13] }

// Reset deletes all of the group's keys, whatever their format.
func (s *Store) Reset(ctx context.Context) error {
	// The state goes first: without it, the other keys of a reset that was cut short mean nothing.
	if err := s.server.delete(ctx, s.key("state")); err != nil {
		return err
	}
	return s.server.deleteAll(ctx, s.prefix)
}

// Check reports whether Redis answers, and will keep what it is given.
func (s *Store) Check(ctx context.Context) error { return s.server.check(ctx) }

// run runs a script, with the state as its first key. A script says "stale" by returning false.
func (s *Store) run(ctx context.Context, script string, keys []string, args ...any) ([]string, error) {
	return s.server.run(ctx, script, append([]string{s.key("state")}, keys...), args...)
}
