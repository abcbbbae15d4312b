package feature

import (
	"slices"

	"hybridseg/internal/vec"
	"hybridseg/ner/tagger"
)

const offsets = 2*Reach + 1

// Score returns each token's Scores in turn, until p is scored again.
func (r *Reader) Score(p *Post, model *tagger.Model) tagger.Scores {
	const margin = 2 * Reach // tokens, which the edges reach
	width := model.Width()
	p.scores = append(p.scores[:0], make(tagger.Scores, width*(len(p.Words)+2*margin))...)
	scores := p.scores[margin*width:][:width*len(p.Words)]
	if model != r.model {
		for i := range p.Words {
			p.scratch = p.AppendWideFeatures(p.AppendFeatures(p.scratch[:0], i), i)
			model.Add(scores[i*width:(i+1)*width], p.scratch)
		}
		return scores
	}
	for i := -Reach; i < len(p.Words)+Reach; i++ {
		sums := r.edgeSums
		if 0 <= i && i < len(p.Words) {
			sums = r.sums(p.Words[i])
		}
		vec.Add(p.scores[(i+Reach)*width:][:offsets*width], sums)
	}
	p.addContext(scores, model)
	return scores
}

// addContext adds the weights of the features that depend on more than one word.
func (p *Post) addContext(scores tagger.Scores, model *tagger.Model) {
	width, phrases := model.Width(), p.Phrases
	p.topic, p.scratch = append(p.topic[:0], make(tagger.Scores, width)...), p.appendTopic(p.scratch[:0])
	model.Add(p.topic, p.scratch)
	p.scratch, p.ends = p.scratch[:0], p.ends[:0]
	for i, w := range p.Words {
		for len(phrases) > 0 && phrases[0].Start+phrases[0].Len <= i {
			phrases = phrases[1:]
		}
		if p.scratch = p.appendContext(p.scratch, i, phrases); w.mayBeName() {
			p.scratch = p.appendSurroundings(p.scratch, i)
			vec.Add(scores[i*width:][:width], p.topic)
		} else {
			p.scratch = p.appendBridge(p.scratch, i)
		}
		p.ends = append(p.ends, len(p.scratch))
	}
	model.AddEach(scores, p.scratch, p.ends)
}

// sums returns what a word adds to the scores of the tokens around it, in their order. Words that
// are read but never tagged do without.
func (r *Reader) sums(w *Word) tagger.Scores {
	if r.model.Width() > vec.Block {
		w.summed.Do(func() { w.wideSums = new(w.sum(nil, r.model)) })
		return *w.wideSums
	}
	w.summed.Do(func() { w.sum(w.sums[:0], r.model) })
	return w.sums[:]
}

func (w *Word) sum(room tagger.Scores, model *tagger.Model) tagger.Scores {
	sums, features := slices.Grow(room, offsets*model.Width())[:offsets*model.Width()], make([]tagger.Feature, 0, 128)
	var ends [offsets]int
	for i := range ends {
		features = w.appendFeatures(features, Reach-i)
		ends[i] = len(features)
	}
	model.AddEach(sums, features, ends[:])
	return sums
}
