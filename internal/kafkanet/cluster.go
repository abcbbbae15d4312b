// Package kafkanet carries a request to the broker that can answer it: any broker, a partition's
// leader or a group's coordinator.
//
// It stands in for kafka-go's Transport, which learns of the cluster from one broker only, asks it
// about every topic, and lets SASL sessions expire. Requests are those of kafka-go's protocol
// package, or of kmsg where that falls short: it has no topic ids, cannot ask where an epoch ends,
// and misreads the error codes of Heartbeat and LeaveGroup.
package kafkanet

import (
	"context"
	"crypto/tls"
	"errors"
	"maps"
	"math/rand/v2"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/segmentio/kafka-go/sasl"
	"golang.org/x/sync/singleflight"
)

const (
	// hedgeAfter is how long a broker has to answer before the next is asked as well.
	hedgeAfter = 500 * time.Millisecond
	// loyalty is how long one broker is asked first. That saves connections, but must end: a broker
	// that is cut off from its cluster goes on telling of the past.
	loyalty = 10 * time.Second
)

// Config says how to reach a cluster.
type Config struct {
	Seeds    []string // host:port
	ClientID string
	Dial     func(ctx context.Context, network, address string) (net.Conn, error)
	TLS      *tls.Config    // nil is none
	SASL     sasl.Mechanism // nil is none
}

// A Cluster is safe for concurrent use. It connects when it is first asked something.
type Cluster struct {
	pool    pool
	lookups singleflight.Group // by topic

	mutex        sync.Mutex
	brokers      []string // the live ones, as last heard
	controller   string
	favourite    string
	favouredAt   time.Time
	topics       map[string]Topic
	coordinators map[string]string // by group
}

// New returns a cluster. It makes no connection.
func New(config Config) *Cluster {
	return &Cluster{
		pool:   pool{config: config, idle: map[lane][]*conn{}, muted: map[lane]time.Time{}},
		topics: map[string]Topic{}, coordinators: map[string]string{},
	}
}

// Admitted reports whether a broker has ever answered a request, which proves the TLS and SASL settings.
func (c *Cluster) Admitted() bool { return c.pool.admitted.Load() }

// Close drops the connections, each as soon as it is idle.
func (c *Cluster) Close() { c.pool.close() }

// AskAny returns the first answer of any broker, so the request must be safe to repeat.
func (c *Cluster) AskAny(ctx context.Context, newRequest func() any) (any, error) {
	type result struct {
		address  string
		response any
		err      error
	}
	addresses := c.candidates()
	results := make(chan result, len(addresses))
	failures := map[string]error{}
	for asked := 0; len(failures) < len(addresses); {
		var hedge <-chan time.Time
		if asked < len(addresses) {
			address := addresses[asked]
			asked, hedge = asked+1, time.After(hedgeAfter)
			go func() { // a slow broker may finish, and so keep its connection
				response, err := c.pool.call(context.WithoutCancel(ctx), address, Call{Request: newRequest()})
				results <- result{address, response, err}
			}()
		}
		select {
		case r := <-results:
			if r.err == nil {
				c.favour(r.address)
				return r.response, nil
			}
			failures[r.address] = r.err
		case <-hedge:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	var all []error
	for _, address := range slices.Sorted(maps.Keys(failures)) { // so that the text is the same each time
		all = append(all, failures[address])
	}
	return nil, errors.Join(all...)
}

// AskController is for the requests that, under ZooKeeper, only the controller takes.
func (c *Cluster) AskController(ctx context.Context, request any) (any, error) {
	c.mutex.Lock()
	address := c.controller
	c.mutex.Unlock()
	return c.pool.call(ctx, address, Call{Request: request})
}

// candidates returns the favourite, the other live brokers in any order, and then the seeds.
func (c *Cluster) candidates() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	live := slices.Clone(c.brokers)
	rand.Shuffle(len(live), func(i, j int) { live[i], live[j] = live[j], live[i] })
	if time.Since(c.favouredAt) > loyalty {
		c.favourite = ""
	}
	var addresses []string
	for _, address := range slices.Concat([]string{c.favourite}, live, c.pool.config.Seeds) {
		if address != "" && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func (c *Cluster) favour(address string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.favourite != address {
		c.favourite, c.favouredAt = address, time.Now()
	}
}

func joinAddress(host string, port int32) string {
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}
