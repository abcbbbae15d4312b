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
		return p.appendBridge(features, i)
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

// appendSurroundings appends the pairs of words that token i is in, and those on either side. Where it
// is in a run of words that look like a name's, it also appends the run's ends and what surrounds the run.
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
	w, before, after := p.Words[i], p.word(i-1), p.word(i+1)
	add(ownPair, -1, uint64(before.Hash.Then(w.Hash)))
	add(ownPair, 1, uint64(w.Hash.Then(after.Hash)))
	add(clusterPair, -1, before.Clusters[0].Prefix(7)<<16|w.Clusters[0].Prefix(8))
	add(clusterPair, 1, after.Clusters[0].Prefix(7)<<16|w.Clusters[0].Prefix(8))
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
		add(runPriorOfType, -1, p.Words[first].prior.rough())
	}
	if last > i {
		addWord(1, p.Words[last])
		add(runPriorOfType, 1, p.Words[last].prior.rough())
	}
	return features
}

// appendBridge describes a sign, a number or a small word that may be inside a name, as in "AC/DC"
// or "Bank of England".
func (p *Post) appendBridge(features []tagger.Feature, i int) []tagger.Feature {
	w, before, after := p.Words[i], p.word(i-1), p.word(i+1)
	if after == edge || !before.mayBeName() && before.Kind != token.Number ||
		w.Kind != token.Punct && (!w.Kind.InPhrase() || !after.mayBeName() || !p.looksNamed(i-1) && !p.looksNamed(i+1)) {
		return features
	}
	add := func(offset int, value uint64) { features = append(features, hash(bridge, offset, value)) }
	spaced := uint64(w.Hash)<<6 | uint64(p.Tokens[i].Gap)<<3 | uint64(p.Tokens[i+1].Gap)
	add(0, spaced<<12|p.look(i-1)<<6|p.look(i+1))
	add(-1, spaced^uint64(before.Hash))
	add(1, spaced^uint64(after.Hash))
	if w.Kind != token.Punct || !after.Kind.InPhrase() || !before.Continues {
		return features
	}
	if across := p.lexicon.Phrase(before.Hash.Then(after.Hash)); across.Known() || across.Continues {
		known := uint64(across.Capitalised+3)/4<<8 | uint64(across.Keyphraseness+3)/4<<4 | uint64(min(across.Lists, 1))
		add(2, known)
		add(2, uint64(w.Hash)<<12|known)
	}
	return features
}

// look sums up a word in six bits.
func (p *Post) look(i int) uint64 {
	look := uint64(p.Words[i].Case)<<2 | uint64(min(len(p.Words[i].Key), 3))
	if p.looksNamed(i) {
		look |= 1 << 5
	}
	return look
}

func (p *Post) looksNamed(i int) bool {
	w := p.Words[i]
	return w.Kind == token.Word && (w.Case > Lower && p.Style == Normal || w.Capitalised.Or(1) > 0.6 && w.PostCapitalised.Or(1) > 0.4)
}
