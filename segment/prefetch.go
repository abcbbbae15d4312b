package segment

import "hybridseg/segment/lexicon"

// together is how many look-ups wait for memory at once.
const together = 64

// prefetchEntries announces the look-ups of the next phrases, at every so many.
func (w *Window) prefetchEntries(lex *lexicon.Lexicon, next int) {
	if next%together != 1 {
		return
	}
	words, longer := make([]lexicon.Hash, 0, together), make([]lexicon.Hash, 0, together)
	for i := next; i < min(next+together, len(w.Phrases)); i++ {
		if p := &w.Phrases[i]; p.Len == 1 {
			words = append(words, p.Hash)
		} else {
			longer = append(longer, p.Hash)
		}
	}
	lex.PrefetchWords(words)
	lex.PrefetchPhrases(longer)
}

// prefetchWords announces the look-ups of a post's words among the window's phrases, if there is such a post.
func (w *Window) prefetchWords(posts []Post, post int) {
	if post < len(posts) {
		for _, word := range posts[post].Words {
			w.index.Prefetch(uint64(word.Hash))
		}
	}
}
