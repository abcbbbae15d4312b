package stream

import (
	"sync"

	"hybridseg/store"
)

// handoverPosts bounds what a handover adds to a consumer's memory, at about 1 KB a post.
const handoverPosts = 200_000

// A handover passes the chunks that a consumer has just analysed to its own closer, which would
// otherwise fetch them from Redis and tokenise them again. Redis alone says which chunks count.
type handover struct {
	mutex  sync.Mutex
	chunks paneCache
	posts  int
	closed bool
}

// offer keeps a chunk if there is room.
func (h *handover) offer(id store.ChunkID, entries []entry) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if !h.closed && h.posts+len(entries) <= handoverPosts {
		h.chunks[id], h.posts = entries, h.posts+len(entries)
	}
}

// setClosed(true) drops the chunks, and refuses more.
func (h *handover) setClosed(closed bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.closed = closed; closed {
		h.chunks, h.posts = paneCache{}, 0
	}
}

func (h *handover) take(id store.ChunkID) ([]entry, bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	entries, ok := h.chunks[id]
	h.posts -= len(entries)
	delete(h.chunks, id)
	return entries, ok
}

func (h *handover) dropBefore(floor int64) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for id, entries := range h.chunks {
		if id.Pane < floor {
			h.posts -= len(entries)
			delete(h.chunks, id)
		}
	}
}
