package trend

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Report returns the window's records. One that is still open is reported with final false.
func (c *Count) Report(final bool) Report {
	ranked := c.ranked()
	records := make([]Record, len(ranked))
	for i, thing := range ranked {
		t := &c.tallies[thing]
		records[i] = Record{
			WindowStart: c.Start, WindowEnd: c.End, Final: final, Warming: c.warming,
			ID: t.ID, FormerIDs: t.FormerIDs, Key: t.Key, Name: t.Name, Type: t.Type, Subtype: t.Subtype,
			Wikipedia: t.Wikipedia, Wikidata: t.Wikidata, Description: c.shownDescription(t), Confidence: round(t.Confidence),
			Posts: t.posts, Reposts: t.reposts, Authors: t.authors, Languages: c.languages(&t.crowd),
			Voices: round(t.voices), Expected: round(t.expected), Score: t.score, Rank: i + 1, Sensitive: t.sensitive,
			Aliases: c.shownAliases(t), Related: c.related(thing), SampleIDs: c.samples(&t.crowd),
			WindowPosts: c.Posts, WindowEntities: len(ranked),
		}
		if t.isBursting() {
			records[i].TrendingSince = t.BurstBegan(c.window())
		}
	}
	return Report{Records: records, Summary: Summary{
		WindowStart: c.Start, WindowEnd: c.End, Final: final, Warming: c.warming,
		WindowPosts: c.Posts, WindowAuthors: c.Authors, WindowEntities: len(records),
		Top: Shown(records[:min(SummaryTop, len(records))]), Stories: c.stories(final),
	}}
}

// ranked returns the tallies that get a record, in order.
func (c *Count) ranked() []int32 {
	type entry struct {
		score          float64
		key            string
		authors, tally int32
	}
	entries := make([]entry, 0, len(c.tallies))
	for i := range c.tallies {
		if t := &c.tallies[i]; t.authors >= c.engine.MinAuthors && t.score >= c.engine.MinScore && !t.muted {
			if entries = append(entries, entry{t.score, t.Key, int32(t.authors), int32(i)}); t.sensitive {
				entries[len(entries)-1].score = -1
			}
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		switch {
		case a.score != b.score:
			return cmp.Compare(b.score, a.score)
		case a.authors != b.authors:
			return int(b.authors - a.authors)
		}
		return strings.Compare(a.key, b.key)
	})
	if top := c.engine.Top; top > 0 {
		entries = entries[:min(top, len(entries))]
	}
	ranked := make([]int32, len(entries))
	for i := range ranked {
		ranked[i] = entries[i].tally
	}
	return ranked
}

func round(x float64) float64 { return math.Round(x*100) / 100 }
