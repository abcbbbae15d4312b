package wiki

import (
	"math"
	"strings"
	"unicode"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A counter counts the words and phrases of articles.
type counter struct {
	*counts
	articles, words int64

	plain  []byte
	links  []span
	tokens []token.Token
	run    []word
}

type span struct{ start, end int32 }

// A word is a token that can be in a phrase.
type word struct {
	hash                     lexicon.Hash
	middle                   bool // of a sentence
	capitalised, allCapitals bool
	cased                    bool
	link                     int // one more than the index of the link that it is in; or 0
}

// addTitle counts an article's or a redirect's title, less a qualifier such as "(band)".
func (c *counter) addTitle(title string) {
	title, _, _ = strings.Cut(title, " (")
	c.tokens = token.Append(c.tokens[:0], title)
	var hashes []lexicon.Hash
	var h lexicon.Hash
	for i, t := range c.tokens {
		if !t.Kind.InPhrase() || i == lexicon.MaxWords {
			return
		}
		h = h.Then(lexicon.HashWord(token.Key(t.In(title), t.Kind)))
		hashes = append(hashes, h)
	}
	c.update(hashes, func(at *cell, n int) { at.title = at.title || n == len(hashes) })
}

// update changes the cells of phrases that each extend the one before, and tells each what it leads to.
func (c *counter) update(hashes []lexicon.Hash, change func(at *cell, words int)) {
	lead, leadsName := uint16(0), false
	for n := len(hashes); n > 0; n-- {
		at := c.obtain(hashes[n-1], n)
		change(at, n)
		at.lead, at.leadsName = max(at.lead, lead), at.leadsName || leadsName
		lead, leadsName = max(lead, at.worth()), leadsName || at.isName()
	}
}

func (c *counter) addArticle(wikitext string, spaces namespaces) {
	const longestLine = 1 << 16 // bounds the memory of a line's tokens
	c.articles++
	for line := range prose(wikitext, spaces) {
		for ; len(line) > longestLine; line = line[longestLine:] {
			c.addLine(line[:longestLine])
		}
		c.addLine(line)
	}
}

// addLine counts each run of words between punctuation.
func (c *counter) addLine(marked string) {
	line := c.unmark(marked)
	c.tokens = token.Append(c.tokens[:0], line)
	link, middle := 0, false
	for _, t := range c.tokens {
		spelling := t.In(line)
		if !t.Kind.InPhrase() {
			c.addRun()
			middle = middle && spelling == ","
			continue
		}
		w := word{hash: lexicon.HashWord(token.Key(spelling, t.Kind)), middle: middle}
		w.readCase(spelling)
		for link < len(c.links) && c.links[link].end <= t.Start {
			link++
		}
		if link < len(c.links) && c.links[link].start < t.End {
			w.link = link + 1
		}
		c.run, middle = append(c.run, w), true
	}
	c.addRun()
}

// unmark returns a line without the marks of its links, and notes where those were whole phrases.
func (c *counter) unmark(line string) string {
	c.plain, c.links = c.plain[:0], c.links[:0]
	start := -1
	for i := range len(line) {
		switch line[i] {
		case linkStart[0]:
			start = len(c.plain)
		case linkEnd[0]:
			if start >= 0 && c.isPhrase(string(c.plain[start:])) {
				c.links = append(c.links, span{int32(start), int32(len(c.plain))})
			}
			start = -1
		default:
			c.plain = append(c.plain, line[i])
		}
	}
	return string(c.plain)
}

// isPhrase reports whether no punctuation parts the words of a text, as it does in "Paris, Texas".
func (c *counter) isPhrase(text string) bool {
	c.tokens = token.Append(c.tokens[:0], text)
	for i := 2; i < len(c.tokens); i++ {
		if !c.tokens[i-1].Kind.InPhrase() && c.tokens[i].Kind.InPhrase() {
			return false
		}
	}
	return len(c.tokens) > 0
}

func (w *word) readCase(spelling string) {
	var upper, lower int
	for _, r := range spelling {
		if unicode.IsUpper(r) {
			upper++
		} else if unicode.IsLower(r) {
			lower++
		}
	}
	w.cased, w.capitalised, w.allCapitals = upper+lower > 0, upper > 0, upper > 1 && lower == 0
}

// addRun counts the n-grams of the words gathered, and starts a new run.
func (c *counter) addRun() {
	run := c.run
	c.run, c.words = run[:0], c.words+int64(len(run))
	var room [lexicon.MaxWords]lexicon.Hash
	for start, first := range run {
		linked := 0 // words in the link that starts here
		if first.link != 0 && (start == 0 || run[start-1].link != first.link) {
			for start+linked < len(run) && run[start+linked].link == first.link {
				linked++
			}
		}
		hashes, h, uncrossed := room[:0], lexicon.Hash(0), 0
		for _, w := range run[start:min(len(run), start+lexicon.MaxWords)] {
			// Once memory is short, a phrase is counted only when the one that starts it has been seen.
			if c.full && len(hashes) >= max(1, linked) && !c.has(h) {
				break
			}
			if uncrossed == len(hashes) && w.link == first.link {
				uncrossed++
			}
			h = h.Then(w.hash)
			hashes = append(hashes, h)
		}
		c.update(hashes, func(at *cell, n int) {
			at.addOccurrence(uint16(c.articles), n == linked)
			if n > uncrossed && at.crossings < math.MaxUint16 {
				at.crossings++
			}
			if last := run[start+n-1]; first.middle && first.cased {
				at.addCase(first.capitalised && (last.capitalised || !last.cased), first.allCapitals)
			}
		})
	}
}

func (c *cell) addOccurrence(article uint16, linked bool) {
	if c.count < math.MaxUint32 {
		c.count++
	}
	if c.lastArticle != article || c.articles == 0 {
		if c.articles == math.MaxUint16 {
			c.articles, c.linkedIn = c.articles/2, c.linkedIn/2
		}
		c.articles++
		c.lastArticle, c.linkedInLast = article, false
	}
	if linked && !c.linkedInLast {
		c.linkedIn++
		c.linkedInLast = true
	}
}

func (c *cell) addCase(capitalised, allCapitals bool) {
	if c.middle == math.MaxUint16 {
		c.middle, c.capitalised, c.allCapitals = c.middle/2, c.capitalised/2, c.allCapitals/2
	}
	c.middle++
	if capitalised {
		c.capitalised++
	}
	if allCapitals {
		c.allCapitals++
	}
}
