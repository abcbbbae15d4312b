package access

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// go-redis would print a line for each failed dial, and callers get those errors anyway.
func init() { logging.Disable() }

// redisTimeout is long enough for a large window, where go-redis's own 5 s is not.
const redisTimeout = 30 * time.Second

// RedisConfig says where Redis is and how to be let in.
type RedisConfig struct {
	// URL is redis[s]://[user[:password]@]host[:port][/database]. Further sentinels or
	// cluster nodes are added as ?addr=host:port&addr=host:port.
	URL      string
	Username string // overrides the URL's
	Password Secret // overrides the URL's
	TLS      TLS
	Cluster  bool

	Master           string // the master's name, if URL points to sentinels
	SentinelUsername string
	SentinelPassword Secret
}

// Redis is a client for one server, for the master that sentinels name, or for a cluster.
type Redis struct {
	Client redis.UniversalClient
	name   string
}

// OpenRedis validates config and reads its files. It makes no connection.
func OpenRedis(config RedisConfig) (*Redis, error) {
	address, err := parseRedisURL(config.URL)
	if err != nil {
		return nil, err
	}
	password, _ := address.User.Password()
	config.Username = cmp.Or(config.Username, address.User.Username())
	config.Password = cmp.Or(config.Password, Secret(password))
	address.User = nil
	if config.Username != "" && config.Password == "" {
		// go-redis would silently connect as the default user.
		return nil, errors.New("a Redis user needs a password (HYBRIDSEG_REDIS_PASSWORD or --redis-password-file)")
	}

	var encryption *tls.Config
	if address.Scheme == "rediss" {
		if encryption, err = config.TLS.config(); err != nil {
			return nil, fmt.Errorf("TLS for Redis: %w", err)
		}
	} else if config.TLS != (TLS{}) {
		return nil, errors.New("certificates for Redis need a rediss:// URL")
	}

	client, err := config.client(address, encryption)
	if err != nil {
		return nil, fmt.Errorf("--redis: %w", err)
	}
	return &Redis{Client: client, name: "Redis at " + address.Host}, nil
}

// parseRedisURL never quotes raw in its errors: it may hold a password.
func parseRedisURL(raw string) (*url.URL, error) {
	if !strings.Contains(raw, "://") {
		raw = "redis://" + raw
	}
	address, err := url.Parse(strings.TrimSpace(raw))
	// An @ after the host means that an unescaped password was read as the host.
	if err != nil || address.Host == "" || strings.Contains(address.Path+address.RawQuery+address.Fragment, "@") ||
		(address.Scheme != "redis" && address.Scheme != "rediss") {
		return nil, errors.New("--redis is not a URL like redis://host:6379/0 or rediss://user@host:6379; " +
			"a password needs no escaping in HYBRIDSEG_REDIS_PASSWORD")
	}
	return address, nil
}

func (c RedisConfig) client(address *url.URL, encryption *tls.Config) (redis.UniversalClient, error) {
	switch {
	case c.Cluster && c.Master != "":
		return nil, errors.New("choose either --redis-cluster or --redis-master")
	case c.Cluster && strings.Trim(address.Path, "/0") != "":
		return nil, errors.New("a cluster has only database 0")
	case c.Cluster:
		options, err := redis.ParseClusterURL(address.String())
		if err != nil {
			return nil, err
		}
		options.Username, options.Password = c.Username, string(c.Password)
		options.TLSConfig, options.ContextTimeoutEnabled = encryption, true
		options.ReadTimeout, options.WriteTimeout = timeouts(options.ReadTimeout, options.WriteTimeout)
		return redis.NewClusterClient(options), nil
	case c.Master != "":
		options, err := redis.ParseFailoverURL(address.String())
		if err != nil {
			return nil, err
		}
		options.MasterName = c.Master
		options.SentinelUsername, options.SentinelPassword = c.SentinelUsername, string(c.SentinelPassword)
		options.Username, options.Password = c.Username, string(c.Password)
		options.TLSConfig, options.ContextTimeoutEnabled = encryption, true
		options.ReadTimeout, options.WriteTimeout = timeouts(options.ReadTimeout, options.WriteTimeout)
		return redis.NewFailoverClient(options), nil
	default:
		options, err := redis.ParseURL(address.String())
		if err != nil {
			return nil, err
		}
		options.Username, options.Password = c.Username, string(c.Password)
		options.TLSConfig, options.ContextTimeoutEnabled = encryption, true
		options.ReadTimeout, options.WriteTimeout = timeouts(options.ReadTimeout, options.WriteTimeout)
		return redis.NewClient(options), nil
	}
}

