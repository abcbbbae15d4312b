package mention

import (
	"cmp"
	"slices"
)

const (
	settled = 0.5 // the accepted share of a name's candidates, at which doubt about its type is gone
	lead    = 0.2 // the confidence by which a part must beat the whole, to take its place
)

// feedBack gives the judge's verdicts back to it. A name that it has accepted in the window gets a
// second hearing in two kinds of place: where only doubt about its type stood against it, and inside
// a longer segment that is no name, or hardly one, as "Spotify" is in "Spotify wrapped".
func feedBack(w *Window, mentions Mentions, doubted []verdict) {
	for _, inPost := range mentions {
		for i := range inPost {
			if m := &inPost[i]; !m.Post.Silent {
				w.names.rowFor(m.Post, &m.Name.acceptedAtFirst, acceptedColumns)[acceptances]++
			}
		}
	}
	heard, inputs := doubted, new(Inputs)
	for _, c := range buriedCandidates(w, mentions) {
		heard = append(heard, decide(w, &c, inputs))
	}
	heard = slices.DeleteFunc(heard, func(v verdict) bool {
		v.doubt *= max(0, 1-w.acceptedShare(v.Name)/settled)
		return !v.accepts()
	})
	slices.SortFunc(heard, func(a, b verdict) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), a.Start-b.Start, a.Len-b.Len)
	})
	for _, v := range heard {
		inPost := mentions[v.Post.index]
		if !slices.ContainsFunc(inPost, func(m Mention) bool { return m.Overlaps(v.Run) && m.Confidence+lead > v.Confidence }) {
			v.fedBack = true
			mentions[v.Post.index] = append(slices.DeleteFunc(inPost, func(m Mention) bool { return m.Overlaps(v.Run) }), v.Mention)
		}
	}
}

// acceptedShare returns about the share of a name's candidates in the window that the judge has accepted.
func (w *Window) acceptedShare(n *Name) float32 {
	accepted := w.names.total(key(acceptedRow, n.Hash), n.acceptedAtFirst, acceptedColumns)[acceptances]
	return float32(accepted) / (n.all().count + 1)
}

// buriedCandidates returns the places where an accepted name is part of a segment that is no sure name.
func buriedCandidates(w *Window, mentions Mentions) (buried []Candidate) {
	for i := range w.Posts {
		post := &w.Posts[i]
		if post.Foreign || post.OtherLanguage {
			continue
		}
		for piece := range w.Split.Pieces(i) {
			run := RunOf(piece)
			if !w.voted[piece.Phrase] ||
				slices.ContainsFunc(mentions[i], func(m Mention) bool { return m.Confidence+lead >= 1 && m.Overlaps(run) }) {
				continue
			}
			c := Candidate{Post: post, Run: run, Guesses: post.Guesses.On(run), phrase: piece.Phrase, buried: true}
			if c.Name = w.names.known(&c); c.Name != nil && !c.isHopeless() && w.acceptedShare(c.Name) > 0 {
				buried = append(buried, c)
			}
		}
	}
	return buried
}
