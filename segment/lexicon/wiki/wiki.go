// Package wiki builds a lexicon from a MediaWiki XML dump in any language, in one pass and in
// bounded memory.
package wiki

import (
	"context"
	"errors"
	"io"
	"strings"

	"hybridseg/internal/decompress"
	"hybridseg/segment/lexicon"
)

// Options say how to build a lexicon.
type Options struct {
	// Under is the lexicon that the dump adds to, or nil. The shipped taggers need the shipped one.
	Under *lexicon.Lexicon
	// CountsMemory is the most bytes that the counts may take. Reading needs PageMemory more.
	CountsMemory int64
	// OnPage, if set, is called after each page.
	OnPage func(Summary)
}

// PageMemory is the most that reading the largest page takes, in bytes.
const PageMemory = 8 * largestElement

// A Summary tells what a dump has held so far, and at the end what was kept of it.
type Summary struct {
	Articles, Redirects, OtherPages int64
	Words                           int64 // of prose

	KeptWords, KeptPhrases int64
	// Forgotten is 0 if all counts are exact. Otherwise memory ran short, and phrases that had been
	// seen up to so many times were dropped to make room.
	Forgotten int
}

// Build reads a dump, plain or compressed with gzip, bzip2 or zstd, and writes a lexicon file. The
// same dump and options give the same bytes.
func Build(ctx context.Context, out io.Writer, in io.Reader, options Options) (Summary, error) {
	if err := options.Under.CheckRoom(); err != nil {
		return Summary{}, err
	}
	c := &counter{counts: newCounts(options.CountsMemory)}
	summary, err := c.addDump(ctx, in, options.OnPage)
	if err != nil {
		return summary, err
	}
	if summary.Words == 0 {
		return summary, errors.New("the dump has no article with text: use one named pages-articles, not a stub")
	}
	m := newMerger(options.Under, summary.Words)
	cells := c.finish(m.keeps)
	m.findLanguage(cells)
	for kept := range cells {
		if kept.words == 1 {
			summary.KeptWords++
		} else {
			summary.KeptPhrases++
		}
	}
	summary.Forgotten = int(c.forgot)
	return summary, m.layer(cells).Write(out)
}

func (c *counter) addDump(ctx context.Context, in io.Reader, onPage func(Summary)) (s Summary, err error) {
	plain, err := decompress.NewReader(in)
	if err != nil {
		return s, err
	}
	defer plain.Close() //nolint:errcheck // only read
	d := newDump(plain)
	for err == nil {
		var p page
		if p, err = d.next(); err != nil {
			break
		}
		switch {
		case !d.isArticle(p):
			s.OtherPages++
		case p.isRedirect():
			s.Redirects++
			c.addTitle(p.title)
		default:
			c.addTitle(p.title)
			c.addArticle(p.text, d.namespaces)
		}
		if s.Articles, s.Words = c.articles, c.words; onPage != nil {
			onPage(s)
		}
		err = ctx.Err()
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return s, err
}

// isRedirect also knows one in an old dump, which does not mark them.
func (p page) isRedirect() bool {
	const mark = "#redirect"
	return p.redirect || len(p.text) > len(mark) && strings.EqualFold(p.text[:len(mark)], mark)
}
