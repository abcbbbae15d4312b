package trend

import (
	"slices"
	"time"

	"hybridseg/internal/strictmath"
	"hybridseg/stream/internal/baseline"
	"hybridseg/stream/internal/thing"
	"hybridseg/stream/story"
)

// Spans of time, in lengths of a window.
const (
	warmUp   = 2
	halfLife = 6
	// A silence fades the baseline no more than one this long, so what was usual before it still counts.
	longestFade = 2 * halfLife
	// After a silence this long the baseline may describe other times, and the stream warms up again.
	staleAfter = 8 * halfLife
)

// A Memory is all that a stream's final windows have taught: its durable state. The zero value knows nothing.
type Memory struct {
	learned        time.Time // the end of the last window
	since, through int64     // the panes that the baselines have had, in Unix milliseconds

	// From each window a baseline learns only the first pane, which is in no later window. A burst is
	// therefore never compared with itself. Voices are filed under the spelling that people used, and
	// summed over a thing's names when it is scored, so they follow it through merges and splits.
	names   baseline.Baseline
	phrases baseline.Sketch
	things  thing.Memory
	stories story.Memory
	// retired is the evidence of the last panes to have closed. Open ones were judged with it, and
	// are again if Redis is lost.
	retired []*evidence
}

// Advance learns from a final window, which was counted with this memory. Windows come in order;
// empty ones may be left out, and one that is not newer than the last is ignored.
func (m *Memory) Advance(c *Count) {
	if !c.End.After(m.learned) {
		return
	}
	m.learned = c.End
	m.retire(c)
	if c.Posts == 0 {
		return
	}
	if m.isStale(c) {
		m.since = c.Start.UnixMilli()
	}
	kept := strictmath.Exp2(-min(longestFade, max(0, c.lengthsSince(m.through, c.paneEnd))) / halfLife)
	m.through = c.paneEnd.UnixMilli()
	m.names.Advance(kept, c.whole.voicesIn(c.whole.paneWeight))
	c.teachNames(&m.names)
	m.things.Learn(c.window(), c.figures)
	m.phrases.Advance(kept, int64(fullWeight), int64(c.whole.paneWeight), c.phrases.inFirstPane)
	m.stories.Learn(c.telling)
}

func (m *Memory) retire(c *Count) {
	m.retired = slices.DeleteFunc(m.retired, func(e *evidence) bool { return e.Pane <= c.number-c.engine.Windows.Panes() || e.Pane >= c.number })
	for _, j := range c.cohorts {
		if j.Pane == c.number && j.evidence != nil {
			m.retired = append(m.retired, j.evidence)
		}
	}
}

// lengthsSince measures from a stored time to t in lengths of the window.
func (c *Count) lengthsSince(unixMilli int64, t time.Time) float64 {
	return float64(t.UnixMilli()-unixMilli) / float64(c.End.Sub(c.Start).Milliseconds())
}

func (m *Memory) isStale(c *Count) bool {
	return m.names.IsBlank() || c.lengthsSince(m.through, c.Start) > staleAfter
}

func (m *Memory) isWarming(c *Count) bool {
	return m.isStale(c) || c.lengthsSince(m.since, c.Start) < warmUp
}
