package value

import (
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/segment/token"
)

// numeral matches digits with their thousands' separators and decimals.
func (s *scanner) numeral(at int) int {
	const longest = 24
	end := at
	for end-at < longest && (isDigit(s.byteAt(end)) || end > at && isDigit(s.byteAt(s.sign(end, ".,")))) {
		end++
	}
	return when(end > at, end)
}

// number matches one number in digits or words, with its scale.
func (s *scanner) number(at int) int {
	end := s.numeral(at)
	if end != none {
		if s.byteAt(end)|0x20 == 'k' && s.endsWord(end+1) {
			return end + 1
		}
		return max(end, s.word(end, scale))
	}
	first, end := s.letters(at)
	if first&vague != 0 {
		return s.word(end, scale)
	} else if first&numberWord == 0 {
		return none
	}
	const mostWords = 5
	for range mostWords {
		end = max(end, s.word(end, numberWord|scale))
	}
	return end
}

// amount matches a number or a range of two.
func (s *scanner) amount(at int) int {
	end := s.number(at)
	if end == none {
		return none
	}
	return s.optional(max(end, s.number(s.sign(end, "-–")), s.numeral(s.sign(end, "/")), s.number(s.space(s.phrase(end, "to")))), "+")
}

const currencySigns = "$£€¥₹₱₩₦"

func (s *scanner) money(at, amount int) int {
	if amount != none {
		if s.phrase(amount, "euro") != none && s.year(s.space(s.word(amount, currency))) != none {
			return none // "2 Euro 2016 tickets"
		}
		closing := s.sign(amount, currencySigns+"¢")
		return max(s.word(amount, currency), when(!isDigit(s.byteAt(closing)), closing), s.phrase(s.word(amount, scale), "pounds"))
	}
	sign := max(s.sign(max(at, s.phrase(at, "us")), currencySigns), s.optional(s.word(at, currencyCode), "."))
	if sign == none {
		return none
	}
	end := s.price(s.space(sign))
	return max(end, s.price(s.optional(s.sign(end, "-–"), currencySigns)), s.word(end, currency))
}

func (s *scanner) price(at int) int {
	end := when(isDigit(s.byteAt(at)), s.number(at))
	return max(end, s.phrase(end, "m", "b", "mn", "mm", "mill", "cr"))
}

func (s *scanner) percent(amount int) int {
	return max(s.sign(s.space(amount), "%％"), s.phrase(amount, "percent", "per cent", "pct"))
}

func (s *scanner) distance(amount int) int {
	end := s.word(amount, lengthUnit)
	if s.byteAt(amount) == 'm' && !s.isMillions(amount) || s.byteAt(amount) == 'i' && s.phrase(amount, "in") != none {
		end = max(end, s.phrase(amount, "m", "in"))
	}
	return end
}

// isMillions reports whether the "m" at the offset counts something, as in "3m people" but not "3M shares".
func (s *scanner) isMillions(at int) bool {
	if s.byteAt(at)|0x20 != 'm' || !s.endsWord(at+1) {
		return false
	}
	next := s.next(at + 1)
	return next != nil && (classOf(next)&counted != 0 || s.Text[at] == 'm' && isPlural(next))
}

func (s *scanner) belowZero(at int) int {
	return when(s.endsWord(at-1), s.temperature(s.numeral(s.sign(at, "-−"))))
}

// magnitude matches "magnitude 6" and "M 5.1".
func (s *scanner) magnitude(at int) int {
	name := max(s.word(at, magnitude), when(s.Text[at] == 'M', at+1))
	digits := s.gap(max(name, s.phrase(name, "of"), s.sign(name, ":")))
	end := s.numeral(digits)
	return when(name > at+1 || end == digits+len("5.1") && isDecimal(s.Text[digits:end]), end)
}

func (s *scanner) quantity(amount int) int {
	length := max(s.word(amount, lengthUnit), s.phrase(amount, "m"))
	return max(s.word(amount, otherUnit|magnitude), s.temperature(amount),
		s.phrase(length, "/h", "/hr", "/s", "per hour", "an hour", "per second"),
		s.word(s.optional(s.phrase(amount, "square", "sq", "cubic"), "."), lengthUnit))
}

