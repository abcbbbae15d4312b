package feature

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"hybridseg/internal/vec"
	"hybridseg/ner/tagger"
	"hybridseg/segment/hashtag"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

const (
	cachedWords   = 1 << 18
	longestCached = 64 // bytes; with that, this bounds the English caches at about 125 MB
)

// A Reader turns texts into Posts, and scores them by one model. It is safe for concurrent use.
type Reader struct {
	lexicon  *lexicon.Lexicon
	english  *lexicon.Lexicon // under the language's, in lexicon
	language Language
	priors   *lexicon.TypePriors
	names    *lexicon.TypePriors // the same, but nil for another language than English
	model    *tagger.Model
	splitter *hashtag.Splitter
	seed     maphash.Seed
	cache    []wordSlots // by spelling
	splits   []atomic.Pointer[split]

	handle, link *Word
	edgeSums     tagger.Scores
}

// NewReader returns a reader whose Score is fast for model, which may be nil. priors is nil for a
// tagger that learned without them.
func NewReader(lex *lexicon.Lexicon, priors *lexicon.TypePriors, model *tagger.Model) *Reader {
	return (&Reader{lexicon: lex, priors: priors, names: priors, model: model}).start(cachedWords)
}

// start makes room for so many words, which must be a power of two.
func (r *Reader) start(words int) *Reader {
	r.splitter, r.seed = hashtag.NewSplitter(r.lexicon), maphash.MakeSeed()
	r.cache, r.splits = make([]wordSlots, words/2), make([]atomic.Pointer[split], words)
	if r.model != nil {
		r.edgeSums = edge.sum(nil, r.model)
	}
	r.handle, r.link = r.Word("@", token.Handle), r.Word("http:", token.Link)
	return r
}

// Read fills p from text.
func (r *Reader) Read(p *Post, text string) {
	p.Tokenise(text)
	r.Describe(p)
}

// Describe fills the rest of a Post that has been tokenised.
func (r *Reader) Describe(p *Post) {
	p.Words = p.Words[:0]
	r.Cut(p)
	r.prefetchWords(p)
	for i, t := range p.Tokens {
		switch t.Kind {
		case token.Handle:
			p.Words = append(p.Words, r.handle)
		case token.Link:
			p.Words = append(p.Words, r.link)
		default:
			p.Words = append(p.Words, r.word(p.ids[i], t.In(p.Text), t.Kind))
		}
	}
	p.lexicon = r.lexicon
	p.prefetchPhrases()
	p.findPhrases(r.names)
	p.findStyle()
}

// wordSlots hold two words. Half of all spellings never come again, so a new one displaces the
// kept one only when it is met a second time.
type wordSlots struct{ kept, onTrial atomic.Pointer[Word] }

// Word returns what is known of one token.
func (r *Reader) Word(spelling string, kind token.Kind) *Word {
	return r.word(r.idOf(spelling, kind), spelling, kind)
}

func (r *Reader) idOf(spelling string, kind token.Kind) uint64 {
	return maphash.String(r.seed, spelling) + uint64(kind)<<32
}

func (r *Reader) slotsOf(id uint64) *wordSlots { return &r.cache[id&uint64(len(r.cache)-1)] }

// prefetchWords fills p.ids, and lets the words' cache misses overlap.
func (r *Reader) prefetchWords(p *Post) {
	p.ids = p.ids[:0]
	for _, t := range p.Tokens {
		id := r.idOf(t.In(p.Text), t.Kind)
		p.ids = append(p.ids, id)
		vec.Prefetch(r.slotsOf(id))
	}
	for _, id := range p.ids {
		vec.Prefetch(r.slotsOf(id).kept.Load())
		vec.Prefetch(r.slotsOf(id).onTrial.Load())
	}
}

func (r *Reader) word(id uint64, spelling string, kind token.Kind) *Word {
	slots := r.slotsOf(id)
	if w := slots.kept.Load(); w != nil && w.id == id {
		return w
	}
	if w := slots.onTrial.Load(); w != nil && w.id == id {
		slots.onTrial.Store(slots.kept.Swap(w))
		return w
	}
	w := r.describe(id, strings.Clone(spelling), kind)
	if len(spelling) <= longestCached && !slots.kept.CompareAndSwap(nil, w) {
		slots.onTrial.Store(w)
	}
	return w
}

// A split is a hashtag's words. It costs far more than the rest of a Word and takes less room, so it is kept longer.
type split struct {
	id   uint64
	keys []string
}

func (r *Reader) splitHashtag(id uint64, spelling string) []string {
	slot := &r.splits[id&uint64(len(r.splits)-1)]
	if s := slot.Load(); s != nil && s.id == id {
		return s.keys
	}
	keys := r.splitter.Split(spelling)
	if len(spelling) <= longestCached {
		slot.Store(&split{id, keys})
	}
	return keys
}
