// Package value finds dates, times, amounts and phone numbers by rule.
//
// Tokens only say where a value may start. The rules read the text itself, because values cut
// across tokens: "10:30pm" is three, and "5km" is one.
package value

import (
	"hybridseg/ner/feature"
	"hybridseg/segment/token"
)

// The types of values.
const (
	Date     = "date"
	Time     = "time"
	Period   = "period"
	Money    = "money"
	Percent  = "percent"
	Distance = "distance"
	Quantity = "quantity"
	Count    = "count"
	Phone    = "phone"
)

// Types lists them all.
var Types = []string{Date, Time, Period, Money, Percent, Distance, Quantity, Count, Phone}

// A Value is a piece of a post's text, in bytes, end exclusive.
type Value struct {
	Start, End int
	Type       string
}

// Find returns a post's values in text order. They do not overlap.
func Find(post *feature.Post) []Value {
	var values []Value
	s, done := scanner{Post: post}, 0
	for i, t := range post.Tokens {
		if int(t.Start) < done || !mayStart(post, i) {
			continue
		}
		s.token = i
		if v := s.longest(); v.End > v.Start {
			values, done = append(values, v), v.End
		}
	}
	return values
}

// mayStart is all that most tokens cost.
func mayStart(post *feature.Post, i int) bool {
	t := post.Tokens[i]
	switch first := post.Text[t.Start]; {
	case t.Kind == token.Punct:
		return i+1 < len(post.Tokens) && isDigit(post.Text[post.Tokens[i+1].Start])
	case t.Kind > token.Number:
		return false
	case isDigit(first):
		return !continuesCode(post, i)
	case isDigit(post.Text[t.End-1]): // Rs500, Dec25
		return true
	}
	found := classOf(post.Words[i])
	if found&alone == 0 && found&leading != 0 && i+1 < len(post.Words) {
		return classOf(post.Words[i+1])&following != 0 || post.Words[i+1].Case == feature.Caseless || isDigit(post.Text[post.Tokens[i+1].Start])
	}
	return found&alone != 0
}

// continuesCode reports whether a number is the tail of something else, as in "F-16" or "v2.1".
func continuesCode(post *feature.Post, i int) bool {
	switch t := post.Tokens[i]; t.Gap {
	case token.Hyphen:
		return classOf(post.Words[i-1])&dateCue == 0
	case token.Touching:
		before := post.Tokens[i-1]
		mark := before.In(post.Text)
		return mark == "#" || mark[0] == '_' || len(mark) == 1 && before.Gap == token.Touching && isDigit(post.Text[before.Start-1])
	}
	return false
}

// longest tries every rule at the scanner's token. Of two that are as long, the earlier wins.
func (s *scanner) longest() Value {
	start := int(s.Tokens[s.token].Start)
	best := Value{Start: start, End: start}
	offer := func(end int, kind string) {
		if end > best.End && s.endsWord(end) {
			best.End, best.Type = end, kind
		}
	}
	amount := s.amount(start)
	if !isLetter(s.Text[start]) {
		offer(s.phone(start), Phone)
	}
	offer(s.time(start), Time)
	offer(s.dates(start), Date)
	offer(s.period(start, amount), Period)
	offer(s.money(start, amount), Money)
	if amount == none {
		offer(max(s.belowZero(start), s.magnitude(start)), Quantity)
		return best
	}
	offer(s.percent(amount), Percent)
	offer(s.quantity(amount), Quantity)
	offer(s.distance(amount), Distance)
	offer(s.count(start, amount), Count)
	return best
}
