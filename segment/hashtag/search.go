package hashtag

import (
	"slices"
	"strings"
	"unicode"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

const (
	longestPiece   = 20 // bytes
	longestHashtag = 140
	beamWidth      = 2
	pairReach      = 4 // about the most that a pair of words adds to a score
	hopelessLag    = 3
	lastLatin      = 0x24f
)

// A search finds the best splits of one hashtag.
type search struct {
	lexicon *lexicon.Lexicon
	model   *model
	key     string  // the hashtag, folded
	classes []uint8 // for each of its bytes
	style   uint64  // how it is capitalised

	beams [][]path // the best paths that end before each byte, best first
	cuts  []int
}

// A piece is a run of a hashtag's bytes, taken as a word.
type piece struct {
	start, end int
	hash       lexicon.Hash
	word       lexicon.Word
	letters    float32 // the letter model's cost of it, less that of ending
	shape      uint8
}

// A path is a split of the hashtag as far as the end of its last piece.
type path struct {
	score    float32
	previous int // its rank in the beam at the piece's start
	last     piece
}

// The classes of letters.
const (
	small uint8 = iota
	capital
	digit
	inner // a later byte of a letter, before which no cut can fall
)

// read prepares to split a hashtag, unless it is too long or in a script whose words the weights
// say nothing of.
func (s *search) read(lex *lexicon.Lexicon, m *model, spelling string) bool {
	s.lexicon, s.model, s.key, s.classes = lex, m, token.Fold(spelling), s.classes[:0]
	if len(s.key) > longestHashtag || strings.ContainsFunc(s.key, func(r rune) bool { return r > lastLatin }) {
		return false
	}
	for _, r := range spelling {
		class, size := small, 1
		if unicode.IsUpper(r) {
			class = capital
		} else if unicode.IsDigit(r) {
			class = digit
		}
		if r > unicode.MaxASCII {
			size = len(token.Fold(string(r)))
		}
		for ; size > 0; size-- {
			s.classes, class = append(s.classes, class), inner
		}
	}
	if len(s.classes) != len(s.key) || s.key == "" {
		return false
	}
	s.style = 0
	if slices.Contains(s.classes[1:], capital) {
		s.style = 1 + bit(slices.Contains(s.classes, small))
	}
	return true
}

// run fills the beams from left to right. Pairs of words are costly to look up, so only paths that
// a pair could still save are extended.
func (s *search) run(width int) {
	n := len(s.key)
	s.beams = slices.Grow(s.beams[:0], n+1)[:n+1]
	for i := range s.beams {
		s.beams[i] = s.beams[i][:0]
	}
	s.beams[0] = append(s.beams[0], path{})
	for start := range n {
		if s.isHopeless(start, width) {
			continue
		}
		cut := sum{weights: s.model.weights}
		s.describeCut(&cut, start)
		s.prefetchPieces(start)
		for p := (piece{start: start, end: start}); p.end < n && (p.end-start < longestPiece || start == 0); {
			if s.grow(&p); p.end < n && s.classes[p.end] == inner {
				continue
			}
			own := cut
			s.describePiece(&own, &p)
			for rank := range s.beams[start] {
				before, beam := &s.beams[start][rank], s.beams[p.end]
				total := sum{weights: own.weights, score: before.score + own.score}
				if len(beam) > 0 && total.score+float32(pairReach*(width-1)) < beam[0].score {
					break
				}
				s.describePair(&total, &before.last, &p)
				s.beams[p.end] = keepBest(beam, path{total.score, rank, p}, width)
			}
		}
	}
}

// isHopeless reports whether a cut cannot be reached, or only by a path far worse than one that has
// gone further. Training, whose beam is wider, follows such paths too.
func (s *search) isHopeless(cut, width int) bool {
	here := s.beams[cut]
	return len(here) == 0 || width == beamWidth &&
		slices.ContainsFunc(s.beams[cut+1:], func(later []path) bool { return len(later) > 0 && later[0].score > here[0].score+hopelessLag })
}

// prefetchPieces lets the look-ups of the pieces from one start wait for memory together.
func (s *search) prefetchPieces(start int) {
	pieces := make([]lexicon.Hash, 0, longestPiece)
	for end := start + 1; end <= min(len(s.key), start+longestPiece); end++ {
		pieces = append(pieces, lexicon.HashWord(s.key[start:end]))
	}
	s.lexicon.PrefetchWords(pieces)
}

// grow adds a byte to a piece.
func (s *search) grow(p *piece) {
	p.letters += s.model.letterCost(s.key[p.start:p.end], symbolOf(s.key[p.end]))
	if class := s.classes[p.end]; p.end == p.start {
		p.shape = class
	} else if class != inner {
		p.shape |= 4 << class
	}
	p.end++
	p.hash = lexicon.HashWord(s.key[p.start:p.end])
	p.word = s.lexicon.Word(p.hash)
}

func keepBest(beam []path, p path, width int) []path {
	at := len(beam)
	for at > 0 && beam[at-1].score < p.score {
		at--
	}
	if at == width {
		return beam
	}
	return slices.Insert(beam[:min(len(beam), width-1)], at, p)
}

// ends returns where the words of one of the best splits end, until the next call.
func (s *search) ends(rank int) []int {
	s.cuts = s.cuts[:0]
	for end := len(s.key); end > 0; {
		p := &s.beams[end][rank]
		s.cuts, end, rank = append(s.cuts, end), p.last.start, p.previous
	}
	slices.Reverse(s.cuts)
	return s.cuts
}