func (s *scanner) temperature(amount int) int {
	if degrees := max(s.sign(s.space(amount), "°º˚℃℉"), s.phrase(amount, "degrees", "deg")); degrees != none {
		return max(degrees, s.phrase(degrees, "c", "f", "celsius", "fahrenheit"))
	}
	end := s.phrase(amount, "c", "f")
	return when(s.byteAt(end-1) < 'a' && !isLetter(s.byteAt(s.sign(end, ".'’"))), end)
}

// count matches a number that says how many. Most bare numbers do not, so it asks for a sign.
func (s *scanner) count(at, amount int) int {
	if s.Text[at] == '0' || s.isLabelled() {
		return none
	}
	if s.isMillions(amount) {
		return amount + 1
	}
	text, digits := s.Text[at:amount], s.numeral(at)
	scaled := digits != none && s.number(at) > digits
	if s.whole(amount) == none || s.byteAt(amount) == '-' || strings.Contains(text, "/") || !scaled && isDecimal(s.Text[at:max(at, digits)]) {
		return none
	}
	next := s.next(amount)
	surely := next != nil && classOf(next)&counted != 0 || s.before(1)&countCue != 0 || s.followsToll()
	switch {
	case strings.EqualFold(text, "one"):
		return when(surely && !s.follows("no", "the", "than") && s.phrase(amount, "of", "other") == none, amount)
	case surely:
		return amount
	case strings.ContainsAny(text, "-–") && digits != none: // a score
		return none
	case s.inName() && (next == nil || !isPlural(next) || next.Case != feature.Lower && s.Style == feature.Normal):
		return none
	case scaled || digits-at > len("1,00") && s.Text[digits-4] == ',':
		return amount
	case next == nil || s.isAddress(amount) || digits-at > len("1000000"):
		return none
	case text == "2" || text == "4": // often "to" and "for"
		return when(s.startsPlural(amount) || next.Key == "of", amount)
	}
	return when(!s.endsClause(amount) && (digits != none || s.Words[s.token].Case == feature.Lower || s.startsPlural(amount)), amount)
}

// isLabelled reports whether the number names something, as in "season 3" or "No. 3".
func (s *scanner) isLabelled() bool {
	return s.before(1)&label != 0 || s.follows(".") && s.before(2)&label != 0 && len(s.Words[s.token-2].Key) <= len("vol")
}

// isDecimal tells 2.5 from 2.500, which is how some write thousands.
func isDecimal(numeral string) bool {
	point := strings.LastIndexAny(numeral, ".,")
	return point >= 0 && len(numeral)-point != len(",000")
}

// followsToll reports whether the number ends a phrase such as "toll rises to".
func (s *scanner) followsToll() bool {
	for back := 2; back <= min(4, s.token); back++ {
		if s.Words[s.token-back].Key == "toll" || back == 2 && s.before(back)&countCue != 0 && s.follows("over", "about", "around") {
			return true
		}
	}
	return false
}

func isPlural(w *feature.Word) bool {
	return len(w.Key) > 3 && strings.HasSuffix(w.Key, "s") && !strings.HasSuffix(w.Key, "ss") && classOf(w)&function == 0
}

// nounPhrase returns the next few words after the offset, up to the first function word.
func (s *scanner) nounPhrase(at int) []*feature.Word {
	const mostWords = 3
	start := s.token
	for start < len(s.Tokens) && int(s.Tokens[start].Start) < at {
		start++
	}
	end := start
	for end < min(len(s.Words), start+mostWords) && (s.Words[end].Kind == token.Word || s.Words[end].Kind == token.Hashtag) &&
		classOf(s.Words[end])&function == 0 {
		end++
	}
	return s.Words[start:end]
}

func (s *scanner) startsPlural(at int) bool {
	for _, w := range s.nounPhrase(at) {
		if isPlural(w) || classOf(w)&counted != 0 {
			return true
		}
	}
	return false
}

func (s *scanner) isAddress(at int) bool {
	for _, w := range s.nounPhrase(at) {
		if classOf(w)&street != 0 {
			return true
		}
	}
	return false
}
