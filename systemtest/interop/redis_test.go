package interop

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"hybridseg/access"
	"hybridseg/systemtest/testenv"
)

// withUser configures the ACL that docs/access.md gives, and no other way in but an administrator's.
func withUser(t *testing.T) []string {
	t.Helper()
	documented := regexp.MustCompile(`ACL SETUSER hybridseg on >PASSWORD (.+)`).FindStringSubmatch(readFile(t, "docs/access.md"))
	if documented == nil {
		t.Fatal("docs/access.md gives no ACL")
	}
	// Each flow's group is the default's name with a number.
	rules := strings.ReplaceAll(documented[1], "~hybridseg:*", "~hybridseg[0-9]*")
	return []string{"user hybridseg on >" + password + " " + rules, "requirepass admin-" + secretMark, "masterauth admin-" + secretMark}
}

var asUser = []string{"HYBRIDSEG_REDIS_USERNAME=hybridseg", "HYBRIDSEG_REDIS_PASSWORD=" + password}

// startTLSRedis starts a server that speaks only TLS, to clients and to its peers, and asks for a certificate.
func (s *servers) startTLSRedis(t *testing.T, config ...string) *testenv.Server {
	t.Helper()
	server := testenv.NewServer(t, "redis")
	server.Configure(t, append([]string{
		"port 0", fmt.Sprint("tls-port ", server.Port), "tls-replication yes", "tls-cluster yes",
		"tls-cert-file " + s.server.certFile, "tls-key-file " + s.server.keyFile, "tls-ca-cert-file " + s.authority.certFile,
	}, config...)...)
	server.Start(t)
	return server
}

func (s *servers) at(url string, env ...[]string) flow {
	return s.flow(append(slices.Concat(env...), "HYBRIDSEG_REDIS="+url)...)
}

// administer connects to a server that startTLSRedis started, as its default user.
func (s *servers) administer(t *testing.T, server *testenv.Server, password access.Secret) redis.UniversalClient {
	t.Helper()
	return openRedis(t, access.RedisConfig{
		URL: "rediss://" + server.Addr(), Password: password,
		TLS: access.TLS{CA: s.authority.certFile, Cert: s.client.certFile, Key: s.client.keyFile},
	}).Client
}

func (s *servers) redisCertificates() []string {
	return slices.Concat(trusting("REDIS", s.authority), presenting("REDIS", s.client))
}

func TestRedisAccess(t *testing.T) {
	s := sharedServers(t)
	protected, secured := startRedis(t, "requirepass "+password).Addr(), startRedis(t, withUser(t)...).Addr()
	for name, f := range map[string]flow{
		"password in a file":  s.at("redis://"+protected+"/3", []string{"HYBRIDSEG_REDIS_PASSWORD_FILE=" + writeFile(t, password+"\n")}),
		"ACL user in the URL": s.at("redis://" + url.UserPassword("hybridseg", password).String() + "@" + secured),
		"TLS":                 s.at("rediss://"+s.startTLSRedis(t, "tls-auth-clients no").Addr(), trusting("REDIS", s.authority)),
		"client certificate":  s.at("rediss://"+s.startTLSRedis(t).Addr(), s.redisCertificates()),
	} {
		t.Run(name, f.wantEndToEnd)
	}
}

func TestRedisRefusals(t *testing.T) {
	s := sharedServers(t)
	secured, encrypted := startRedis(t, withUser(t)...).Addr(), s.startTLSRedis(t).Addr()
	narrow := startRedis(t, "user hybridseg on >"+password+" ~other:* +@all").Addr()
	trust := trusting("REDIS", s.authority)
	for _, test := range []struct {
		name  string
		flow  flow
		cause string
	}{
		{"no password", s.at("redis://" + secured), "a password is required"},
		{"wrong password", s.at("redis://hybridseg:" + wrongPassword + "@" + secured), "wrong user name or password"},
		{"unknown user", s.at("redis://"+s.redis, asUser), "wrong user name or password"},
		{"other keys", s.at("redis://"+narrow, asUser), "ACL is too narrow"},
		{"no such database", s.at("redis://" + s.redis + "/99"), "does not exist"},
		{"not a cluster", s.at("redis://"+s.redis, []string{"HYBRIDSEG_REDIS_CLUSTER=true"}), "leave out --redis-cluster"},
		{"not a sentinel", s.at("redis://"+s.redis, []string{"HYBRIDSEG_REDIS_MASTER=main"}), "leave out --redis-master"},
		{"unknown authority", s.at("rediss://" + encrypted), "not trusted"},
		{"evicting", s.at("redis://" + startRedis(t, "maxmemory 64mb", "maxmemory-policy allkeys-lru").Addr()), "set it to noeviction"},
	} {
		t.Run(test.name, func(t *testing.T) { test.flow.wantRefusal(t, test.cause, "run", "--listen=") })
	}
	for name, f := range map[string]flow{
		"TLS left out":          s.at("redis://" + encrypted),
		"no client certificate": s.at("rediss://"+encrypted, trust),
	} {
		t.Run(name, func(t *testing.T) { f.wantRefusal(t, "--redis-cert", "status") })
	}
}

