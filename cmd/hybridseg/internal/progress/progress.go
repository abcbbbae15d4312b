// Package progress shows how far long work has got, on one line of a terminal.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	delay    = 500 * time.Millisecond // quick work shows nothing
	interval = 100 * time.Millisecond
	barWidth = 20
)

// A Meter is a line of progress. It is safe for concurrent use. A nil Meter shows nothing.
type Meter struct {
	mu       sync.Mutex
	terminal io.Writer
	due      time.Time // of the next drawing
	width    int       // of the line on show; 0 if there is none
}

// New returns a meter that draws on w, or nil if w is not a terminal.
func New(w io.Writer) *Meter {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	return On(w)
}

// On returns a meter that draws on w, whatever that is.
func On(w io.Writer) *Meter { return &Meter{terminal: w, due: time.Now().Add(delay)} }

// Show reports progress, and is cheap enough to call for every item. With a total of 0 it shows
// done as a count, unless that is 0 too.
func (m *Meter) Show(label string, done, total int64) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	lastWord := done == 0 && total == 0 && m.width > 0 // a bare label is not repeated, so it cannot wait
	if now.Before(m.due) && !lastWord {
		return
	}
	m.due = now.Add(interval)
	if total > 0 {
		percent := int(min(max(100*done/total, 0), 100))
		label = fmt.Sprintf("%s [%-*s] %d%%", label, barWidth, strings.Repeat("=", percent*barWidth/100), percent)
	} else if done > 0 {
		label = fmt.Sprintf("%s: %d", label, done)
	}
	fmt.Fprintf(m.terminal, "\r%-*s", m.width, label)
	m.width = max(m.width, len(label))
}

// Clear takes the line away, until the next Show.
func (m *Meter) Clear() {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
}

func (m *Meter) erase() {
	if m.width > 0 {
		fmt.Fprintf(m.terminal, "\r%*s\r", m.width, "")
		m.width = 0
	}
}

// Above returns a writer for whole lines that may share the terminal: it clears the meter first.
func (m *Meter) Above(w io.Writer) io.Writer {
	if m == nil {
		return w
	}
	return above{m, w}
}

type above struct {
	meter *Meter
	w     io.Writer
}

func (a above) Write(p []byte) (int, error) {
	a.meter.mu.Lock()
	defer a.meter.mu.Unlock()
	a.meter.erase()
	return a.w.Write(p)
}
