package segment

import (
	"hybridseg/internal/intern"
	"hybridseg/segment/lexicon"
)

// A repeat is a phrase that the window keeps using, and whose words it seldom uses apart. It needs
// neither votes nor the lexicon, and is how feedback learns "short corner". That is our addition.
const (
	leastRepeats = 3 // occurrences
	looseness    = 4 // how many times as often its first or last word may occur
)

func holdsTogether(whole, first, last int32) bool { return looseness*whole >= max(first, last) }

// isRepeat goes by the counts of the whole window.
func (w *Window) isRepeat(phrase int) bool {
	p := &w.Phrases[phrase]
	if !p.proposed || p.Occurrences < leastRepeats {
		return false
	}
	first, last := w.Ends(phrase)
	return holdsTogether(p.Occurrences, w.Phrases[first].Occurrences, w.Phrases[last].Occurrences)
}

// proposeRepeats brings in what may prove to be one: each longest run of words in which every pair
// recurs and holds together in these posts. A run too long for a segment is a copied sentence.
func (w *Window) proposeRepeats(posts []Post) {
	w.census.take(posts)
	entries := w.census.entries
	for i := range posts {
		if posts[i].Silent {
			continue
		}
		words, start := posts[i].Words, 0
		for end := 1; end <= len(words); end++ {
			if end < len(words) && w.census.binds(entries[end-1], entries[end]) {
				continue
			}
			if n := end - start; 1 < n && n <= lexicon.MaxWords {
				id := w.addPhrase(words[start:end])
				w.Phrases[id].proposed = true
			}
			start = end
		}
		entries = entries[len(words):]
	}
}

// A census counts the words of the posts that are evidence, and the pairs that could hold together.
type census struct {
	words, pairs counter
	entries      []entry // for each word, post after post
}

// An entry has the numbers of a word, and of its pair with the word before.
type entry struct{ word, pair int32 }

const noPair = -1

func (c *census) take(posts []Post) {
	c.words.reset(len(posts))
	c.pairs.reset(2 * len(posts))
	c.entries = c.entries[:0]
	for i := range posts {
		if !posts[i].Silent {
			for _, word := range posts[i].Words {
				c.entries = append(c.entries, entry{c.words.add(word.Hash), noPair})
			}
		}
	}
	entries := c.entries
	for i := range posts {
		if posts[i].Silent {
			continue
		}
		words := posts[i].Words
		for at := 1; at < len(words); at++ {
			// A pair is no commoner than its rarer word, which rules out most.
			first, last := c.words.counts[entries[at-1].word], c.words.counts[entries[at].word]
			isChant := entries[at-1].word == entries[at].word
			if most := min(first, last); words[at].Joins && !isChant && most > 1 && holdsTogether(most, first, last) {
				entries[at].pair = c.pairs.add(words[at-1].Hash.Then(words[at].Hash))
			}
		}
		entries = entries[len(words):]
	}
}

func (c *census) binds(first, last entry) bool {
	if last.pair == noPair {
		return false
	}
	pairs := c.pairs.counts[last.pair]
	return pairs > 1 && holdsTogether(pairs, c.words.counts[first.word], c.words.counts[last.word])
}

// A counter numbers hashes, and counts them.
type counter struct {
	numbers intern.Table
	counts  []int32
}

func (c *counter) reset(room int) {
	c.numbers.Reset(room)
	c.counts = c.counts[:0]
}

func (c *counter) add(h lexicon.Hash) (number int32) {
	number, known := c.numbers.Find(uint64(h))
	if !known {
		number, c.counts = c.numbers.Add(uint64(h)), append(c.counts, 0)
	}
	c.counts[number]++
	return number
}
