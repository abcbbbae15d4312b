package trend

import (
	"errors"
	"fmt"
	"time"

	"hybridseg/stream/internal/watermark"
)

// Windows describes sliding windows. Window i starts i slides after the Unix epoch.
// Pane i is the first slide of window i, the part that no later window holds.
type Windows struct{ Length, Slide time.Duration }

// Validate reports settings under which the other methods make no sense.
func (w Windows) Validate() error {
	switch {
	case w.Length <= 0 || w.Slide <= 0:
		return errors.New("the window and the slide must be longer than zero")
	case w.Slide > w.Length:
		return fmt.Errorf("the slide (%v) is longer than the window (%v), so some posts would be in no window", w.Slide, w.Length)
	case w.Length%time.Millisecond != 0 || w.Slide%time.Millisecond != 0:
		return errors.New("the window and the slide must be whole milliseconds")
	}
	return nil
}

// Start returns the first instant of a window.
func (w Windows) Start(window int64) time.Time {
	return time.UnixMilli(window * w.Slide.Milliseconds()).UTC()
}

// End returns the first instant after a window.
func (w Windows) End(window int64) time.Time { return w.Start(window).Add(w.Length) }

// First returns the earliest window that holds t. Every window before it has ended by t.
func (w Windows) First(t time.Time) int64 { return w.Last(t.Add(-w.Length)) + 1 }

// Last returns the latest window that holds t, which is also the number of t's pane.
func (w Windows) Last(t time.Time) int64 {
	ms, slide := t.UnixMilli(), w.Slide.Milliseconds()
	if ms%slide < 0 {
		return ms/slide - 1
	}
	return ms / slide
}

// DefaultGrace is how long past its end a window waits for posts, and for deletes.
const DefaultGrace = 15 * time.Second

// Reach returns the last window from which a retraction at some time takes posts: the last that could
// hold a post which the retraction has overtaken. The first is the first that the stream had not passed.
func (w Windows) Reach(at time.Time) int64 {
	return w.Last(at.Add(max(w.Length, watermark.ClockSlack)))
}

// Panes returns how many panes a window touches, from its own number up.
// It holds only part of the last when the slide does not divide the length.
func (w Windows) Panes() int64 { return int64((w.Length + w.Slide - 1) / w.Slide) }
