package feature

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"hybridseg/internal/vec"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

const (
	offsets       = 2*Reach + 1
	cachedWords   = 1 << 17
	cachedSplits  = 1 << 18
	wordBytes     = 288
	longestCached = 64 // bytes; with those, this bounds the caches at about 90 MB
)

// A Reader turns texts into Posts, and scores them by one model. It is safe for concurrent use.
type Reader struct {
	lexicon *lexicon.Lexicon
	model   *tagger.Model
	seed    maphash.Seed
	cache   [cachedWords]atomic.Pointer[Word] // by spelling, in pairs of slots
	splits  [cachedSplits]atomic.Pointer[split]

	edge, handle, link *Word
}

// NewReader returns a reader whose Score is fast for model, which may be nil.
func NewReader(lex *lexicon.Lexicon, model *tagger.Model) *Reader {
	r := &Reader{lexicon: lex, model: model, seed: maphash.MakeSeed()}
	r.edge = &Word{Kind: edge.Kind}
	r.handle, r.link = r.Word("@", token.Handle), r.Word("http:", token.Link)
	return r
}

// Read fills p from text.
func (r *Reader) Read(p *Post, text string) {
	p.Text, p.Tokens, p.Words = text, token.Append(p.Tokens[:0], text), p.Words[:0]
	r.prefetch(p)
	for i, t := range p.Tokens {
		switch t.Kind {
		case token.Handle:
			p.Words = append(p.Words, r.handle)
		case token.Link:
			p.Words = append(p.Words, r.link)
		default:
			p.Words = append(p.Words, r.word(p.ids[i], t.In(text), t.Kind))
		}
	}
	p.findPhrases(r.lexicon)
	p.findStyle()
}

// prefetch fills p.ids, and lets the words' cache misses overlap.
func (r *Reader) prefetch(p *Post) {
	p.ids = p.ids[:0]
	for _, t := range p.Tokens {
		id := r.idOf(t.In(p.Text), t.Kind)
		p.ids = append(p.ids, id)
		vec.Prefetch(&r.cache[id%cachedWords])
	}
	for _, id := range p.ids {
		vec.PrefetchLines(r.cache[id%cachedWords].Load(), wordBytes)
		vec.Prefetch(r.cache[id%cachedWords^1].Load())
	}
}

func (r *Reader) idOf(spelling string, kind token.Kind) uint64 {
	return maphash.String(r.seed, spelling) + uint64(kind)<<32
}

// Word returns what is known of one token.
func (r *Reader) Word(spelling string, kind token.Kind) *Word {
	return r.word(r.idOf(spelling, kind), spelling, kind)
}

func (r *Reader) word(id uint64, spelling string, kind token.Kind) *Word {
	first, second := &r.cache[id%cachedWords], &r.cache[id%cachedWords^1]
	if w := first.Load(); w != nil && w.id == id {
		return w
	}
	if w := second.Load(); w != nil && w.id == id {
		return w
	}
	w := r.describe(id, strings.Clone(spelling), kind)
	if len(spelling) <= longestCached {
		if displaced := first.Swap(w); displaced != nil {
			second.Store(displaced)
		}
	}
	return w
}

// A split is a hashtag's words. It costs far more than the rest of a Word and takes less room, so it is kept longer.
type split struct {
	id   uint64
	keys []string
}

func (r *Reader) splitHashtag(id uint64, spelling string) []string {
	slot := &r.splits[id%cachedSplits]
	if s := slot.Load(); s != nil && s.id == id {
		return s.keys
	}
	keys := r.lexicon.SplitHashtag(spelling)
	if len(spelling) <= longestCached {
		slot.Store(&split{id, keys})
	}
	return keys
}

// sums returns what a word adds to the scores of the tokens around it, in their order. Words that
// are read but never tagged do without.
func (r *Reader) sums(w *Word) tagger.Scores {
	w.summed.Do(func() {
		width := r.model.Width()
		w.sums = slices.Grow(w.room[:0], offsets*width)[:offsets*width]
		features := make([]tagger.Feature, 0, 128)
		var ends [offsets]int
		for i := range ends {
			features = w.appendFeatures(features, Reach-i)
			ends[i] = len(features)
		}
		r.model.AddEach(w.sums, features, ends[:])
	})
	return w.sums
}

// Score returns each token's Scores in turn, until p is scored again.
func (r *Reader) Score(p *Post, model *tagger.Model) tagger.Scores {
	const margin = 2 * Reach // tokens, which the edges reach
	width := model.Width()
	size := width * (len(p.Words) + 2*margin)
	p.scores = slices.Grow(p.scores[:0], size)[:size]
	clear(p.scores)
	scores := p.scores[margin*width : size-margin*width]
	if model != r.model {
		for i := range p.Words {
			p.scratch = p.AppendFeatures(p.scratch[:0], i)
			model.Add(scores[i*width:(i+1)*width], p.scratch)
		}
		return scores
	}
	for i := -Reach; i < len(p.Words)+Reach; i++ {
		w := r.edge
		if 0 <= i && i < len(p.Words) {
			w = p.Words[i]
		}
		vec.Add(p.scores[(i+Reach)*width:][:offsets*width], r.sums(w))
	}
	phrases := p.Phrases
	p.scratch, p.ends = p.scratch[:0], p.ends[:0]
	for i := range p.Words {
		for len(phrases) > 0 && phrases[0].Start+phrases[0].Len <= i {
			phrases = phrases[1:]
		}
		p.scratch = p.appendContext(p.scratch, i, phrases)
		p.ends = append(p.ends, len(p.scratch))
	}
	model.AddEach(scores, p.scratch, p.ends)
	return scores
}
