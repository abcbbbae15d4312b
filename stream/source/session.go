package source

import (
	"hash/maphash"

	"hybridseg/stream/post"
)

// A session is one attempt to read a source.
type session struct {
	*Source
	deliver func(post.Post, string) error

	connected  bool
	progressed bool  // the connection brought something new
	stopped    error // by deliver
	rejected   bool
}

// forward delivers what is new in one of the platform's records.
func (s *session) forward(record []byte, cursor string) error {
	posts, rejection := post.Decoder{Format: post.JSON}.Decode(record)
	if rejection != nil {
		s.reject(rejection.Detail)
	} else if len(posts) == 0 {
		s.metrics.skipped.Inc()
	}
	for _, p := range posts {
		if !s.recent.add(p) {
			s.metrics.repeats.Inc()
			continue
		}
		if s.stopped = s.deliver(p, cursor); s.stopped != nil {
			return s.stopped
		}
		if s.progressed = s.connected; p.Retracts == post.Nothing {
			s.metrics.posts.Inc()
		} else {
			s.metrics.deletes.Inc()
		}
	}
	return nil
}

func (s *session) reject(cause string) {
	s.metrics.rejected.Inc()
	if !s.rejected {
		s.rejected = true
		s.config.Log.Warn("passing over an event that cannot be read; more on this connection are only counted", "cause", s.withoutToken(cause))
	}
}

func (s *session) gap(details ...any) {
	s.metrics.gaps.Inc()
	s.config.Log.Error("a gap in the stream: the source cannot give the posts that were missed", details...)
}

// recentPosts is far more than the few seconds that a new connection repeats.
const recentPosts = 1 << 16

// recent holds the last recentPosts posts at least, so that a reconnection sends none twice.
type recent struct{ newer, older map[uint64]bool }

var seed = maphash.MakeSeed()

// add reports whether a post is new.
func (r *recent) add(p post.Post) bool {
	key := maphash.Comparable(seed, p)
	if r.newer[key] || r.older[key] {
		return false
	}
	if r.newer == nil || len(r.newer) == recentPosts {
		r.newer, r.older = map[uint64]bool{}, r.newer
	}
	r.newer[key] = true
	return true
}
