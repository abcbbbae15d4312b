package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

const (
	leastToCompress = 1 << 10
	maxAnswerBytes  = 16 << 20 // of those that a reading keeps
	answerOverhead  = 512
)

// An answer is a response that is made and compressed once, for all who ask.
type answer struct {
	status        int
	contentType   string
	body, gzipped []byte
	etag          string
}

var gzipWriters = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func newAnswer(status int, contentType string, body []byte) *answer {
	// The tag is weak, since it stands for both encodings.
	a := &answer{status: status, contentType: contentType, body: body, etag: fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(body))}
	if len(body) >= leastToCompress {
		var packed bytes.Buffer
		w := gzipWriters.Get().(*gzip.Writer)
		defer gzipWriters.Put(w)
		w.Reset(&packed)
		_, _ = w.Write(body) // writing to memory cannot fail
		_ = w.Close()
		a.gzipped = packed.Bytes()
	}
	return a
}

var refusesGzip = regexp.MustCompile(`gzip\s*;\s*q=0\.?0*\s*(,|$)`)

// send writes the answer unless allow, which is told its size, refuses.
func (a *answer) send(w http.ResponseWriter, r *http.Request, allow func(bytes int) bool) (sent bool) {
	header, status, body := w.Header(), a.status, a.body
	accepted := r.Header.Get("Accept-Encoding")
	compress := a.gzipped != nil && strings.Contains(accepted, "gzip") && !refusesGzip.MatchString(accepted)
	if compress {
		body = a.gzipped
	}
	if status == http.StatusOK && strings.Contains(r.Header.Get("If-None-Match"), a.etag[len("W/"):]) {
		status, body = http.StatusNotModified, nil
	} else if !allow(len(body)) {
		return false
	}
	if a.status == http.StatusOK {
		header.Set("ETag", a.etag)
		header.Set("Vary", "Accept-Encoding")
	}
	if body != nil {
		header.Set("Content-Type", a.contentType)
		header.Set("Content-Length", strconv.Itoa(len(body)))
		if compress {
			header.Set("Content-Encoding", "gzip")
		}
	}
	w.WriteHeader(status)
	_, _ = w.Write(body) // the client has gone, and there is nobody to tell
	return true
}

// answers are kept by their request, until they take too much memory.
type answers struct {
	mutex sync.Mutex
	made  map[string]func() *answer
	bytes int
}

// get returns the answer to a request. If there is none yet, it makes one or, unless mayMake, returns nil.
func (c *answers) get(request string, mayMake func() bool, render func() *answer) *answer {
	c.mutex.Lock()
	get := c.made[request]
	if get == nil && mayMake() {
		if c.made == nil || c.bytes > maxAnswerBytes {
			c.made, c.bytes = map[string]func() *answer{}, 0
		}
		get = sync.OnceValue(func() *answer {
			a := render()
			c.mutex.Lock()
			defer c.mutex.Unlock()
			c.bytes += answerOverhead + len(request) + len(a.body) + len(a.gzipped)
			return a
		})
		c.made[request] = get
	}
	c.mutex.Unlock()
	if get == nil {
		return nil
	}
	return get()
}
