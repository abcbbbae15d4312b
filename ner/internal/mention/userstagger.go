package mention

import "slices"

// deferToUsersTagger puts the tagger first if it is a user's, which the judge never met. Its names need
// not look like ours, or be short enough for a segment. The judge still adds what the tagger missed here
// and found elsewhere in the window.
func deferToUsersTagger(w *Window, mentions Mentions) {
	if !slices.ContainsFunc(w.Posts, func(p Post) bool { return p.SmallTagger && !p.OtherLanguage }) {
		return
	}
	tagged, attested := make(Mentions, len(w.Posts)), map[*Name]bool{}
	for i := range w.Posts {
		trusted := mentions[i]
		if post := &w.Posts[i]; post.SmallTagger {
			var taken takenTokens
			tagged[i], taken = likeliestSpans(w, post, alone)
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
