package postfile

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A source is a file's bytes.
type source struct {
	io.Closer
	start      func() (io.Reader, error) // begins a pass over them
	repeatable bool                      // start may be called again
	size       int64                     // 0 if unknown
	notes      notes
	opened     time.Time // of a file; zero for a pipe
}

// now is when the bytes came, which is the same on every pass.
func (s source) now() time.Time {
	if s.opened.IsZero() {
		return time.Now()
	}
	return s.opened
}

func (f File) open(ctx context.Context) (source, error) {
	if f.Reader != nil {
		return pipeSource(ctx, io.NopCloser(f.Reader)), nil
	}
	file, err := os.Open(f.Name)
	if err != nil {
		return source{}, err
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return pipeSource(ctx, file), nil
	}
	s, err := fileSource(file, info.Size())
	if err != nil {
		release(file)
		return source{}, fmt.Errorf("%s: %w", f.Name, err)
	}
	s.opened = time.Now()
	return s, nil
}

// fileSource ends every pass at the same byte, even if a collector is still appending.
func fileSource(file *os.File, size int64) (source, error) {
	if strings.EqualFold(filepath.Ext(file.Name()), ".zip") {
		return zipSource(file, size)
	}
	notes, err := notesBeside(file.Name())
	start := func() (io.Reader, error) { return io.NewSectionReader(file, 0, size), nil }
	return source{Closer: file, start: start, repeatable: true, size: size, notes: notes}, err
}

// pipeSource stops waiting for a quiet pipe when ctx ends.
func pipeSource(ctx context.Context, pipe io.ReadCloser) source {
	r, w := io.Pipe()
	stop := context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		defer release(pipe)
		_, err := io.Copy(w, pipe)
		w.CloseWithError(err)
	}()
	return source{Closer: r, start: func() (io.Reader, error) { return r, nil }}
}

// release closes what was only read, and so has nothing to lose.
func release(c io.Closer) { _ = c.Close() }

// A meteredReader reports how much has been read.
type meteredReader struct {
	io.Reader
	report func(done int64)
	done   int64
}

func (m *meteredReader) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	m.done += int64(n)
	m.report(m.done)
	return n, err
}

type closerFunc func()

func (f closerFunc) Close() error {
	f()
	return nil
}
