package feature

import (
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// Wide features look past a token's neighbours. They pay only with far more posts than people label.

// AppendWideFeatures appends those of token i.
func (p *Post) AppendWideFeatures(features []tagger.Feature, i int) []tagger.Feature {
	if !p.Words[i].mayBeName() {
		return features
	}
	return p.appendTopic(p.appendSurroundings(features, i))
}

// everyday is the frequency in posts from which a word says little of a topic, and is seldom a name.
var everyday = lexicon.FrequencyOf(1e-3)

func (w *Word) mayBeName() bool {
	return w.Kind == token.Hashtag || w.Kind == token.Word && (w.PostFrequency < everyday || w.Case > Lower)
}

// appendTopic appends the clusters of the post's first content words, which hint at its names' types.
func (p *Post) appendTopic(features []tagger.Feature) []tagger.Feature {
	const reach = 40 // tokens
	for _, w := range p.Words[:min(len(p.Words), reach)] {
		if (w.Kind == token.Word || w.Kind == token.Hashtag) && w.PostFrequency < everyday {
			features = append(features, hash(topic, 0, uint64(w.Clusters[0])))
		}
	}
	return features
}

// appendSurroundings appends the pairs of words on either side of token i. Where it is in a run of
// words that look like a name's, it also appends the run's ends and what surrounds the run.
func (p *Post) appendSurroundings(features []tagger.Feature, i int) []tagger.Feature {
	add := func(template, offset int, value uint64) { features = append(features, hash(template, offset, value)) }
	addPairs := func(template, first, last int) {
		add(template, -1, uint64(p.word(first-2).Hash.Then(p.word(first-1).Hash)))
		add(template, 1, uint64(p.word(last+1).Hash.Then(p.word(last+2).Hash)))
	}
	addWord := func(offset int, w *Word) {
		add(runWord, offset, uint64(w.Hash))
		add(runCluster, offset, uint64(w.Clusters[0]))
	}
	if addPairs(pairBeside, i, i); !p.looksNamed(i) {
		return features
	}
	first, last := i, i
	for i-first < lexicon.MaxWords-1 && p.Joins(first) && p.looksNamed(first-1) {
		first--
	}
	for last-i < lexicon.MaxWords-1 && last+1 < len(p.Words) && p.Joins(last+1) && p.looksNamed(last+1) {
		last++
	}
	add(runPlace, 0, uint64(i-first)<<8|uint64(last-i))
	addPairs(pairBesideRun, first, last)
	addWord(-2, p.word(first-1))
	addWord(2, p.word(last+1))
	if first < i {
		addWord(-1, p.Words[first])
	}
	if last > i {
		addWord(1, p.Words[last])
	}
	return features
}

func (p *Post) looksNamed(i int) bool {
	w := p.Words[i]
	return w.Kind == token.Word && (w.Case > Lower && p.Style == Normal || w.Capitalised.Or(1) > 0.6 && w.PostCapitalised.Or(1) > 0.4)
}
