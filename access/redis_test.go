package access_test

import (
	"fmt"
	"testing"

	"github.com/redis/go-redis/v9"

	"hybridseg/access"
)

func TestRedisTimeouts(t *testing.T) {
	for query, want := range map[string]string{
		"":                                 "30s 30s",
		"?read_timeout=2s":                 "2s 2s",
		"?write_timeout=1m":                "30s 1m0s",
		"?read_timeout=0&write_timeout=-1": "30s 30s",
	} {
		for kind, config := range map[string]access.RedisConfig{"plain": {}, "sentinel": {Master: "main"}, "cluster": {Cluster: true}} {
			config.URL = "redis://localhost" + query
			r, err := access.OpenRedis(config)
			if err != nil {
				t.Fatal(err)
			}
			var got string
			switch client := r.Client.(type) {
			case *redis.Client:
				got = fmt.Sprint(client.Options().ReadTimeout, client.Options().WriteTimeout)
			case *redis.ClusterClient:
				got = fmt.Sprint(client.Options().ReadTimeout, client.Options().WriteTimeout)
			}
			r.Close()
			if got != want {
				t.Errorf("%s %q: the read and write timeouts are %s, want %s", kind, query, got, want)
			}
		}
	}
}
