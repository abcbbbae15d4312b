package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/tagger"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// The weak recognisers, as bits of segment.Vote.Voters. Analyzer.Voters have the bits after these.
const (
	ByTagger uint8 = 1 << iota
	ByCapitals
	ByGazetteer

	BuiltInVoters = iota
)

// VoterName names the voter that has one of those bits.
func VoterName(bit int) string {
	if bit < BuiltInVoters {
		return [BuiltInVoters]string{"tagger", "capitals", "gazetteer"}[bit]
	}
	return fmt.Sprint("voter ", bit-BuiltInVoters+1)
}

// VotersOn returns the weak recognisers that mark exactly one run.
func (p *Post) VotersOn(r Run) uint8 {
	at := sort.Search(len(p.Votes), func(i int) bool { return !before(p.Votes[i].Start, p.Votes[i].Len, r) })
	if at == len(p.Votes) || runOf(p.Votes[at]) != r {
		return 0
	}
	return p.Votes[at].Voters
}

const (
	leastToMark    Probability = 76 // 0.3
	leastToPropose Probability = 12 // a vote of the tagger's without its mark
)

func newVote(r Run, voters uint8, confidence Probability) segment.Vote {
	return segment.Vote{Start: int32(r.Start), Len: uint8(r.Len), Voters: voters, Confidence: confidence}
}

func runOf(v segment.Vote) Run { return Run{int(v.Start), int(v.Len)} }

// addVotes leaves one vote on each run that can be a segment and that some recogniser proposes.
func (d *draft) addVotes(voters []Tagger, vocabulary *lang.Vocabulary) {
	votes := appendTaggerVotes(d.Votes, d.Guesses)
	votes = appendCapitalVotes(votes, &d.text, vocabulary)
	votes = appendGazetteerVotes(votes, &d.text)
	for i, voter := range voters {
		d.spans = voter.AppendSpans(d.spans[:0], &d.text, leastGuess)
		votes = appendVotesOfSpans(votes, d.spans, 1<<(BuiltInVoters+i))
	}
	slices.SortFunc(votes, func(a, b segment.Vote) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Len, b.Len)) })
	d.Votes = votes[:0]
	for _, vote := range votes {
		if last := len(d.Votes) - 1; last >= 0 && runOf(d.Votes[last]) == runOf(vote) {
			d.Votes[last].Voters |= vote.Voters
			d.Votes[last].Confidence = max(d.Votes[last].Confidence, vote.Confidence)
		} else if d.canBeSegment(runOf(vote)) {
			d.Votes = append(d.Votes, vote)
		}
	}
}

func appendTaggerVotes(votes []segment.Vote, guesses Guesses) []segment.Vote {
	for run, same := range guesses.ByRun() {
		if confidence := same.Total(); confidence >= leastToMark {
			votes = append(votes, newVote(run, ByTagger, confidence))
		} else if confidence >= leastToPropose {
			votes = append(votes, newVote(run, 0, confidence))
		}
	}
	return votes
}

// appendVotesOfSpans marks the runs that a further tagger takes for names, whatever their types.
func appendVotesOfSpans(votes []segment.Vote, spans []tagger.Span, voter uint8) []segment.Vote {
	for len(spans) > 0 {
		start := spans[0].Start
		var byLength [lexicon.MaxWords + 1]float32
		for ; len(spans) > 0 && spans[0].Start == start; spans = spans[1:] {
			if spans[0].Len <= lexicon.MaxWords {
				byLength[spans[0].Len] += spans[0].Probability
			}
		}
		for length, probability := range byLength {
			if confidence := Probability(min(1, probability) * Certain); confidence >= leastToMark {
				votes = append(votes, newVote(Run{start, length}, voter, confidence))
			}
		}
	}
	return votes
}

// appendCapitalVotes marks runs of capitalised words, in posts whose capitals mean something.
func appendCapitalVotes(votes []segment.Vote, text *feature.Post, vocabulary *lang.Vocabulary) []segment.Vote {
	if text.Style != feature.Normal {
		return votes
	}
	standsOut := func(i int) bool {
		w := text.Words[i]
		return w.Kind == token.Word && w.Case > feature.Lower && !slices.Contains(vocabulary.AlwaysCapitalised, w.Key) &&
			(!text.Opens(i) || w.Capitalised.Or(1) > 0.5)
	}
	for start := 0; start < len(text.Words); start++ {
		if !standsOut(start) {
			continue
		}
		end := start + 1
		for end < len(text.Words) && text.Joins(end) && standsOut(end) {
			end++
		}
		if end-start <= lexicon.MaxWords {
			votes = append(votes, newVote(Run{start, end - start}, ByCapitals, 0))
		}
		start = end - 1
	}
	return votes
}

// appendGazetteerVotes marks the longest listed names that Wikipedia does not use as plain words.
func appendGazetteerVotes(votes []segment.Vote, text *feature.Post) []segment.Vote {
	isName := func(e lexicon.Entry) bool {
		return e.Lists&(lexicon.Typed|lexicon.Popular) != 0 && e.Capitalised.Or(0) > 0.8
	}
	phrases := text.Phrases
	for start := 0; start < len(text.Words); {
		length := 0
		if w := text.Words[start]; isName(w.Entry) && len(w.Key) > 2 && w.PostCapitalised.Or(1) > 0.5 {
			length = 1
		}
		for ; len(phrases) > 0 && phrases[0].Start <= start; phrases = phrases[1:] {
			p := phrases[0]
			onlyListed := p.Capitalised == 0 && p.Frequency == 0 && p.Lists&(lexicon.Person|lexicon.Team|lexicon.Location|lexicon.Popular) != 0
			if p.Start == start && (isName(p.Entry) || onlyListed) {
				length = p.Len
			}
		}
		if length > 0 {
			votes = append(votes, newVote(Run{start, length}, ByGazetteer, 0))
		}
		start += max(1, length)
	}
	return votes
}
