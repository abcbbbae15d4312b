package ner

// A Phrase is a segment, a word of one or a hashtag, that is no name and could say something.
// Function words, numbers, dates, links and handles are none.
type Phrase struct {
	Hash    uint64 // of its letters, so "hat trick", "hattrick" and #HatTrick have the same
	Key     string // its words, folded and unstretched, with spaces between
	Text    string // the plainest way in which it was written
	Hashtag bool
}

// Phrases returns a post's phrases, if the result is of groups.
func (r *Result) Phrases(post int) (phrases []Phrase) {
	part, text := r.locate(post)
	found := &r.parts[part].summary.Phrases
	for _, i := range found.Of(text) {
		p := &found.All[i]
		phrases = append(phrases, Phrase{uint64(p.Hash), p.Key, p.Text, p.Hashtag})
	}
	return phrases
}
