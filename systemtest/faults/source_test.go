//go:build unix

package faults

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hybridseg/access"
	"hybridseg/stream/broker"
	"hybridseg/stream/source/sourcetest"
	"hybridseg/systemtest/testenv"
)

func TestKilledSourcesLoseNoPost(t *testing.T) {
	for _, platform := range []string{"jetstream", "mastodon"} {
		t.Run(platform, func(t *testing.T) {
			t.Parallel()
			kafka, _ := sharedKafka(t)
			server := sourcetest.Start(sourcetest.Fault{After: 20})
			defer server.Close()
			topic, url := "live-"+platform, map[string]string{"jetstream": server.Jetstream, "mastodon": server.Mastodon}[platform]
			distinct, all := countRecords(t, kafka.Addr, topic)
			published := int64(0)
			publish := func() {
				for range 100 {
					server.Post(fmt.Sprint("post ", published))
					published++
				}
			}
			const rounds = 3
			for round := range rounds {
				producer := testenv.Command{
					Args: []string{"produce", "--from", url, "--brokers", kafka.Addr, "--input-topic", topic},
					Env:  []string{"HYBRIDSEG_MASTODON_TOKEN=" + sourcetest.Token},
				}.Start(t)
				producer.WaitForLog("connected")
				publish()
				testenv.Eventually(t, "every post", func() bool { return distinct.Load() == published })
				if round == 1 {
					time.Sleep(time.Second) // so that the next posts move the bookmark
				}
				publish()
				testenv.Eventually(t, "some more", func() bool { return distinct.Load() > published-100 })
				publish()
				producer.Kill()
				publish()
				if log := producer.Stderr(); strings.Contains(log, sourcetest.Token) || strings.Contains(log, "ERROR") || strings.Contains(log, "cannot store") {
					t.Errorf("the log has a token or an error:\n%s", log)
				}
			}
			// Had the bookmark stayed at the start, the restarts would have repeated 200 and 600 posts at least.
			if repeats := all.Load() - distinct.Load(); repeats >= 800 {
				t.Errorf("%d posts were sent again", repeats)
			}
		})
	}
}

// countRecords counts a topic's keys and records until the test ends.
func countRecords(t *testing.T, address, topic string) (distinct, all *atomic.Int64) {
	cluster, err := access.OpenKafka(access.KafkaConfig{Brokers: []string{address}})
	testenv.Must(t, err)
	t.Cleanup(cluster.Close)
	distinct, all = new(atomic.Int64), new(atomic.Int64)
	go func(ctx context.Context) {
		keys := map[string]bool{}
		_ = broker.Follower{Kafka: cluster, Topic: topic, FromStart: true}.Each(ctx, func(r broker.Record) error { // a failure stops the counts
			keys[string(r.Key)] = true
			all.Add(1)
			distinct.Store(int64(len(keys)))
			return nil
		})
	}(t.Context())
	return distinct, all
}
