package value

// phone matches a number to call or text. The shorter it is, the plainer its form or cue must be.
func (s *scanner) phone(at int) int {
	const mostDigits = 15
	end, digits, groups, last := none, 0, 0, 0
	for next := s.optional(at, "+"); digits < mostDigits; {
		start := s.optional(next, "(")
		stop := start
		for isDigit(s.byteAt(stop)) && stop-start <= mostDigits {
			stop++
		}
		const fullNumber = 10 // after so many digits, a space ends it
		if stop == start || !s.endsWord(stop) || s.byteAt(next-1) == ' ' && digits >= fullNumber ||
			start > next && (s.byteAt(stop) != ')' || digits > len("+44")) {
			break
		}
		end, digits, groups, last = stop, digits+stop-start, groups+1, stop-start
		next = s.optional(stop, ")")
		next = max(s.gap(next), s.sign(next, "."))
		if s.Text[at] == '0' && groups == 1 { // an area code
			next = s.optional(next, "/")
		}
	}
	if last < 2 || digits < 3 || digits > mostDigits || s.byteAt(end) == ')' && s.Text[at] == '(' && groups == 1 ||
		s.numericDate(at) != none || s.years(at) == end {
		return none
	}
	dialled := s.Text[at] == '0' && s.byteAt(at+1) != '.' || s.Text[at] == '+' || s.Text[at] == '('
	switch {
	case digits >= 9 && dialled, digits >= 10 && groups >= 3 && last == 4:
		return end
	case digits == 7 && groups == 2 && last == 4 && s.Text[end-5] == '-' && s.Text[end-2:end] != "00":
		return end
	case digits >= 7:
		return when(s.hasPhoneCue(5) && !isDecimal(s.Text[at:end]), end)
	}
	isShortCode := s.follows("to") && digits >= 5 && s.hasPhoneCue(6)
	return when(groups == 1 && (s.before(1)&phoneCue != 0 || isShortCode) && s.word(end, timeUnit|counted) == none, s.whole(end))
}

func (s *scanner) hasPhoneCue(reach int) bool {
	for _, w := range s.Words[max(0, s.token-reach):s.token] {
		if classOf(w)&phoneCue != 0 {
			return true
		}
	}
	return false
}
