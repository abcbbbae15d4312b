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
	"embed"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"hybridseg/internal/access"
)

// Format is the version of everything that is kept in Redis, the caller's documents included.
// A state of format 1 can be read, and its outbox sent, until [Store.Replace] replaces it.
const Format = 2

// NoWindow is below every window's number, and still exact as a Lua number.
const NoWindow int64 = -1 << 52

const requestTimeout = 30 * time.Second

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
	redis  *access.Redis
	prefix string
}

// New returns the store of a group. It makes no connection.
func New(r *access.Redis, group string) (*Store, error) {
	if group == "" || strings.ContainsAny(group, "{}") {
		return nil, errors.New("a group needs a name, with no braces")
	}
	return &Store{r, group + ":{" + group + "}:"}, nil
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

// NewID returns a name that has never been used. A counter would repeat itself after a rollback.
func NewID() string { return rand.Text()[:13] }

// Reset deletes all of the group's keys, whatever their format.
func (s *Store) Reset(ctx context.Context) error {
	// The state goes first: without it, the other keys of a reset that was cut short mean nothing.
	if err := s.redis.Client.Del(ctx, s.key("state")).Err(); err != nil {
		return s.explain(err)
	}
	return s.deleteAll(ctx, s.prefix)
}

func (s *Store) deleteAll(ctx context.Context, prefix string) error {
	var node redis.Cmdable = s.redis.Client
	if cluster, ok := node.(*redis.ClusterClient); ok {
		master, err := cluster.MasterForKey(ctx, s.key("state"))
		if err != nil {
			return s.explain(err)
		}
		node = master
	}
	pattern := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`).Replace(prefix) + "*"
	keys := node.Scan(ctx, 0, pattern, 1000).Iterator()
	for key := range keys.Vals(ctx) {
		if err := node.Del(ctx, key).Err(); err != nil {
			return s.explain(err)
		}
	}
	return s.explain(keys.Err())
}

//go:embed lua
var sources embed.FS

// script returns the named script, after the definitions that all of them share.
func script(name string) *redis.Script {
	var source []byte
	for _, file := range []string{"prelude", name} {
		text, err := sources.ReadFile("lua/" + file + ".lua")
		if err != nil {
			panic(err)
		}
		source = append(source, text...)
	}
	return redis.NewScript(string(source))
}

// run runs a script, with the state as its first key. A script says "stale" by returning false.
func (s *Store) run(ctx context.Context, script *redis.Script, keys []string, args ...any) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	reply, err := script.Run(ctx, s.redis.Client, append([]string{s.key("state")}, keys...), args...).StringSlice()
	return reply, s.explain(err)
}

// explain takes a missing value to mean that the state has moved on.
func (s *Store) explain(err error) error {
	if errors.Is(err, redis.Nil) {
		return ErrStale
	}
	return s.redis.Explain(err)
}
