package store

import (
	"context"
	"embed"
	"errors"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"hybridseg/access"
)

const requestTimeout = 30 * time.Second

// A server does what a store needs of Redis. A missing value is [ErrStale].
//
// It is an interface only to keep go-redis's types out of a Store's: the compiler spends seconds on
// them in every package that can reach them.
type server interface {
	check(ctx context.Context) error
	run(ctx context.Context, script string, keys []string, args ...any) ([]string, error)
	get(ctx context.Context, key string) (string, error)
	fields(ctx context.Context, hashes []string) ([][]string, error)
	values(ctx context.Context, hash string, fields ...string) ([]string, error)
	members(ctx context.Context, sortedSet string) ([]string, error)
	delete(ctx context.Context, key string) error
	deleteAll(ctx context.Context, prefix string) error
}

type client struct{ redis *access.Redis }

func (c client) explain(err error) error {
	if errors.Is(err, redis.Nil) {
		return ErrStale
	}
	return c.redis.Explain(err)
}

func (c client) check(ctx context.Context) error { return c.redis.Check(ctx) }

//go:embed lua
var sources embed.FS

// scripts holds each script by its name, after the definitions that all of them share.
var scripts = func() map[string]*redis.Script {
	// What is embedded can always be read.
	prelude, _ := sources.ReadFile("lua/prelude.lua")
	files, _ := sources.ReadDir("lua")
	all := map[string]*redis.Script{}
	for _, file := range files {
		text, _ := sources.ReadFile("lua/" + file.Name())
		all[strings.TrimSuffix(file.Name(), ".lua")] = redis.NewScript(string(prelude) + string(text))
	}
	return all
}()

func (c client) run(ctx context.Context, script string, keys []string, args ...any) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	reply, err := scripts[script].Run(ctx, c.redis.Client, keys, args...).StringSlice()
	return reply, c.explain(err)
}

func (c client) get(ctx context.Context, key string) (string, error) {
	value, err := c.redis.Client.Get(ctx, key).Result()
	return value, c.explain(err)
}

func (c client) fields(ctx context.Context, hashes []string) (lists [][]string, err error) {
	replies, err := c.redis.Client.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, hash := range hashes {
			pipe.HKeys(ctx, hash)
		}
		return nil
	})
	for _, reply := range replies {
		lists = append(lists, reply.(*redis.StringSliceCmd).Val())
	}
	return lists, c.explain(err)
}

func (c client) values(ctx context.Context, hash string, fields ...string) (values []string, err error) {
	replies, err := c.redis.Client.HMGet(ctx, hash, fields...).Result()
	for _, reply := range replies {
		value, found := reply.(string)
		if !found {
			return nil, ErrStale
		}
		values = append(values, value)
	}
	return values, c.explain(err)
}

func (c client) members(ctx context.Context, sortedSet string) ([]string, error) {
	members, err := c.redis.Client.ZRange(ctx, sortedSet, 0, -1).Result()
	return members, c.explain(err)
}

func (c client) delete(ctx context.Context, key string) error {
	return c.explain(c.redis.Client.Del(ctx, key).Err())
}

// deleteAll takes a prefix that has the group's hash tag.
func (c client) deleteAll(ctx context.Context, prefix string) error {
	var node redis.Cmdable = c.redis.Client
	if cluster, ok := node.(*redis.ClusterClient); ok {
		master, err := cluster.MasterForKey(ctx, prefix)
		if err != nil {
			return c.explain(err)
		}
		node = master
	}
	pattern := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`).Replace(prefix) + "*"
	keys := node.Scan(ctx, 0, pattern, 1000).Iterator()
	for key := range keys.Vals(ctx) {
		if err := node.Del(ctx, key).Err(); err != nil {
			return c.explain(err)
		}
	}
	return c.explain(keys.Err())
}
