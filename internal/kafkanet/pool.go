package kafkanet

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/segmentio/kafka-go/protocol/produce"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// idleLife is shorter than the time after which brokers and firewalls drop a quiet connection.
const idleLife = time.Minute

// A lane is the connections to one broker for one kind of traffic. A broker enforces a quota by
// ignoring a connection for a while, and a heartbeat must not wait behind that.
type lane struct {
	address string
	traffic traffic
}

type traffic int

const (
	control traffic = iota
	fetching
	producing
)

func laneOf(address string, request any) lane {
	switch request.(type) {
	case *kmsg.FetchRequest:
		return lane{address, fetching}
	case *produce.Request:
		return lane{address, producing}
	}
	return lane{address, control}
}

type pool struct {
	config   Config
	admitted atomic.Bool

	mutex  sync.Mutex
	idle   map[lane][]*conn
	muted  map[lane]time.Time // until when a quota is exceeded
	closed bool
}

// call sends a request to one broker, on a connection that nothing else uses meanwhile.
func (p *pool) call(ctx context.Context, address string, call Call) (any, error) {
	l := laneOf(address, call.Request)
	if err := Sleep(ctx, p.mutedFor(l)); err != nil {
		return nil, err
	}
	for {
		c, reused := p.take(l)
		if !reused {
			var err error
			if c, err = connect(ctx, p.config, address); err != nil {
				return nil, err
			}
		}
		response, err := c.exchange(ctx, call)
		if err == nil {
			p.admitted.Store(true)
			p.put(l, c, throttle(response))
			return response, nil
		}
		c.close()
		p.drop(l) // whatever broke this connection has probably broken its fellows
		// A broker that has restarted closed the connection while it was idle. Records are not sent
		// again here, since the broker may have taken them.
		if !reused || !HungUp(err) || l.traffic == producing {
			return nil, err
		}
	}
}

// HungUp reports whether an error says that the peer closed the connection.
func HungUp(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE)
}

func throttle(response any) time.Duration {
	switch response := response.(type) {
	case *kmsg.FetchResponse:
		return time.Duration(response.ThrottleMillis) * time.Millisecond
	case *produce.Response:
		return time.Duration(response.ThrottleTimeMs) * time.Millisecond
	}
	return 0
}

func (p *pool) mutedFor(l lane) time.Duration {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return max(0, time.Until(p.muted[l]))
}

func (p *pool) take(l lane) (c *conn, found bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	now := time.Now()
	p.closeIdle(func(_ lane, c *conn) bool {
		return now.Sub(c.lastUsed) > idleLife || !c.retireAt.IsZero() && now.After(c.retireAt)
	})
	last := len(p.idle[l]) - 1
	if last < 0 {
		return nil, false
	}
	c, p.idle[l] = p.idle[l][last], p.idle[l][:last]
	return c, true
}

func (p *pool) put(l lane, c *conn, throttle time.Duration) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if until := time.Now().Add(throttle); until.After(p.muted[l]) {
		p.muted[l] = until
	}
	if p.closed {
		c.close()
		return
	}
	p.idle[l] = append(p.idle[l], c)
}

func (p *pool) drop(broken lane) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.closeIdle(func(l lane, _ *conn) bool { return l == broken })
}

func (p *pool) close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.closed = true
	p.closeIdle(func(lane, *conn) bool { return true })
}

func (p *pool) closeIdle(spent func(lane, *conn) bool) {
	for l, conns := range p.idle {
		p.idle[l] = slices.DeleteFunc(conns, func(c *conn) bool {
			if !spent(l, c) {
				return false
			}
			c.close()
			return true
		})
	}
}

// Sleep waits, unless ctx ends first, and returns the cause of that.
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}
