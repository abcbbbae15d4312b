package mention

// spreadToForeign lets posts in other languages count toward the names that the window is sure of:
// those that it accepts in at least half of their other occurrences.
func spreadToForeign(w *Window, mentions Mentions) {
	accepted := make([]struct {
		count      int32
		confidence float32 // the highest
	}, len(w.names.all))
	for _, inPost := range mentions {
		for _, m := range inPost {
			if a := &accepted[m.Name.index]; !m.Post.Silent {
				a.count, a.confidence = a.count+1, max(a.confidence, m.Confidence)
			}
		}
	}
	for i := range w.Posts {
		post := &w.Posts[i]
		if !post.Foreign {
			continue
		}
		for _, s := range w.Segments(post) {
			name, phrase := w.names.byPhrase[s.Phrase], &w.Split.Phrases[s.Phrase]
			if name == nil {
				continue
			}
			a := accepted[name.index]
			if a.count == 0 || 2*a.count < phrase.Occurrences {
				continue
			}
			if s.Len == 1 && w.Lexicon.Word(phrase.Hash).English < 0 {
				continue // it is also a plain word of another language, as "LA" is
			}
			c := Candidate{Post: post, Run: RunOf(s), Name: name}
			likeliest, _ := typeOf(w.Knowledge, &c)
			mentions.add(Mention{c, likeliest, a.confidence * min(1, float32(a.count)/float32(phrase.Occurrences))})
		}
	}
}
