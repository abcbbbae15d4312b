package trend

import (
	"slices"

	"hybridseg/ner"
)

// phrases are what a window's posts say beside their names. There are many times more of them than
// of things, so all get a weight, and only those that may be bursting get a list of posts.
type phrases struct {
	*ner.Phrases
	said    relation // each post's phrases
	weights []phraseWeights
}

type phraseWeights struct {
	inWindow, inPane weight
	passed           int32 // one more than the last post that had it
}

func (c *Count) countPhrases() {
	p := &c.phrases
	p.Phrases = c.result.Phrases()
	p.weights = make([]phraseWeights, len(p.Hashes))
	p.said = relation{make([]int32, 0, 6*len(c.posts)), make([]int32, 0, len(c.posts))}
	for post := range int32(len(c.posts)) {
		if weighed := &c.weighed[post]; weighed.weight > 0 {
			c.found = p.AppendIn(c.found[:0], int(post))
			for _, phrase := range c.found {
				if w := &p.weights[phrase]; w.passed <= post {
					w.passed, w.inWindow, p.said.others = post+1, w.inWindow+weighed.weight, append(p.said.others, phrase)
					if weighed.inPane {
						w.inPane += weighed.weight
					}
				}
			}
		}
		p.said.endItem()
	}
}

// postsOf returns the posts of each of some phrases.
func (p *phrases) postsOf(some []int32) [][]int32 {
	if len(some) == 0 {
		return nil
	}
	posts, places := make([][]int32, len(some)), slices.Repeat([]int32{-1}, len(p.Hashes))
	for i, phrase := range some {
		places[phrase] = int32(i)
	}
	for post := range int32(len(p.said.ends)) {
		for _, phrase := range p.said.of(post) {
			if at := places[phrase]; at >= 0 {
				posts[at] = append(posts[at], post)
			}
		}
	}
	return posts
}

// inFirstPane yields each phrase's hash, and the weight that a baseline learns of it.
func (p *phrases) inFirstPane(yield func(uint64, int64) bool) {
	for i, w := range p.weights {
		if w.inPane > 0 && !yield(p.Hashes[i], int64(w.inPane)) {
			return
		}
	}
}
