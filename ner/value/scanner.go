package value

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner/feature"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A scanner reads a post from one token on. Its methods take an offset and return the end of what
// they match there, or none. They pass none on, so a rule is a chain of calls, and max picks the
// longest of several.
type scanner struct {
	*feature.Post
	token int
	last  struct { // rule after rule asks for the same word
		start, end int
		class      class
	}
}

const none = -1

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// when returns end if ok.
func when(ok bool, end int) int {
	if ok {
		return end
	}
	return none
}

// byteAt is 0 outside the text.
func (s *scanner) byteAt(at int) byte {
	if at < 0 || at >= len(s.Text) {
		return 0
	}
	return s.Text[at]
}

func (s *scanner) endsWord(at int) bool {
	if c := s.byteAt(at); c < utf8.RuneSelf {
		return !isLetter(c) && !isDigit(c)
	}
	r, _ := utf8.DecodeRuneInString(s.Text[at:])
	return !unicode.IsLetter(r) && !unicode.IsMark(r)
}

// space matches a space, or nothing.
func (s *scanner) space(at int) int {
	if s.byteAt(at) == ' ' {
		return at + 1
	}
	return at
}

// gap matches what may lie between the words of a value: a hyphen, space or nothing.
func (s *scanner) gap(at int) int {
	if s.byteAt(at) == '-' {
		return at + 1
	}
	return s.space(at)
}

// sign matches one of the characters in set.
func (s *scanner) sign(at int, set string) int {
	if c := s.byteAt(at); c == 0 || isLetter(c) || isDigit(c) {
		return none
	}
	r, size := utf8.DecodeRuneInString(s.Text[at:])
	return when(r != ' ' && strings.ContainsRune(set, r), at+size)
}

// optional matches one of the characters in set, or nothing.
func (s *scanner) optional(at int, set string) int { return max(at, s.sign(at, set)) }

// letters matches a run of letters and returns its classes.
func (s *scanner) letters(at int) (class, int) {
	if !isLetter(s.byteAt(at)) {
		return 0, none
	} else if at == s.last.start && s.last.end > at {
		return s.last.class, s.last.end
	}
	var lower [longestWord]byte
	n := 0
	for ; isLetter(s.byteAt(at + n)); n++ {
		if n == len(lower) {
			return 0, none
		}
		lower[n] = s.Text[at+n] | 0x20
	}
	if !isDigit(s.byteAt(at+n)) && !s.endsWord(at+n) {
		return 0, none
	}
	s.last.start, s.last.end, s.last.class = at, at+n, classes[lexicon.HashWord(string(lower[:n]))]
	return s.last.class, s.last.end
}

// word matches a gap, then a word of any of the classes.
func (s *scanner) word(at int, wanted class) int {
	if at == none {
		return none
	}
	found, end := s.letters(s.gap(at))
	return when(found&wanted != 0, end)
}

// phrase matches a gap, then the longest of the spellings, in any case.
func (s *scanner) phrase(at int, spellings ...string) int {
	if at == none {
		return none
	}
	at = s.gap(at)
	longest, first := none, s.byteAt(at)|0x20
	for _, spelling := range spellings {
		end := at + len(spelling)
		if first == spelling[0]|0x20 && end <= len(s.Text) && strings.EqualFold(s.Text[at:end], spelling) && s.endsWord(end) {
			longest = max(longest, end)
		}
	}
	return longest
}

// integer matches a run of at most so many digits whose value is from low to high.
func (s *scanner) integer(at, digits, low, high int) int {
	n, end := 0, at
	for ; isDigit(s.byteAt(end)) && end-at <= digits; end++ {
		n = 10*n + int(s.Text[end]-'0')
	}
	return when(end > at && end-at <= digits && low <= n && n <= high, end)
}

// whole returns end unless more of the same number follows.
func (s *scanner) whole(end int) int {
	return when(s.endsWord(end) && !isDigit(s.byteAt(s.sign(end, ".,:/"))), end)
}

// through matches what joins the ends of a range.
func (s *scanner) through(at int) int {
	return s.space(max(s.sign(s.space(at), "-–"), s.phrase(at, "to")))
}

// before returns the classes of the word n tokens back, if it is on the same line.
func (s *scanner) before(n int) class {
	if s.token < n || s.Tokens[s.token].Gap == token.NewLine || !s.Words[s.token-n].Kind.InPhrase() {
		return 0
	}
	return classOf(s.Words[s.token-n])
}

// follows reports whether the token before the scanner's is one of the words.
func (s *scanner) follows(words ...string) bool {
	for _, word := range words {
		if s.token > 0 && s.Words[s.token-1].Key == word {
			return true
		}
	}
	return false
}

// next returns the word that a space parts from the offset, or nil.
func (s *scanner) next(at int) *feature.Word {
	for i := s.token; i < len(s.Tokens); i++ {
		if t := s.Tokens[i]; int(t.Start) >= at {
			if t.Gap != token.Space || t.Kind != token.Word && t.Kind != token.Hashtag {
				break
			}
			return s.Words[i]
		}
	}
	return nil
}

// endsClause reports whether nothing follows that a number could be counting.
func (s *scanner) endsClause(at int) bool {
	next := s.next(at)
	return next == nil || next.Kind == token.Hashtag || classOf(next)&(function|namedDay|night) != 0 && next.Key != "of"
}

// inName reports whether the scanner's token continues a capitalised word in a post whose
// capitals mean something, as in "Black Friday" or "Apollo 13".
func (s *scanner) inName() bool {
	if s.Tokens[s.token].Gap != token.Space || s.Words[s.token-1].Kind != token.Word {
		return false
	}
	before := s.Words[s.token-1]
	if before.Case <= feature.Lower || s.before(1)&(function|countCue) != 0 {
		return false
	}
	return s.Style == feature.Normal && !s.Opens(s.token-1) || before.Capitalised.Or(1) > 0.5
}
