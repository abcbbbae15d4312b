package feature

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

const (
	offsets       = 2*Reach + 1
	cachedWords   = 1 << 17
	cachedSplits  = 1 << 18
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
	for _, t := range p.Tokens {
		switch t.Kind {
		case token.Handle:
			p.Words = append(p.Words, r.handle)
		case token.Link:
			p.Words = append(p.Words, r.link)
		default:
			p.Words = append(p.Words, r.Word(t.In(text), t.Kind))
		}
	}
	p.findPhrases(r.lexicon)
	p.findStyle()
}

// Word returns what is known of one token.
func (r *Reader) Word(spelling string, kind token.Kind) *Word {
	id := maphash.String(r.seed, spelling) + uint64(kind)<<32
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

// sums returns a word's weights for each offset. Words that are read but never tagged do without.
func (r *Reader) sums(w *Word) tagger.Scores {
	w.summed.Do(func() { w.sums = r.sum(w) })
	return w.sums
}

func (r *Reader) sum(w *Word) tagger.Scores {
	width := r.model.Width()
	sums := slices.Grow(w.room[:0], offsets*width)[:offsets*width]
	features := make([]tagger.Feature, 0, 96)
	for i := range offsets {
		r.model.Add(sums[i*width:(i+1)*width], w.appendFeatures(features, i-Reach))
	}
	return sums
}

// Score returns each token's Scores in turn, in the memory of scores.
func (r *Reader) Score(scores tagger.Scores, p *Post, model *tagger.Model) tagger.Scores {
	width := model.Width()
	scores = slices.Grow(scores[:0], width*len(p.Words))[:width*len(p.Words)]
	clear(scores)
	phrases := p.Phrases
	for i := range p.Words {
		own := scores[i*width : (i+1)*width]
		p.scratch = p.scratch[:0]
		for n := range offsets {
			switch w := p.word(i + n - Reach); {
			case model != r.model:
				p.scratch = w.appendFeatures(p.scratch, n-Reach)
			case w == edge:
				own.Add(r.sums(r.edge)[n*width:])
			default:
				own.Add(r.sums(w)[n*width:])
			}
		}
		for len(phrases) > 0 && phrases[0].Start+phrases[0].Len <= i {
			phrases = phrases[1:]
		}
		p.scratch = p.appendContext(p.scratch, i, phrases)
		model.Add(own, p.scratch)
	}
	return scores
}
