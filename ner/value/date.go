package value

const anyMonth = month | maybeMonth | shortMonth

// dates matches a date or a range of two.
func (s *scanner) dates(at int) int {
	if end := s.day(at); end != none {
		return max(end, s.day(s.through(end)))
	}
	if s.Text[at] == '\'' || s.sign(at, "’‘") != none { // '17, '90s
		digits := s.optional(at, "'’‘")
		end := s.integer(digits, 2, 0, 99)
		return when(end == digits+2 && !isDigit(s.byteAt(at-1)), max(s.whole(end), s.phrase(end, "s")))
	}
	return max(s.loneMonth(at), s.loneOrdinal(at), s.years(at), s.decade(at))
}

// day matches the dates that need no cue from the word before.
func (s *scanner) day(at int) int {
	if isDigit(s.byteAt(at)) {
		return max(s.calendarDate(at), s.phrase(at, "2day", "2moro", "2morrow", "2mrw"))
	}
	first, end := s.letters(at)
	switch {
	case first&namedDay != 0:
		return end
	case first&relative != 0:
		end = max(end, s.phrase(end, "past", "coming", "next", "last"))
		return max(s.word(end, stretch|season), s.weekday(s.word(end, weekday|maybeWeekday)),
			when(!s.isVerb(s.gap(end)), s.word(end, anyMonth)), s.calendarDate(s.gap(end)))
	case first&weekday != 0:
		return s.weekday(end)
	case first&maybeWeekday != 0:
		dated := s.weekday(end)
		return when(dated > end || s.clock(s.space(end)) != none || s.follows("on", "til", "until"), dated)
	case first&season != 0:
		return s.year(s.gap(end))
	case first&anyMonth != 0:
		return s.calendarDate(at)
	}
	return s.phrase(at, "day after tomorrow", "day before yesterday")
}

// isVerb reports whether the word at the offset is likelier a verb than a month.
func (s *scanner) isVerb(at int) bool { return s.byteAt(at) == 'm' && s.phrase(at, "may") != none }

// weekday extends a weekday that ends at the offset with its date.
func (s *scanner) weekday(end int) int {
	at := s.space(s.optional(end, ".,"))
	at = s.space(max(at, s.phrase(at, "the")))
	return max(end, s.calendarDate(at), s.ordinalDay(at))
}

func (s *scanner) calendarDate(at int) int {
	if name := s.word(at, anyMonth); name != none {
		after := s.gap(s.optional(name, "."))
		day := s.dayOfMonth(s.space(max(after, s.phrase(after, "the"))))
		day = max(day, s.dayOfMonth(s.through(day)))
		if s.word(day, timeUnit|scale|counted) != none || s.meridiem(day) != none {
			day = none
		}
		return max(s.withYear(day), s.year(after), s.year(s.space(max(s.sign(name, ","), s.phrase(name, "of")))))
	}
	day := s.dayOfMonth(at)
	day = max(day, s.dayOfMonth(s.through(day)))
	name := s.word(max(day, s.phrase(day, "of")), anyMonth)
	if s.isVerb(s.gap(day)) && !s.endsClause(name) {
		name = none
	}
	return max(s.withYear(name), s.numericDate(at))
}

func (s *scanner) withYear(end int) int { return max(end, s.year(s.gap(s.optional(end, ",")))) }

func (s *scanner) dayOfMonth(at int) int {
	return max(s.whole(s.integer(at, 2, 1, 31)), s.ordinalDay(at))
}

func (s *scanner) ordinalDay(at int) int {
	end := s.integer(at, 2, 1, 31)
	return when(isLetter(s.byteAt(end)), s.word(end, ordinal))
}

// numericDate matches 2015-09-27, 27.9.15 and 9/27.
func (s *scanner) numericDate(at int) int {
	first := max(s.integer(at, 2, 1, 31), s.integer(at, 4, firstYear, lastYear))
	second := s.integer(s.sign(first, "/-."), 2, 1, 31)
	if second == none {
		return none
	}
	if s.byteAt(second) == s.Text[first] {
		third := max(s.integer(second+1, 2, 0, 99), s.year(second+1))
		return when(third-second > 2 || first-at > 2, s.whole(third))
	}
	hasMonth := s.integer(at, 2, 1, 12) != none || s.integer(first+1, 2, 1, 12) != none
	return when(s.Text[first] == '/' && first-at <= 2 && hasMonth && !s.isFraction(at, second), s.whole(second))
}

// isFraction reports whether a pair such as 1/2 or 10/10 is a share or a mark rather than a date.
func (s *scanner) isFraction(start, end int) bool {
	if s.follows("on") || s.before(1)&(weekday|maybeWeekday|namedDay) != 0 {
		return false
	}
	switch s.Text[start:end] {
	case "1/2", "1/3", "2/3", "1/4", "3/4", "2/2", "3/3", "4/5", "5/5", "8/10", "9/10", "10/10", "11/10", "24/7":
		return true
	}
	return s.phrase(end, "of", "stars") != none
}

const firstYear, lastYear = 1700, 2099

func (s *scanner) year(at int) int { return s.whole(s.integer(at, 4, firstYear, lastYear)) }

// years matches a year or a range of them, unless it looks like a count: "2000 homes".
func (s *scanner) years(at int) int {
	end := s.year(at)
	if end == none || s.word(end, counted) != none || s.before(1)&countCue != 0 {
		return none
	}
	unlikely := s.integer(at, 4, 1901, 2040) == none || s.Text[at:end] == "2000"
	if unlikely && (s.before(1)&dateCue == 0 || s.follows("of", "for", "on") && !s.endsClause(end)) {
		return none
	}
	return max(end, s.year(s.through(end)), s.whole(s.integer(s.sign(end, "-–"), 2, 0, 99)))
}

func (s *scanner) decade(at int) int {
	end := max(s.integer(at, 2, 20, 90), s.integer(at, 4, firstYear, lastYear))
	if s.byteAt(end-1) != '0' || s.follows("my", "your", "his", "her", "their", "our") {
		return none
	}
	end = s.optional(end, "'’")
	return when(s.byteAt(end)|0x20 == 's', end+1)
}

// loneMonth matches a month with no day or year. "May" and "April" are also people.
func (s *scanner) loneMonth(at int) int {
	name, end := s.letters(at)
	switch {
	case name&month != 0:
		return end
	case name&anyMonth == 0:
		return none
	case name&maybeMonth != 0 && s.phrase(at, "may", "march") != none || name&shortMonth != 0:
		return when(s.follows("in", "since", "until", "till", "til", "early", "late", "mid", "during"), end)
	}
	return when(s.before(1)&dateCue != 0, end)
}

// loneOrdinal matches the day of "on the 3rd".
func (s *scanner) loneOrdinal(at int) int {
	end := s.ordinalDay(at)
	return when(end != none && s.byteAt(end) != '-' && s.follows("the") && s.endsClause(end) && (s.before(2)&dateCue != 0 || s.integer(at, 2, 13, 31) != none), end)
}
