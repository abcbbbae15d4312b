package mention

import (
	"hybridseg/ner/feature"
	"hybridseg/ner/internal/analysis"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// Hybrid is the default recogniser. A learned judge decides each candidate from its own post, the
// lexicon and the rest of the window.
type Hybrid struct{}

// Recognize needs Knowledge.Judge.
func (Hybrid) Recognize(w *Window) Mentions {
	mentions, inputs := w.noMentions(), new(Inputs)
	candidates := hybridCandidates(w)
	var doubted []verdict
	for i := range candidates {
		prefetchInputs(w, candidates, i)
		c := &candidates[i]
		if c.Name.isConversationTag() || c.isHopeless() {
			continue
		}
		if v := decide(w, c, inputs); v.accepts() {
			mentions.add(v.Mention)
		} else if v.Confidence >= leastConfidence {
			doubted = append(doubted, v)
		}
	}
	if w.Split.Rounds > 0 {
		feedBack(w, mentions, doubted)
	}
	retypeTeams(w, mentions)
	addUnsegmented(w, mentions)
	deferToUsersTagger(w, mentions)
	addOtherLanguages(w, mentions)
	completeNames(w, mentions)
	return mentions
}

// hybridCandidates returns the hashtags, and the segments that stand a chance by the window's votes.
// A vote somewhere is not enough: in a large window nearly every word has one.
func hybridCandidates(w *Window) []Candidate {
	const leastMeanVote = 0.04
	w.voted = make([]bool, len(w.Split.Phrases))
	for i := range w.voted {
		w.voted[i] = w.Split.Phrases[i].MeanVote() >= leastMeanVote
	}
	candidates := gatherCandidates(w, func(post *Post, s segment.Segment) bool {
		return w.voted[s.Phrase] || post.Tokens[s.Start].Kind == token.Hashtag
	})
	creditEnds(w, candidates)
	return candidates
}

// isConversationTag reports whether a name only labels a conversation, as #LIVvMUN does: it is
// written often, in capitals, and hardly ever without its sign.
func (n *Name) isConversationTag() bool {
	tags := float32(n.tally[hashtags])
	return tags >= 3 && float32(n.tally[shoutedHashtags]) >= tags/3 && tags >= 0.85*n.all().count && n.Lists&lexicon.Popular == 0
}

// isHopeless reports whether the tagger gives next to nothing to a candidate, to its name and to the
// longer names that hold it. The judge accepts under one in a hundred of those.
func (c *Candidate) isHopeless() bool {
	const least = 20 // 0.08
	n := c.Name
	return c.Guesses.Total() < least && max(n.all().mean(), n.asFirst, n.asLast) < float32(least)/analysis.Certain
}

// A verdict is the judge's view of a candidate.
type verdict struct {
	Mention
	doubt float32 // about its type
}

const leastConfidence = 0.3

// accepts asks more of a candidate whose type is in doubt, since a wrong type makes a wrong row.
func (v *verdict) accepts() bool {
	const perDoubt = 0.6
	return v.Confidence >= leastConfidence+float32(perDoubt*v.doubt)
}

// decide lets doubt fade for a name that the window keeps finding, which must not lose posts.
func decide(w *Window, c *Candidate, inputs *Inputs) verdict {
	const (
		oftenFound  = 5   // mentions, at which doubt counts half
		inLowerCase = 0.4 // where the tagger is shy of names already
	)
	likeliest, doubt := typeOf(w.Knowledge, c)
	if doubt *= 1 - saturate(c.Name.all().total(), oftenFound); c.Post.Style == feature.AllLower {
		doubt *= inLowerCase
	}
	inputs.describe(w, c, likeliest)
	confidence := w.Judge.Probability(inputs[:])
	if c.isChanted() {
		// The tagger takes a chant for one long name, and so gives little to each word as a whole one.
		confidence = max(confidence, fraction(c.first().InName))
	}
	return verdict{Mention{*c, likeliest, confidence}, doubt}
}

func (c *Candidate) isChanted() bool {
	return c.Len == 1 && c.first().Kind == token.Word && (c.Post.RepeatsWord(c.Start) || c.Post.RepeatsWord(c.Start+1))
}
