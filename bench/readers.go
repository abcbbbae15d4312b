package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"hybridseg/stream/post"
)

const (
	historySpan  = 65 * time.Minute // fills the 60 windows of /api/trends
	historyPosts = 20_000
	// settling lets a crowd connect, and spend what the limits had saved up.
	settling = 1500 * time.Millisecond
)

// anyThing, in a request, stands for the id of the first thing of the latest window.
const anyThing = "THING"

var prober = crowd{clients: 1, every: 50 * time.Millisecond, requests: gets("/healthz")}

func gets(targets ...string) (requests []string) {
	for _, target := range targets {
		requests = append(requests, httpRequest("GET", target, ""))
	}
	return requests
}

func (b *bench) readers(ctx context.Context) error {
	newest := gets("/api/trends?after=" + loadStart.Add(historySpan).Format(time.RFC3339))
	tag := httpRequest("POST", "/api/tag", `{"text": "Tamsin Orlovale is in Port Verrin today, reading Jane Austen before the long flight to new zealand"}`)
	for _, c := range []crowd{
		{"1,000 pages, each polling the status and its quotes", 1000, 4 * time.Second / 3, gets("/api/status", "/api/status", "/api/things/"+anyThing+"/posts")},
		{"1,000 streams of events", 1000, 0, gets("/api/events")},
		{"1,000 clients, each asking for new windows every 1.5 s", 1000, 1500 * time.Millisecond, newest},
		{"1,000 clients, each asking for all 60 windows every second", 1000, time.Second, gets("/api/trends")},
		{"1,000 clients asking for new windows, without a pause", 1000, 0, newest},
		{"200 clients at `/api/tag`, without a pause", 200, 0, []string{tag}},
	} {
		if err := b.beside(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// beside measures one consumer beside a crowd, in phases that alternate with phases alone.
//
// The rate by the clock is what matters, but it suffers from the crowd's own work and from anything
// else on the machine. What serving costs a consumer that has no posts to read suffers from neither.
func (b *bench) beside(ctx context.Context, c crowd) error {
	g, ctx, err := b.startGroup(ctx, 1, "--idle", "1h")
	if err != nil {
		return err
	}
	defer g.stop()
	t := &trial{group: g, posts: b.corpus.generator(b.Seed), length: b.Phase}
	latest, err := t.fillHistory(ctx)
	if err != nil {
		return err
	}
	for i, request := range c.requests {
		c.requests[i] = strings.Replace(request, anyThing, latest.Top[0].ID, 1)
	}
	resting, restErr := t.measure(ctx, crowd{})
	serving, serveErr := t.measure(ctx, c)
	before, err := t.measureBusy(ctx, crowd{})
	if err := errors.Join(restErr, serveErr, err); err != nil {
		return err
	}
	var byClock, byCPU, alone []float64
	var probes []time.Duration
	for range b.Turns {
		with, withErr := t.measureBusy(ctx, c)
		after, afterErr := t.measureBusy(ctx, crowd{})
		if err := errors.Join(withErr, afterErr); err != nil {
			return err
		}
		byClock = append(byClock, 2*with.posts/(before.posts+after.posts))
		byCPU = append(byCPU, 2*with.posts/with.cores/(before.posts/before.cores+after.posts/after.cores))
		alone, probes, before = append(alone, after.cores), append(probes, with.probes...), after
	}
	report(c.name+": posts read a second, against none", "%s", withRange(byClock))
	report("posts a CPU second of the consumer's", "%s, of a consumer that alone had %.2f cores", withRange(byCPU), median(alone))
	report("`/healthz` meanwhile", "%s", describe(probes))
	report("serving them, with no posts to read", "%.3f of a core; the clients took %.3f", serving.cores-resting.cores, serving.ownCores-resting.ownCores)
	report("their answers then", "200: %s a second. 429: %s a second, %s",
		count(perSecond(len(serving.replies[http.StatusOK]), serving.length)),
		count(perSecond(len(serving.replies[http.StatusTooManyRequests]), serving.length)), describe(serving.replies[http.StatusTooManyRequests]))
	return nil
}

func describe(delays []time.Duration) string {
	if len(delays) == 0 {
		return "none"
	}
	return fmt.Sprintf("median %d ms, at worst %d ms", median(delays).Milliseconds(), quantile(delays, 1).Milliseconds())
}

// A trial is a group of one consumer whose later posts all fall in one slide, so that no phase has a close.
type trial struct {
	*group
	posts   *generator
	length  time.Duration // of a phase
	sent    int
	fastest float64 // posts a second
}

// A phase is what happened in each second, on average, of a stretch of time.
type phase struct {
	posts, cores float64 // the consumer's
	ownCores     float64
	length       time.Duration
	replies      map[int][]time.Duration
	probes       []time.Duration
}

func (t *trial) fillHistory(ctx context.Context) (latest closedWindow, err error) {
	if err := errors.Join(t.add(ctx, historyPosts, loadStart, historySpan), t.addBacklog(ctx, 25*partitions)); err != nil {
		return latest, err
	}
	for {
		if window, err := t.nextClosed(ctx); err != nil || !window.WindowEnd.Before(loadStart.Add(historySpan)) {
			return window, err
		}
	}
}

func (t *trial) add(ctx context.Context, posts int, from time.Time, span time.Duration) error {
	t.sent += posts
	return t.send(ctx, t.posts.spread(posts, from, span), post.AppendRecord)
}

func (t *trial) addBacklog(ctx context.Context, posts int) error {
	return t.add(ctx, posts, loadStart.Add(historySpan+2*grace), 0)
}

// measureBusy measures a phase in which the consumer never runs out of posts.
func (t *trial) measureBusy(ctx context.Context, c crowd) (phase, error) {
	for t.fastest = max(t.fastest, 10_000); ; t.fastest *= 2 {
		read, err := t.consumers[0].metric(ctx, recordsRead)
		if err != nil {
			return phase{}, err
		}
		if wanted := int(read + 2*t.fastest*(settling+t.length).Seconds()); wanted > t.sent {
			if err := t.addBacklog(ctx, wanted-t.sent); err != nil {
				return phase{}, err
			}
		}
		p, measureErr := t.measure(ctx, c)
		read, err = t.consumers[0].metric(ctx, recordsRead)
		// With a second's posts left, no partition has run dry. Otherwise the phase is taken again.
		if err := errors.Join(measureErr, err); err != nil || read+p.posts < float64(t.sent) {
			t.fastest = max(t.fastest, p.posts)
			return p, err
		}
	}
}

func (t *trial) measure(ctx context.Context, c crowd) (p phase, err error) {
	consumer := t.consumers[0]
	replies, stopCrowd := c.start(ctx, consumer.address)
	probes, stopProber := prober.start(ctx, consumer.address)
	defer func() { err = errors.Join(err, stopCrowd(), stopProber()) }()
	var posts, cpu, own [2]float64
	var at [2]time.Time
	for i, wait := range []time.Duration{settling, t.length} {
		if err := pause(ctx, wait); err != nil {
			return p, err
		}
		page, err := consumer.metrics(ctx)
		p.replies, p.probes = replies.take(), probes.take()[http.StatusOK]
		at[i], own[i] = time.Now(), ownCPU().Seconds()
		var postsErr, cpuErr error
		posts[i], postsErr = numberAfter(page, recordsRead+" ")
		cpu[i], cpuErr = numberAfter(page, "process_cpu_seconds_total ")
		if err := errors.Join(err, postsErr, cpuErr); err != nil {
			return p, err
		}
	}
	p.length = at[1].Sub(at[0])
	seconds := p.length.Seconds()
	p.posts, p.cores, p.ownCores = (posts[1]-posts[0])/seconds, (cpu[1]-cpu[0])/seconds, (own[1]-own[0])/seconds
	return p, nil
}
