package value

import "hybridseg/ner/feature"

// time matches a clock time, a range of two, or a part of a given day.
func (s *scanner) time(at int) int {
	if !isDigit(s.byteAt(at)) {
		first, end := s.letters(at)
		switch {
		case first&night != 0:
			return end
		case first&relative != 0:
			return s.word(max(end, s.word(end, weekday)), partOfDay)
		case first&(weekday|namedDay) != 0:
			return s.word(end, partOfDay)
		case first&numberWord != 0:
			return s.meridiem(end)
		}
		return none
	}
	if s.before(1)&label != 0 && s.meridiem(s.hourAndMinutes(at)) == none {
		return none
	}
	end, hour := s.clock(at), s.hourAndMinutes(at)
	end = max(end, s.clock(s.through(max(end, hour))))
	if end == none && s.follows("at", "til", "till", "until") && s.integer(at, 2, 1, 12) != none && s.endsClause(hour) {
		end = s.whole(hour)
	}
	return max(end, s.word(end, zone), s.phrase(at, "2nite", "2night"))
}

// clock matches one time that is plainly a time: 7pm, 19:30, 7 EST.
func (s *scanner) clock(at int) int {
	end := s.hourAndMinutes(at)
	if end == none {
		return none
	}
	hasColon := s.byteAt(s.integer(at, 2, 0, 24)) == ':' && end-at > 3
	return max(when(hasColon, end), s.meridiem(end), s.word(end, zone), when(hasColon && isLetter(s.byteAt(end)), s.phrase(end, "a", "p")))
}

// hourAndMinutes matches 7, 7:30, 7.30, 730 and 07:30:15.
func (s *scanner) hourAndMinutes(at int) int {
	end := s.integer(at, 2, 0, 24)
	if end == none {
		end = s.integer(at, 4, 100, 2359)
		return when(s.byteAt(end-2) < '6' && s.year(at) == none, end)
	}
	for range 2 {
		if next := s.integer(s.sign(end, ":."), 2, 0, 59); next == end+3 {
			end = next
		}
	}
	return end
}

func (s *scanner) meridiem(at int) int {
	return s.phrase(at, "am", "pm", "a.m", "p.m", "a.m.", "p.m.", "noon", "o'clock", "o’clock", "oclock",
		"in the morning", "in the afternoon", "in the evening")
}

// period matches a length of time or an age. Here and in other rules, amount is the end of the
// amount that starts at the scanner's token.
func (s *scanner) period(at, amount int) int {
	if amount == none {
		amount = s.vagueAmount(at)
	}
	if amount == none {
		return none
	}
	filled := max(amount, s.phrase(amount, "more", "long", "whole", "full", "short", "straight", "and a half"))
	end := max(s.word(filled, timeUnit), when(isDigit(s.Text[at]), s.phrase(amount, "yo", "y/o")))
	if end == none && isDigit(s.Text[at]) {
		if short := max(amount, s.phrase(amount, "s", "m", "h", "d")); short > s.numeral(at) {
			return max(s.phrase(short, "ago"), when(s.Text[short-1]|0x20 == 'h', short))
		}
		isAge := s.follows("age", "aged", "i'm", "im", "turned", "turning", "turns") && s.endsClause(amount)
		return when(isAge, s.whole(s.integer(at, 2, 1, 99)))
	}
	if s.word(end, timeUnit) != none && s.phrase(filled, "second") != none { // "a second day"
		return none
	}
	return max(end, s.phrase(end, "ago", "old", "olds", "and a half"))
}

// vagueAmount matches "an" of "an hour" and "a few" of "a few days", but not "a" of "twice a day".
func (s *scanner) vagueAmount(at int) int {
	first, end := s.letters(at)
	if first&vague == 0 {
		return none
	}
	if longer := s.phrase(at, "a few", "a couple", "a couple of", "couple of", "half a", "half an"); longer != none {
		return longer
	}
	if end-at > len("an") {
		return end
	}
	if s.word(end, timeUnit) == none || s.follows("what", "such", "once", "twice", "times", "quite") ||
		s.before(1)&timeUnit != 0 || s.token > 0 && s.Words[s.token-1].Case == feature.Caseless && s.Words[s.token-1].Kind.InPhrase() {
		return none
	}
	if unit := s.phrase(end, "day", "night", "second"); unit != none { // seldom a measure: "a day at the beach"
		return when(s.follows("for", "in", "than", "within", "after") && s.endsClause(unit) || s.phrase(unit, "ago") != none, end)
	}
	return end
}
