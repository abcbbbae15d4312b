package trend

import (
	"slices"
	"time"

	"hybridseg/stream/story"
)

// tellStories hands the window's bursting terms to the memory of stories.
func (c *Count) tellStories(m *Memory) {
	w := story.Window{
		Start: c.Start, End: c.End, Warming: c.warming, Terms: c.burstingTerms(m), Voices: c.whole.voices,
		MinScore: c.engine.MinScore, Top: c.engine.Top, Crowd: c.describeCrowd,
	}
	if len(w.Terms) > 0 {
		const coarser = 8 // bits, so that a weight fits
		w.Posts = make([]story.Post, len(c.posts))
		for i, p := range c.posts {
			w.Posts[i] = story.Post{Weight: int32(c.weighed[i].weight >> coarser), Offset: int32(p.offset / time.Second)}
		}
	}
	c.telling = m.stories.Tell(w)
}

func (c *Count) describeCrowd(posts []int32) story.Crowd {
	crowd := c.crowdOf(posts, "")
	described := story.Crowd{Authors: crowd.authors, Languages: c.languages(&crowd), SampleIDs: c.samples(&crowd)}
	if described.Languages == nil {
		described.Languages = map[string]int{}
	}
	return described
}

func (c *Count) stories(final bool) []story.Story {
	stories := slices.AppendSeq([]story.Story{}, slices.Values(c.telling.Stories))
	for i := range stories {
		stories[i].Final = final
	}
	return stories
}
