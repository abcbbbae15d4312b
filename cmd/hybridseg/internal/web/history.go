package web

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

const (
	historyLife   = time.Second
	sourceTimeout = 5 * time.Second
)

// A historyCache reads its source at most once in a historyLife, however many ask, and only if one does.
type historyCache struct {
	source Source

	mutex   sync.Mutex
	expires time.Time
	history history
	err     error // kept too, or a Redis in trouble would get every poll
}

func (c *historyCache) get() (history, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if time.Now().After(c.expires) {
		// Not the request's context: others are waiting for this read.
		ctx, cancel := context.WithTimeout(context.Background(), sourceTimeout)
		defer cancel()
		summaries, err := c.source.Recent(ctx)
		c.history, c.err, c.expires = newHistory(summaries), err, time.Now().Add(historyLife)
	}
	return c.history, c.err
}

// A history is the answer of /api/trends, in two parts that every request shares.
type history struct {
	head       []byte // {"latest":WINDOW,"windows":[
	tail       []byte // WINDOW,WINDOW]} with the oldest first
	windows    []window
	latestOnly []byte // the usual answer to a page, whole so that it takes one write
}

type window struct {
	end    time.Time
	offset int // in the tail
}

const historyEnd = "]}\n"

func newHistory(summaries []json.RawMessage) history {
	end := func(summary json.RawMessage) time.Time { return gjson.GetBytes(summary, "window_end").Time() }
	summaries = slices.SortedFunc(slices.Values(summaries), func(a, b json.RawMessage) int { return end(a).Compare(end(b)) })
	var h history
	var parts [][]byte
	latest, offset := []byte("null"), 0
	for _, summary := range summaries {
		h.windows, parts = append(h.windows, window{end(summary), offset}), append(parts, summary)
		latest, offset = summary, offset+len(summary)+len(",")
	}
	h.head = slices.Concat([]byte(`{"latest":`), latest, []byte(`,"windows":[`))
	h.tail = append(bytes.Join(parts, []byte(",")), historyEnd...)
	h.latestOnly = slices.Concat(h.head, []byte(historyEnd))
	return h
}

// after returns the answer that holds only the windows that end after a time.
func (h history) after(t time.Time) (head, tail []byte) {
	for _, w := range h.windows {
		if w.end.After(t) {
			return h.head, h.tail[w.offset:]
		}
	}
	return h.latestOnly, nil
}
