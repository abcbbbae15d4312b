package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/alicebob/miniredis/v2"

	"hybridseg/access"
)

// A Redis is a server of the kind that HYBRIDSEG_TEST_SERVERS asks for. Its data outlives a restart.
type Redis struct {
	Addr   string
	Client *access.Redis

	server *Server // nil if embedded
	mini   *miniredis.Miniredis
}

// StartRedis starts an empty server.
func StartRedis(t testing.TB) *Redis {
	t.Helper()
	r := &Redis{}
	if IsReal() {
		r.server = NewServer(t, "redis")
		r.Addr = r.server.Addr()
	} else {
		r.Addr, r.mini = Loopback(FreePort(t)), miniredis.NewMiniRedis()
		t.Cleanup(func() { r.mini.Close() })
	}
	r.Start(t)
	var err error
	r.Client, err = access.OpenRedis(access.RedisConfig{URL: r.Addr})
	Must(t, err)
	t.Cleanup(r.Client.Close)
	return r
}

// Start starts a server that has been killed.
func (r *Redis) Start(t testing.TB) {
	t.Helper()
	if r.server != nil {
		r.server.Start(t)
		return
	}
	r.mini = copyOf(t, r.mini)
	Must(t, r.mini.StartAddr(r.Addr))
}

// Kill stops the server: a real one as a crash would, with its append-only file.
func (r *Redis) Kill(t testing.TB) {
	t.Helper()
	if r.server != nil {
		r.server.Kill(t)
	} else {
		r.mini.Close()
	}
}

// Flush deletes all data.
func (r *Redis) Flush(t testing.TB) {
	t.Helper()
	Must(t, r.Client.Client.FlushAll(t.Context()).Err())
}

// Backup copies the data. rollBack restarts the server from that copy.
func (r *Redis) Backup(t testing.TB) (rollBack func()) {
	t.Helper()
	if r.server == nil {
		r.Kill(t) // so that no script is half done
		backup := copyOf(t, r.mini)
		r.Start(t)
		return func() {
			r.Kill(t)
			r.mini = backup
			r.Start(t)
		}
	}
	data, backup := filepath.Join(r.server.Dir, "redis"), t.TempDir()
	Must(t, os.CopyFS(backup, os.DirFS(data)))
	return func() {
		r.Kill(t)
		Must(t, os.RemoveAll(data))
		Must(t, os.CopyFS(data, os.DirFS(backup)))
		r.Start(t)
	}
}

// SetFull makes the server out of memory, or ends that. The embedded one has no limit to reach, so
// it refuses every command with the real one's words.
func (r *Redis) SetFull(t testing.TB, full bool) {
	t.Helper()
	limit, refusal := "0", ""
	if full {
		limit, refusal = "1", "OOM command not allowed when used memory > 'maxmemory'."
	}
	if r.server == nil {
		r.mini.SetError(refusal)
	} else {
		Must(t, r.Client.Client.ConfigSet(t.Context(), "maxmemory", limit).Err())
	}
}

func copyOf(t testing.TB, from *miniredis.Miniredis) *miniredis.Miniredis {
	to := miniredis.NewMiniRedis()
	for _, key := range from.Keys() {
		switch kind := from.Type(key); kind {
		case "string":
			value, err := from.Get(key)
			Must(t, err)
			Must(t, to.Set(key, value))
		case "hash":
			fields, err := from.HKeys(key)
			Must(t, err)
			for _, field := range fields {
				to.HSet(key, field, from.HGet(key, field))
			}
		case "zset":
			scores, err := from.SortedSet(key)
			Must(t, err)
			for member, score := range scores {
				_, err := to.ZAdd(key, score, member)
				Must(t, err)
			}
		default:
			t.Fatalf("cannot copy %s, a %s", key, kind)
		}
	}
	return to
}
