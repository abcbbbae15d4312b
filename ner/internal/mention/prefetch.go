package mention

import "hybridseg/internal/vec"

// lookAhead is how many steps before its use a loop asks for what it will read. A window is far
// larger than the processor's cache.
const lookAhead = 4

func prefetchText(texts []Text, i int) {
	vec.PrefetchString(string(texts[min(i+lookAhead, len(texts)-1)].Stored))
}

func prefetchInputs(w *Window, candidates []Candidate, i int) {
	c := &candidates[min(i+lookAhead, len(candidates)-1)]
	vec.Prefetch(c.Name)
	vec.Prefetch(&w.Split.Phrases[c.phrase])
	vec.Prefetch(c.first())
	vec.Prefetch(&c.Post.Words[c.Start])
}

func prefetchSpelling(mentions Mentions, text int) {
	if later := mentions[min(text+lookAhead, len(mentions)-1)]; len(later) > 0 {
		vec.Prefetch(later[0].first())
		vec.PrefetchString(later[0].Post.Text)
	}
}
