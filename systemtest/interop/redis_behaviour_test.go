package interop

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hybridseg/access"
	"hybridseg/systemtest/testenv"
)

func openRedis(t *testing.T, config access.RedisConfig) *access.Redis {
	t.Helper()
	client, err := access.OpenRedis(config)
	testenv.Must(t, err)
	t.Cleanup(client.Close)
	return client
}

// startEachKind starts a server, a master with its sentinel, and a cluster of one node.
func startEachKind(t *testing.T, config ...string) (plain, sentinel, cluster access.RedisConfig) {
	t.Helper()
	master := startRedis(t, config...)
	node := startRedis(t, append(config, "cluster-enabled yes", fmt.Sprint("cluster-port ", testenv.FreePort(t)), "cluster-announce-ip 127.0.0.1")...)
	admin := openRedis(t, access.RedisConfig{URL: node.Addr()}).Client
	testenv.Must(t, admin.ClusterAddSlotsRange(t.Context(), 0, 16383).Err())
	testenv.Eventually(t, "the cluster to form", func() bool { return strings.Contains(admin.ClusterInfo(t.Context()).Val(), "cluster_state:ok") })
	return access.RedisConfig{URL: startRedis(t, config...).Addr()},
		access.RedisConfig{URL: startRedis(t, fmt.Sprint("sentinel monitor main 127.0.0.1 ", master.Port, " 1")).Addr(), Master: "main"},
		access.RedisConfig{URL: node.Addr(), Cluster: true}
}

func TestRedisMayTakeOverFiveSeconds(t *testing.T) {
	testenv.Real(t)
	plain, sentinel, cluster := startEachKind(t, "enable-debug-command local")
	for kind, config := range map[string]access.RedisConfig{"plain": plain, "sentinel": sentinel, "cluster": cluster} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			testenv.Must(t, openRedis(t, config).Client.Do(t.Context(), "debug", "sleep", "5.5").Err())

			config.URL += "?read_timeout=500ms"
			hasty := openRedis(t, config)
			if err := hasty.Explain(hasty.Client.Do(t.Context(), "debug", "sleep", "5.5").Err()); !strings.Contains(fmt.Sprint(err), "no answer in time") {
				t.Errorf("with a timeout in the URL: got %v, want it to run out", err)
			}
		})
	}
}

func TestVolatilePoliciesEvictNothingOfOurs(t *testing.T) {
	s := sharedServers(t)
	address := startRedis(t, "maxmemory 64mb", "maxmemory-policy volatile-lru").Addr()
	f := s.at("redis://" + address)
	consumer, _ := f.consume(t)
	f.succeed(t, posts, "produce", "-")
	f.wantScanRecords(t)
	consumer.Stop()

	r, ctx := openRedis(t, access.RedisConfig{URL: address}), t.Context()
	ours := r.Client.DBSize(ctx).Val()
	for _, policy := range []string{"volatile-lru", "volatile-lfu", "volatile-random", "volatile-ttl"} {
		testenv.Must(t, r.Client.Do(ctx, "config", "set", "maxmemory", "0", "maxmemory-policy", policy).Err())
		testenv.Must(t, r.Check(ctx))
		testenv.Must(t, r.Client.Do(ctx, "set", "cached", "x", "ex", 3600).Err())
		testenv.Must(t, r.Client.ConfigSet(ctx, "maxmemory", "1").Err())
		testenv.Eventually(t, "another program's key to be evicted", func() bool { return r.Client.Exists(ctx, "cached").Val() == 0 })
		if left := r.Client.DBSize(ctx).Val(); left != ours || ours == 0 {
			t.Errorf("%s left %d of our %d keys", policy, left, ours)
		}
	}
}

func TestValkey(t *testing.T) {
	valkey, err := exec.LookPath("valkey-server")
	if err != nil {
		t.Skip("no valkey-server on PATH")
	}
	s := sharedServers(t)
	standIn := t.TempDir()
	testenv.Must(t, os.Symlink(valkey, filepath.Join(standIn, "redis-server")))
	t.Setenv("PATH", standIn+string(os.PathListSeparator)+os.Getenv("PATH"))
	plain, sentinel, cluster := startEachKind(t)
	if info := openRedis(t, plain).Client.Info(t.Context()).Val(); !strings.Contains(info, "server_name:valkey") {
		t.Fatalf("this is not Valkey:\n%s", info)
	}

	t.Run("plain", s.at(plain.URL).wantEndToEnd)
	t.Run("sentinel", s.at(sentinel.URL, []string{"HYBRIDSEG_REDIS_MASTER=main"}).wantEndToEnd)
	t.Run("cluster", s.at(cluster.URL, []string{"HYBRIDSEG_REDIS_CLUSTER=true"}).wantEndToEnd)
	t.Run("hints", func(t *testing.T) {
		s.at(sentinel.URL).wantRefusal(t, "name its master with --redis-master", "run", "--listen=")
		s.at(cluster.URL).wantRefusal(t, "add --redis-cluster", "run", "--listen=")
	})
}
