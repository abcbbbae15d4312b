package mention

import (
	"slices"

	"hybridseg/internal/strictmath"
	"hybridseg/ner/feature"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
)

// Inputs are what the judge is told of a candidate. Its weights depend on the order.
type Inputs [50]float32

var functionWord = lexicon.FrequencyOf(1e-3)

// describe fills in the inputs for a candidate that seems to be of some type.
func (e *Inputs) describe(w *Window, c *Candidate, likeliest entitytype.ID) {
	post, name, phrase := c.Post, c.Name, &w.Split.Phrases[c.phrase]
	own, voters, kind := observationOf(c), post.VotersOn(c.Run), w.Types.Kinds[likeliest]
	others := *name.tally
	if !post.Silent && !c.buried {
		others.count(own, -1)
	}
	all, capitals, plain := others.all(), others.sample(capitalised), others.plain()
	telling, tellingCapitals := float32(others[informative]), float32(others[informativeCapitals])

	var inName float32
	rarest := c.first()
	for i, t := range c.tokens() {
		inName += fraction(t.InName) / float32(c.Len)
		if t.Frequency < rarest.Frequency {
			rarest = &c.tokens()[i]
		}
	}
	before, after := post.tokenAt(c.Start-1), post.tokenAt(c.End())
	// "A fire hazard" is no name, whoever the window is about.
	afterArticle := slices.ContainsFunc(post.Words[max(0, c.Start-2):c.Start], func(word segment.Word) bool {
		return slices.Contains(w.articles, word.Hash)
	})

	*e = Inputs{
		// Its own post: the votes, its case, its shape, its neighbours and its type.
		fraction(own.probability), logOdds[own.probability], inName, fraction(before.InName), fraction(after.InName),
		bit(voters&analysis.ByCapitals != 0), bit(voters&analysis.ByGazetteer != 0),
		bit(own.hashtag), bit(own.capitalised), bit(c.first().Case == feature.Upper), bit(own.informative), bit(c.first().Opens()),
		bit(post.Style == feature.AllLower), bit(post.Style >= feature.Headline),
		bit(c.Len == 2), bit(c.Len > 2), bit(c.last().End-c.first().Start <= 2),
		bit(afterArticle), bit(before.StartsKnownLonger(c.Len) && before.Frequency < functionWord), bit(c.first().StartsKnownLonger(c.Len)),
		bit(kind == entitytype.Person), bit(kind == entitytype.Location), bit(kind == entitytype.Organization), bit(kind == entitytype.Other),

		// The lexicon: on the name, and on its rarest word.
		float32(name.Keyphraseness.Or(0)), float32(name.Capitalised.Or(0)), bit(name.Capitalised == 0),
		float32(rarest.Capitalised.Or(0.8)), float32(rarest.PostCapitalised.Or(0.6)), float32(rarest.Frequency) / 100,
		bit(name.Lists&(lexicon.Person|lexicon.Location|lexicon.Team|lexicon.Company) != 0), bit(name.Lists&lexicon.Popular != 0),

		// The window: how the segmenter and the tagger saw the name's other occurrences.
		float32(min(phrase.Stickiness, 3)) / 2, float32(phrase.Segments+1) / float32(phrase.Occurrences+1),
		saturate(all.count, 1), saturate(all.count, 12), all.mean(), others.best(),
		capitals.mean(), saturate(capitals.total(), 3), plain.mean(), plain.count / (all.count + 1),
		tellingCapitals / (telling + 0.5), (telling - tellingCapitals) / (telling + 0.5),
		float32(others[hashtags]) / (all.count + 1), name.asFirst, name.asLast,
		min(1, phrase.MeanVote()), float32(name.typeSums[likeliest]) / float32(name.typeTotal()+1),

		bit(len(post.Tokens) <= 4), // a cheer has little context
	}
}

var noToken analysis.Token

// tokenAt returns an empty token beyond either end.
func (p *Post) tokenAt(i int) *analysis.Token {
	if i < 0 || i >= len(p.Tokens) {
		return &noToken
	}
	return &p.Tokens[i]
}

// bit goes by way of a whole number, which the compiler finds without a branch.
func bit(b bool) float32 {
	var n int32
	if b {
		n = 1
	}
	return float32(n)
}

// saturate rises from 0 toward 1, and is a half at half. Counts pass through it so that a window
// far larger than any in training still looks familiar.
func saturate(x, half float32) float32 { return max(0, x) / (max(0, x) + half) }

// logOdds are those of each Probability, scaled to a size near 1.
var logOdds = func() (odds [analysis.Certain + 1]float32) {
	for p := range odds {
		odds[p] = float32(strictmath.Log(float64(p+1)/float64(len(odds)-p))) / 4
	}
	return odds
}()
