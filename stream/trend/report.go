package trend

import (
	"cmp"
	"math"
	"slices"
)

// Report ranks a window against the windows before it. It changes neither argument, so a
// window that is still open may be reported any number of times, with final false.
func (e *Engine) Report(c *Count, b *Baseline, final bool) Report {
	past := b.before(c)
	warming := past.warming(c)
	rows := make([]scored, 0, len(c.entities))
	for i := range c.entities {
		t := &c.entities[i]
		share, aliases := past.recall(t.Entity, c)
		if t.authors >= e.MinAuthors && !slices.ContainsFunc(aliases, c.mute.Name) {
			expected := 1 + float64(share*c.whole.voices)
			rows = append(rows, scored{round(score(t.voices, expected, t.Confidence)), t.authors, i, expected, aliases})
		}
	}
	slices.SortFunc(rows, func(a, b scored) int {
		return cmp.Or(cmp.Compare(b.score, a.score), b.authors-a.authors, a.entity-b.entity)
	})
	if e.Top > 0 {
		rows = rows[:min(e.Top, len(rows))]
	}
	records := make([]Record, len(rows))
	for i, row := range rows {
		t := &c.entities[row.entity]
		records[i] = Record{
			WindowStart: c.Start, WindowEnd: c.End, Final: final, Warming: warming,
			Key: t.Key, Name: t.Name, Type: t.Type, Subtype: t.Subtype, Confidence: round(t.Confidence),
			Posts: t.posts, Reposts: t.reposts, Authors: t.authors,
			Voices: round(t.voices), Expected: round(row.expected), Score: row.score, Rank: i + 1,
			Aliases: row.aliases, Related: t.related, SampleIDs: t.samples,
			WindowPosts: c.Posts, WindowEntities: len(rows),
		}
	}
	return Report{Records: records, Summary: Summary{
		WindowStart: c.Start, WindowEnd: c.End, Final: final, Warming: warming,
		WindowPosts: c.Posts, WindowAuthors: c.Authors, WindowEntities: len(records),
		Top: records[:min(SummaryTop, len(records))],
	}}
}

type scored struct {
	score    float64
	authors  int
	entity   int // among the count's entities, which are in key order
	expected float64
	aliases  []string
}

func round(x float64) float64 { return math.Round(x*100) / 100 }
