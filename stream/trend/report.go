package trend

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Report ranks a window against the windows before it. It changes neither argument, so a
// window that is still open may be reported any number of times, with final false.
func (e *Engine) Report(c *Count, b *Baseline, final bool) Report {
	past := b.before(c)
	warming := past.warming(c)
	records := make([]Record, 0, len(c.entities))
	for _, t := range c.entities {
		share, aliases := past.recall(t.Entity, c)
		if t.authors < e.MinAuthors || slices.ContainsFunc(aliases, c.mute.name) {
			continue
		}
		expected := 1 + share*c.whole.voices
		records = append(records, Record{
			WindowStart: c.Start, WindowEnd: c.End, Final: final, Warming: warming, WindowPosts: c.Posts,
			Key: t.Key, Name: t.Name, Type: t.Type, Confidence: round(t.Confidence),
			Posts: t.posts, Reposts: t.reposts, Authors: t.authors,
			Voices: round(t.voices), Expected: round(expected), Score: round(surprise(t.voices, expected)),
			Aliases: aliases, Related: t.related, SampleIDs: t.samples,
		})
	}
	slices.SortFunc(records, func(a, b Record) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Authors, a.Authors), strings.Compare(a.Key, b.Key))
	})
	if e.Top > 0 {
		records = records[:min(e.Top, len(records))]
	}
	for i := range records {
		records[i].Rank, records[i].WindowEntities = i+1, len(records)
	}
	return Report{Records: records, Summary: Summary{
		WindowStart: c.Start, WindowEnd: c.End, Final: final, Warming: warming,
		WindowPosts: c.Posts, WindowAuthors: c.Authors, WindowEntities: len(records),
		Top: records[:min(SummaryTop, len(records))],
	}}
}

// surprise is the log-likelihood ratio of a Poisson rate of observed against one of expected,
// or 0 if there is no rise.
func surprise(observed, expected float64) float64 {
	if observed <= expected {
		return 0
	}
	return observed*math.Log(observed/expected) - (observed - expected)
}

func round(x float64) float64 { return math.Round(x*100) / 100 }
