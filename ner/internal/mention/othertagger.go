package mention

import "slices"

// deferToOtherTaggers puts the tagger first in posts whose tagger the judge never met: a user's, or
// one for another language. Their names need not look like English ones, or be short enough for a
// segment. The judge still adds what the tagger missed here and found elsewhere in the window.
func deferToOtherTaggers(w *Window, mentions Mentions) {
	if !slices.ContainsFunc(w.Posts, func(p Post) bool { return p.OtherTagger }) {
		return
	}
	tagged, attested := make(Mentions, len(w.Posts)), map[*Name]bool{}
	for i := range w.Posts {
		trusted := mentions[i]
		if post := &w.Posts[i]; post.OtherTagger {
			var taken takenTokens
			tagged[i], taken = likeliestSpans(w, post)
			trusted, mentions[i] = tagged[i], slices.DeleteFunc(mentions[i], func(m Mention) bool { return !taken.isFree(m.Run) })
		}
		for _, m := range trusted {
			attested[m.Name] = true
		}
	}
	for i := range mentions {
		mentions[i] = append(slices.DeleteFunc(mentions[i], func(m Mention) bool { return !attested[m.Name] && !w.Rest.Read(key(acceptedRow, m.Name.Hash), nil) }), tagged[i]...)
	}
}
