package mention

import (
	"slices"
	"strings"

	"hybridseg/ner/internal/analysis"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// addUnsegmented takes the tagger's word for names that no segment can hold: long ones, and those
// with a sign inside, as "AC/DC" has. They replace what the judge found in them.
func addUnsegmented(w *Window, mentions Mentions) {
	for i := range w.Posts {
		post, end := &w.Posts[i], 0
		if post.SmallTagger || post.OtherLanguage {
			continue // all its tagger's spans are taken
		}
		for run, guesses := range post.Guesses.ByRun() {
			if run.Len == 1 || run.Start < end || !post.isLikelyName(run, guesses.Total()) || !post.fitsNoSegment(run) {
				continue
			}
			var poll typePoll
			for _, g := range guesses {
				poll.add(g.Type, w.isThing[g.Type], float32(g.Probability))
			}
			whole := Mention{Candidate: Candidate{Post: post, Run: run}, Confidence: fraction(guesses.Total())}
			whole.Name = w.names.nameOf(&whole.Candidate)
			whole.Type, _ = poll.winner()
			mentions[i] = append(slices.DeleteFunc(mentions[i], func(piece Mention) bool { return piece.Overlaps(run) }), whole)
			end = run.End()
		}
	}
}

// fitsNoSegment reports whether a run is words and signs on one line, and is no chant, yet is too
// long for a segment or has a sign.
func (p *Post) fitsNoSegment(r analysis.Run) bool {
	hasSign := false
	for i := r.Start; i < r.End(); i++ {
		if kind := p.Tokens[i].Kind; kind == token.Punct {
			hasSign = true
		} else if !kind.InPhrase() || p.Words[i].Hash == 0 { // as in a user's name, which comes first
			return false
		}
	}
	return (hasSign || r.Len > lexicon.MaxWords) && !p.RepeatsWord(r.Start+1) && !strings.ContainsAny(p.TextOf(r), "\r\n")
}
