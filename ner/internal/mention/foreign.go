package mention

import (
	"hybridseg/ner/feature"
	"hybridseg/ner/internal/analysis"
)

// The columns of a row on a name's mentions.
const (
	acceptances        = iota
	acceptedConfidence // their sum, in 255ths
	acceptedColumns
)

// countAccepted counts the mentions that the recogniser has found.
func countAccepted(w *Window, mentions Mentions) {
	for _, inPost := range mentions {
		for i := range inPost {
			if m := &inPost[i]; !m.Post.Silent {
				row := w.names.rowFor(m.Post, &m.Name.accepted, acceptedColumns)
				row[acceptances]++
				row[acceptedConfidence] += int32(m.Confidence * analysis.Certain)
			}
		}
	}
}

// spreadToForeign lets posts that no tagger can read count toward the names that the window is sure of:
// those that it accepts in at least half of their other occurrences.
func spreadToForeign(w *Window, mentions Mentions) {
	for i := range w.Posts {
		post := &w.Posts[i]
		if !post.Foreign {
			continue
		}
		for _, s := range w.Segments(post) {
			c := Candidate{Post: post, Run: RunOf(s), phrase: s.Phrase}
			if c.Name = w.names.known(&c); c.Name == nil {
				continue
			}
			phrase := &w.Split.Phrases[s.Phrase]
			accepted := w.names.total(key(acceptedRow, c.Name.Hash), c.Name.accepted, acceptedColumns)
			if accepted[acceptances] == 0 || 2*accepted[acceptances] < phrase.Occurrences {
				continue
			}
			if s.Len == 1 && (c.first().Case == feature.Lower && !c.isHashtag() || w.Lexicon.Word(phrase.Hash).English < 0) {
				continue // it may be a plain word of the post's language, as "la" and "linda" are
			}
			likeliest, _ := typeOf(w.Knowledge, &c)
			confidence := float32(accepted[acceptedConfidence]) / analysis.Certain / float32(max(accepted[acceptances], phrase.Occurrences))
			mentions.add(Mention{c, likeliest, confidence})
		}
	}
}
