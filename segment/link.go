package segment

import (
	"math/bits"
	"slices"

	"hybridseg/internal/slab"
	"hybridseg/segment/lexicon"
)

// link finds the candidates of each post: its words, and the phrases that are known or proposed.
func (w *Window) link(posts []Post, withVotes bool) {
	words, known := 0, 0
	for _, post := range posts {
		words, known = words+len(post.Words), known+len(post.Known)
	}
	w.nodes, w.edges = slices.Grow(w.nodes[:0], words), slices.Grow(w.edges[:0], known+words/8)
	w.bounds = append(slices.Grow(w.bounds[:0], len(posts)+1), bound{})
	w.pulls, w.counts = slab.Zeros(w.pulls, len(w.Phrases)), slab.Zeros(w.counts, len(w.Phrases))
	filter := w.newFilter()
	for i := range posts {
		post, from := &posts[i], w.bounds[i]
		w.coming = w.coming[:0]
		for _, word := range posts[min(i+1, len(posts)-1)].Words {
			w.coming = append(w.coming, uint(word.Hash))
		}
		w.index.Prefetch(w.coming)
		w.linkWords(post)
		w.linkPhrases(post, from.node, filter)
		if withVotes {
			w.addVotes(post, from)
		}
		w.bounds = append(w.bounds, bound{int32(len(w.nodes)), int32(len(w.edges))})
	}
	for i := 1; i < len(w.Phrases); i++ {
		w.Phrases[i].Occurrences = w.counts[i]
	}
}

func (p *Post) evidence() int8 {
	if p.Silent {
		return 0
	}
	return 1
}

func (w *Window) linkWords(post *Post) {
	evidence := int32(post.evidence())
	for _, word := range post.Words {
		n := node{phrase: w.find(word.Hash), own: scoreOf(word.Stickiness.Value())}
		if n.phrase != NoPhrase {
			n.own = 0
		}
		if word.Hash == 0 {
			n.segment = noWord
		}
		w.counts[n.phrase] += evidence
		w.nodes = append(w.nodes, n)
	}
}

// linkPhrases merges the post's known phrases with those of the window that it holds.
func (w *Window) linkPhrases(post *Post, firstNode int32, filter *filter) {
	words, known, evidence := post.Words, post.Known, post.evidence()
	addKnown := func(start, length int) {
		for ; len(known) > 0 && CompareRuns(known[0].Start, known[0].Len, int32(start), uint8(length)) < 0; known = known[1:] {
			w.edges = append(w.edges, edge{start: firstNode + known[0].Start, len: known[0].Len, own: scoreOf(known[0].Stickiness.Value()), evidence: evidence})
		}
	}
	for start := range len(words) - 1 {
		h := words[start].Hash
		if !filter.mayHave(h.Then(words[start+1].Hash)) {
			continue
		}
		for n := 2; start+n <= len(words) && words[start+n-1].Joins; n++ {
			h = h.Then(words[start+n-1].Hash)
			id := w.find(h)
			if id == NoPhrase {
				break
			}
			addKnown(start, n)
			if len(known) > 0 && CompareRuns(known[0].Start, known[0].Len, int32(start), uint8(n)) == 0 {
				known = known[1:]
			} else if !filter.proposed[id] {
				continue
			}
			w.edges = append(w.edges, edge{start: firstNode + int32(start), len: uint8(n), phrase: id, evidence: evidence})
			w.counts[id] += int32(evidence)
		}
	}
	addKnown(len(words), 0)
}

// CompareRuns orders runs of words by start, then length, as a post's known phrases and votes must be.
func CompareRuns(start int32, length uint8, otherStart int32, otherLength uint8) int {
	return int(start-otherStart)<<8 + int(length) - int(otherLength)
}

// addVotes gives each candidate of a post the confidence in it, and counts the votes that only second.
func (w *Window) addVotes(post *Post, from bound) {
	edges := w.edges[from.edge:]
	for _, vote := range post.Votes {
		start, gain := from.node+vote.Start, confidenceWeight*scoreSteps/255*score(vote.Confidence)
		for len(edges) > 0 && CompareRuns(edges[0].start, edges[0].len, start, vote.Len) < 0 {
			edges = edges[1:]
		}
		var phrase int32
		if vote.Len == 1 {
			w.nodes[start].own += gain
			phrase = w.nodes[start].phrase
		} else if len(edges) > 0 && edges[0].start == start && edges[0].len == vote.Len {
			edges[0].own += gain
			phrase = edges[0].phrase
		}
		if phrase != NoPhrase && vote.onlySeconds() && !post.Silent {
			w.cast(vote, phrase)
		}
	}
}

// A filter is what linking asks most often of the window's phrases, small enough to stay in the cache.
type filter struct {
	pairs    []uint64 // a bit for each phrase of two words; every longer one starts with one of them
	proposed []bool
}

func (w *Window) newFilter() *filter {
	f := &filter{make([]uint64, 1<<bits.Len(uint(len(w.Phrases)/8))), make([]bool, len(w.Phrases))}
	for i := range w.Phrases {
		p := &w.Phrases[i]
		if f.proposed[i] = p.Proposed; p.Len == 2 {
			*f.word(p.Hash) |= 1 << (p.Hash % 64)
		}
	}
	return f
}

func (f *filter) word(h lexicon.Hash) *uint64 { return &f.pairs[int(h>>6)&(len(f.pairs)-1)] }

func (f *filter) mayHave(pair lexicon.Hash) bool { return *f.word(pair)>>(pair%64)&1 != 0 }