// timeouts keeps those that the URL gave, but not a negative one, with which a call could wait for ever.
func timeouts(read, write time.Duration) (time.Duration, time.Duration) {
	read = cmp.Or(max(read, 0), redisTimeout)
	return read, cmp.Or(max(write, 0), read)
}

// Check makes sure that Redis answers, is of the kind that was asked for, and evicts none of our keys.
// A failure is a [*Problem].
func (r *Redis) Check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, redisTimeout)
	defer cancel()
	if cluster, ok := r.Client.(*redis.ClusterClient); ok {
		return r.Explain(cluster.ForEachShard(ctx, func(ctx context.Context, node *redis.Client) error {
			return r.checkNode(ctx, node, "cluster")
		}))
	}
	return r.Explain(r.checkNode(ctx, r.Client, "standalone"))
}

// checkNode reads INFO, because hosted services disable CONFIG.
func (r *Redis) checkNode(ctx context.Context, node redis.UniversalClient, wantMode string) error {
	info := redis.NewInfoCmd(ctx, "info")
	if err := node.Process(ctx, info); err != nil {
		return err
	}
	mode := cmp.Or(info.Item("Server", "redis_mode"), info.Item("Server", "server_mode")) // Redis's name, and Valkey's
	policy := info.Item("Memory", "maxmemory_policy")
	// The volatile policies evict only keys that expire, and none of ours does.
	safe := policy == "" || policy == "noeviction" || strings.HasPrefix(policy, "volatile-")
	var cause string
	switch {
	case mode == "sentinel":
		cause = "this is a sentinel: name its master with --redis-master"
	case mode == "cluster" && wantMode != mode:
		cause = "this is a node of a cluster: add --redis-cluster"
	case !safe:
		cause = "maxmemory-policy is " + policy + ", which would evict counts without a trace: set it to noeviction or a volatile-* policy"
	default:
		return nil
	}
	return &Problem{Server: r.name, Cause: cause, Permanent: true}
}

// Explain turns an error from go-redis into a [*Problem]. Nil and cancellation pass unchanged.
func (r *Redis) Explain(err error) error { return explain(r.name, err, diagnoseRedis) }

func diagnoseRedis(err error) (cause string, permanent bool) {
	// Errors that pass through Sentinel or a script keep their text and lose their type.
	says := func(text string) bool { return strings.Contains(err.Error(), text) }
	// This one joins each sentinel's error, on lines of their own and in any order.
	noSentinel := says("all sentinels specified")
	switch {
	case noSentinel && (says("NOAUTH") || says("WRONGPASS") || says("NOPERM")):
		return "the sentinels refuse us: check --redis-sentinel-username and HYBRIDSEG_REDIS_SENTINEL_PASSWORD", true
	case noSentinel && says("unknown command"):
		return "this is not a sentinel: leave out --redis-master", true
	case noSentinel && errors.Is(err, redis.Nil):
		return "the sentinels know no master of that name: check --redis-master", true
	case says("unknown command"):
		// Redis goes on to quote the arguments, which may be a password or posts.
		cause, _, _ = strings.Cut(err.Error(), ", with args")
		return cause, true
	case says("NOAUTH"):
		return "a password is required: set HYBRIDSEG_REDIS_PASSWORD or --redis-password-file", true
	case says("WRONGPASS"):
		return "wrong user name or password", true
	case says("without any password configured"):
		return "a password was given, but the server has none", true
	case says("NOPERM"), says("The user executing the script"):
		return "this user's ACL is too narrow: " + err.Error(), true
	case says("cluster support disabled"):
		return "this is not a cluster: leave out --redis-cluster", true
	case says("DB index is out of range"):
		return "the database in the URL does not exist", true
	case says("OOM command not allowed"):
		return "out of memory: raise maxmemory", false
	}
	cause, permanent = diagnoseNetwork(err, "redis", "the URL's scheme and --redis-cert")
	if noSentinel && !permanent {
		return "no sentinel answers", false
	}
	return cause, permanent
}

// Close drops the client's connections.
func (r *Redis) Close() { _ = r.Client.Close() }
