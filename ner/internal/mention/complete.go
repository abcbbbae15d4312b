package mention

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/link"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

var typesOfKinds = [link.Ambiguous + 1]string{
	link.Person: entitytype.Person, link.Place: entitytype.Location, link.Organization: entitytype.Organization,
	link.Team: entitytype.Organization, link.Product: entitytype.Product, link.Work: entitytype.Work, link.Event: entitytype.Other,
}

// TypeOfKind returns the shipped type of a kind of thing, or "" if it has none.
func TypeOfKind(kind link.Kind) string { return typesOfKinds[kind] }

// completeNames joins the pieces of a name that the knowledge base has whole, as it has "Trinidad
// and Tobago" and "Mad Max: Fury Road".
func completeNames(w *Window, mentions Mentions) {
	var starts, ends []int
	for i, inPost := range mentions {
		for at := 0; at < len(inPost); at++ {
			piece := inPost[at]
			if piece.isHashtag() {
				continue
			}
			if w.isTitleOfNext(piece, inPost) {
				inPost, at = slices.Delete(inPost, at, at+1), at-1
				continue
			}
			starts, ends = piece.Post.appendEdges(starts[:0], inPost, piece.Start, -1), piece.Post.appendEdges(ends[:0], inPost, piece.End()-1, +1)
			if whole, found := longestKnown(w, piece, inPost, starts, ends); found {
				inPost[at] = whole
				inPost = slices.DeleteFunc(inPost, func(m Mention) bool { return m.Run != whole.Run && m.Overlaps(whole.Run) })
				at = slices.IndexFunc(inPost, func(m Mention) bool { return m.Run == whole.Run })
			}
		}
		mentions[i] = inPost
	}
}

// isTitleOfNext reports whether a mention is only what comes before a name, as in "Sgt. Orlovale".
func (w *Window) isTitleOfNext(m Mention, inPost []Mention) bool {
	isNext := func(other Mention) bool {
		return other.Start == m.End()+1 && m.Post.TextOf(analysis.Run{Start: m.End(), Len: 1}) == "." || other.Start == m.End()
	}
	return m.Len == 1 && slices.Contains(w.titles, m.Post.Words[m.Start].Hash) && slices.ContainsFunc(inPost, isNext)
}

// appendEdges appends the tokens at which a name might stop, going one way from an edge of a piece
// of it: capitalised words, numbers and mentions, with few small words or signs between them. A name
// is looked for from its first piece only.
func (p *Post) appendEdges(edges []int, mentions []Mention, from, step int) []int {
	const reach, mostBetween, longestSmall = 6, 2, 4
	edges = append(edges, from)
	for i, between := from+step, 0; 0 <= i && i < len(p.Tokens) && step*(i-from) <= reach && between <= mostBetween; i += step {
		t, one := &p.Tokens[i], analysis.Run{Start: i, Len: 1}
		isMention := slices.ContainsFunc(mentions, func(m Mention) bool { return m.Overlaps(one) })
		switch {
		case isMention && step < 0:
			return edges
		case t.Kind == token.Punct && t.End-t.Start == 1 && strings.IndexByte("&:-", p.Text[t.Start]) >= 0:
			between++
		case !t.Kind.InPhrase() || p.Words[i].Hash == 0: // as in a user's name
			return edges
		case t.Case != feature.Lower && p.TextOf(one) != "I" || isMention:
			edges, between = append(edges, i), 0
		case t.End-t.Start <= longestSmall:
			between++
		default:
			return edges
		}
	}
	return edges
}

// longestKnown returns the longest run between a start and an end that is a thing's own name.
func longestKnown(w *Window, piece Mention, mentions []Mention, starts, ends []int) (whole Mention, found bool) {
	whole = piece
	for _, start := range starts {
		for _, end := range ends {
			c := Candidate{Post: piece.Post, Run: analysis.Run{Start: start, Len: end + 1 - start}}
			if c.Len <= whole.Len {
				continue
			}
			kind := TypeOfKind(w.kindNamed(&c))
			if known, exists := w.Types.OfKind(kind); kind != "" && exists && c.canReplace(mentions) {
				if w.Types.Kinds[piece.Type] == kind { // a user's tagger may have several types of one kind
					known = piece.Type
				}
				whole, found = Mention{c, known, piece.Confidence}, true
			}
		}
	}
	if found {
		whole.Name = w.names.nameOf(&whole.Candidate)
	}
	return whole, found
}

// kindNamed returns the kind of the thing whose title a candidate spells, word for word.
func (w *Window) kindNamed(c *Candidate) link.Kind {
	const leastPrior = 0.5
	var room [8]link.Sense
	senses := w.Base.AppendSenses(room[:0], lexicon.HashWord(string(w.names.lettersOf(c))), "")
	if len(senses) == 0 {
		return link.Unknown
	}
	best := slices.MaxFunc(senses, func(a, b link.Sense) int { return cmp.Compare(a.Prior, b.Prior) })
	if best.Prior < leastPrior || best.Sources&(link.Title|link.BareTitle) == 0 || best.Case == link.Lower {
		return link.Unknown
	}
	thing := w.Base.Thing(best.Thing)
	name, _ := thing.Split()
	if words := token.Keys(strings.ReplaceAll(name, "&", "and")); len(words) != len(token.Keys(strings.ReplaceAll(c.Post.TextOf(c.Run), "&", "and"))) {
		return link.Unknown
	}
	return thing.Kind
}

// canReplace reports whether a run is on one line, cuts through no mention, and adds more than an article.
func (c *Candidate) canReplace(mentions []Mention) bool {
	const longestArticle = 3
	isArticle := c.first().End-c.first().Start <= longestArticle && c.first().Capitalised.Or(1) < 0.3
	isInTheWay := func(m Mention) bool {
		return m.Overlaps(c.Run) && (m.Start < c.Start || m.End() > c.End()) || isArticle && m.Start == c.Start+1 && m.End() == c.End()
	}
	return !slices.ContainsFunc(mentions, isInTheWay) && !strings.ContainsAny(c.Post.TextOf(c.Run), "\r\n")
}