func TestRedisSentinel(t *testing.T) {
	s := sharedServers(t)
	master := s.startTLSRedis(t, append(withUser(t), "repl-diskless-sync-delay 0")...)
	replica := s.startTLSRedis(t, append(withUser(t), fmt.Sprint("replicaof 127.0.0.1 ", master.Port))...)
	testenv.Eventually(t, "the replica to catch up", func() bool {
		return strings.Contains(s.administer(t, replica, "admin-"+secretMark).Info(t.Context(), "replication").Val(), "master_link_status:up")
	})
	sentinel := s.startTLSRedis(t, "user watcher on >watch-"+secretMark+" +@all &*", "requirepass admin-"+secretMark,
		fmt.Sprint("sentinel monitor main 127.0.0.1 ", master.Port, " 1"), "sentinel auth-pass main admin-"+secretMark,
		"sentinel down-after-milliseconds main 2000", "sentinel failover-timeout main 5000")
	// The first sentinel listed is down.
	address := "rediss://" + testenv.Loopback(testenv.FreePort(t)) + "?addr=" + sentinel.Addr()
	watching := func(master, password string) flow {
		return s.at(address, s.redisCertificates(), asUser, []string{
			"HYBRIDSEG_REDIS_MASTER=" + master, "HYBRIDSEG_REDIS_SENTINEL_USERNAME=watcher", "HYBRIDSEG_REDIS_SENTINEL_PASSWORD=" + password,
		})
	}

	t.Run("end to end", watching("main", "watch-"+secretMark).wantEndToEnd)
	t.Run("refusals", func(t *testing.T) {
		watching("main", wrongPassword).wantRefusal(t, "the sentinels refuse", "run", "--listen=")
		watching("other", "watch-"+secretMark).wantRefusal(t, "no master of that name", "run", "--listen=")
		s.at("rediss://:admin-"+secretMark+"@"+sentinel.Addr(), s.redisCertificates()).wantRefusal(t, "--redis-master", "run", "--listen=")
	})
	t.Run("failover", func(t *testing.T) {
		f := watching("main", "watch-"+secretMark)
		_, address := f.consume(t)
		f.succeed(t, posts[:60], "produce", "-")
		testenv.Eventually(t, "a window from the first master", func() bool { return metric(address, `windows_published_total{final="true"}`) > 0 })
		master.Kill(t)
		f.succeed(t, posts[60:], "produce", "-")
		f.wantScanRecords(t)
	})
}

func TestRedisCluster(t *testing.T) {
	s := sharedServers(t)
	const slots, size = 16384, 3
	var nodes []*testenv.Server
	var admins []redis.UniversalClient
	firstBus := testenv.FreePort(t)
	for i, bus := range [size]int{firstBus, testenv.FreePort(t), testenv.FreePort(t)} {
		node := s.startTLSRedis(t, append(withUser(t), "cluster-enabled yes", fmt.Sprint("cluster-port ", bus))...)
		admin := s.administer(t, node, "admin-"+secretMark)
		nodes, admins = append(nodes, node), append(admins, admin)
		testenv.Must(t, admin.ClusterAddSlotsRange(t.Context(), i*slots/size, (i+1)*slots/size-1).Err())
		testenv.Must(t, admin.Do(t.Context(), "cluster", "meet", "127.0.0.1", nodes[0].Port, firstBus).Err())
	}
	testenv.Eventually(t, "the cluster to form", func() bool {
		return !slices.ContainsFunc(admins, func(admin redis.UniversalClient) bool {
			return !strings.Contains(admin.ClusterInfo(t.Context()).Val(), "cluster_state:ok")
		})
	})

	// A group lives on one node, so two of these start at a node that is not theirs.
	for i, node := range nodes {
		f := s.at("rediss://"+node.Addr(), s.redisCertificates(), asUser, []string{"HYBRIDSEG_REDIS_CLUSTER=true", "HYBRIDSEG_GROUP=hybridseg0"})
		t.Run(fmt.Sprint("from node ", i), f.wantEndToEnd)
	}
	t.Run("refusals", func(t *testing.T) {
		address := "rediss://" + nodes[0].Addr()
		asCluster := slices.Concat(s.redisCertificates(), asUser, []string{"HYBRIDSEG_REDIS_CLUSTER=true"})
		s.at(address, s.redisCertificates(), asUser).wantRefusal(t, "add --redis-cluster", "run", "--listen=")
		s.at(address, asCluster, []string{"HYBRIDSEG_REDIS_PASSWORD=" + wrongPassword}).wantRefusal(t, "wrong user name or password", "run", "--listen=")
		testenv.Must(t, admins[size-1].ConfigSet(t.Context(), "maxmemory-policy", "allkeys-lfu").Err())
		s.at(address, asCluster).wantRefusal(t, "set it to noeviction", "run", "--listen=")
	})
}
