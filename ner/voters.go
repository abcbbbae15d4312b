package ner

import (
	"slices"

	"hybridseg/ner/feature"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// The weak recognisers, as bits of segment.Vote.Voters.
const (
	byTagger uint8 = 1 << iota
	byCapitals
	byGazetteer

	builtInVoters = iota
)

// MaxVoters is how many taggers can vote beside the built-in recognisers.
const MaxVoters = segment.MaxVoters - builtInVoters

// Probabilities, of 255.
const (
	taggerVote  = 76 // from which the tagger marks a span
	leastToVote = 12 // from which it proposes one
)

// askVoters adds votes for the spans that each of Config.Voters marks, whatever their types.
func (p *Pipeline) askVoters(ws *workspace) {
	for i, voter := range p.config.Voters {
		p.infer(ws, voter)
		ws.spans = voter.Spans(ws.spans[:0], &ws.lattice, leastGuess)
		for rest := ws.spans; len(rest) > 0; {
			start := rest[0].Start
			var byLength [lexicon.MaxWords + 1]float32
			for ; len(rest) > 0 && rest[0].Start == start; rest = rest[1:] {
				if rest[0].Len <= lexicon.MaxWords {
					byLength[rest[0].Len] += rest[0].Probability
				}
			}
			for length, probability := range byLength {
				if confidence := uint8(min(1, probability) * 255); confidence >= taggerVote {
					ws.votes = append(ws.votes, segment.Vote{Start: int32(start), Len: uint8(length), Voters: 1 << (builtInVoters + i), Confidence: confidence})
				}
			}
		}
	}
}

// vote adds the spans that a built-in recogniser marks or that the tagger thinks possible.
// It leaves one vote for a span.
func (d *details) vote(post *feature.Post) {
	votes := d.votes
	for rest := d.guesses; len(rest) > 0; {
		same := firstRun(rest)
		vote := segment.Vote{Start: rest[0].start, Len: rest[0].len, Confidence: totalProbability(same)}
		if vote.Confidence >= taggerVote {
			vote.Voters = byTagger
		}
		if vote.Confidence >= leastToVote {
			votes = append(votes, vote)
		}
		rest = rest[len(same):]
	}
	votes = appendGazetteerVotes(appendCapitalVotes(votes, post), post)
	slices.SortFunc(votes, func(a, b segment.Vote) int { return segment.CompareRuns(a.Start, a.Len, b.Start, b.Len) })
	merged := votes[:0]
	for _, vote := range votes {
		if last := len(merged) - 1; last >= 0 && merged[last].Start == vote.Start && merged[last].Len == vote.Len {
			merged[last].Voters |= vote.Voters
			merged[last].Confidence = max(merged[last].Confidence, vote.Confidence)
		} else if d.canBeSegment(int(vote.Start), int(vote.Len)) {
			merged = append(merged, vote)
		}
	}
	d.votes = merged
}

// canBeSegment reports whether the tokens are joined, and no chant such as "Diego Diego".
func (d *details) canBeSegment(start, length int) bool {
	words := d.words[start : start+length]
	if length > lexicon.MaxWords || words[0].Hash == 0 {
		return false
	}
	known := d.units[start].startsKnown(length)
	for i, w := range words[1:] {
		if !w.Joins || !known && w.Hash == words[0].Hash || !known && w.Hash == words[i].Hash {
			return false
		}
	}
	return true
}

// appendCapitalVotes marks runs of capitalised words, in posts whose capitals mean something.
func appendCapitalVotes(votes []segment.Vote, post *feature.Post) []segment.Vote {
	if post.Style != feature.Normal {
		return votes
	}
	stands := func(i int) bool {
		w := post.Words[i]
		return w.Kind == token.Word && w.Case > feature.Lower && w.Key != "i" && (!post.Opens(i) || w.Capitalised.Or(1) > 0.5)
	}
	for start := 0; start < len(post.Words); start++ {
		if !stands(start) {
			continue
		}
		end := start + 1
		for end < len(post.Words) && post.Joins(end) && stands(end) {
			end++
		}
		if end-start <= lexicon.MaxWords {
			votes = append(votes, segment.Vote{Start: int32(start), Len: uint8(end - start), Voters: byCapitals})
		}
		start = end - 1
	}
	return votes
}

// appendGazetteerVotes marks the longest listed names that Wikipedia does not use as plain words.
func appendGazetteerVotes(votes []segment.Vote, post *feature.Post) []segment.Vote {
	isName := func(e lexicon.Entry) bool {
		return e.Lists&(lexicon.Typed|lexicon.Popular) != 0 && e.Capitalised.Or(0) > 0.8
	}
	phrases := post.Phrases
	for start := 0; start < len(post.Words); {
		length := 0
		if w := post.Words[start]; isName(w.Entry) && len(w.Key) > 2 && w.PostCapitalised.Or(1) > 0.5 {
			length = 1
		}
		for ; len(phrases) > 0 && phrases[0].Start <= start; phrases = phrases[1:] {
			p := phrases[0]
			rare := p.Capitalised == 0 && p.Frequency == 0 && p.Lists&(lexicon.Person|lexicon.Team|lexicon.Location|lexicon.Popular) != 0
			if p.Start == start && (isName(p.Entry) || rare) {
				length = p.Len
			}
		}
		if length > 0 {
			votes = append(votes, segment.Vote{Start: int32(start), Len: uint8(length), Voters: byGazetteer})
		}
		start += max(1, length)
	}
	return votes
}
