// Package wikimedia builds a knowledge base from Wikimedia's dumps. It streams them, in memory that
// grows with the things that it keeps and not with the dumps.
package wikimedia

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"hybridseg/ner/link"
)

// DefaultThings is how many things a knowledge base keeps, unless Options say otherwise.
const DefaultThings = 500_000

// Options say how to build a knowledge base. The zero value is the default.
type Options struct {
	// Wiki is the language code of the Wikipedia whose titles things go by. By default it is the one
	// in the name of an SQL dump, such as "rm" in rmwiki-20240301-page.sql.gz, or else "en".
	Wiki string
	// Things is how many of the most read articles to keep.
	Things int
	// OnProgress, if set, is called often while a dump is read.
	OnProgress func(path string, read, size int64)
}

// A Summary tells what went into a knowledge base.
type Summary struct {
	Wiki      string
	Articles  int // that the dumps have
	Things    int // those of them that were kept
	Redirects int // kept as names
	Items     int // things with a QID
}

// Build returns the file of a knowledge base. The dumps may be compressed and come in any order: a
// Wikipedia's page, redirect and page_props tables, page views, and Wikidata's entities as JSON. It
// needs the page table or Wikidata. The same dumps and options give the same bytes.
func Build(ctx context.Context, paths []string, options Options) ([]byte, Summary, error) {
	if options.Things = cmp.Or(options.Things, DefaultThings); options.Things < 0 || options.Things > link.MostThings {
		return nil, Summary{}, fmt.Errorf("a knowledge base holds from 1 to %d things, not %d", link.MostThings, options.Things)
	}
	dumps, err := sortDumps(paths)
	if err != nil {
		return nil, Summary{}, err
	}
	if options.Wiki, err = chooseWiki(options.Wiki, slices.Concat(dumps[pageTable], dumps[redirectTable], dumps[propsTable])); err != nil {
		return nil, Summary{}, err
	}
	c := newCatalog(options.Wiki, options.Things)
	c.hasPages = dumps[pageTable] != nil
	switch {
	case c.hasPages:
	case dumps[redirectTable] != nil || dumps[propsTable] != nil:
		return nil, Summary{}, errors.New("the redirect and page_props tables need the page table too: add page.sql.gz")
	case dumps[wikidataEntities] == nil:
		return nil, Summary{}, errors.New("no dump lists the articles: add page.sql.gz, or Wikidata's latest-all.json.gz")
	}

	for _, pass := range []struct {
		kind dumpKind
		read reader
	}{
		{pageViews, c.readViews},
		{pageTable, c.readArticles},
		{propsTable, c.readProps},
		{redirectTable, c.readRedirects},
		{pageTable, c.readRedirectTitles},
		{wikidataEntities, c.readItems},
	} {
		for _, path := range dumps[pass.kind] {
			if err := readDump(ctx, path, options.OnProgress, pass.read); err != nil {
				return nil, Summary{}, fmt.Errorf("%s: %w", path, err)
			}
		}
		c.trim()
	}
	if len(c.byTitle) == 0 {
		return nil, Summary{}, fmt.Errorf("the dumps have no article of the Wikipedia %q", options.Wiki)
	}
	return c.compile()
}

var wikiInName = regexp.MustCompile(`(?:^|[/\\])([a-z_]+)wiki-[^/\\]*$`)

// chooseWiki refuses the tables of two Wikipedias, whose page ids would be mixed up.
func chooseWiki(wiki string, tables []string) (string, error) {
	for _, path := range tables {
		named := wikiInName.FindStringSubmatch(path)
		if named == nil {
			continue
		}
		if wiki = cmp.Or(wiki, named[1]); wiki != named[1] {
			return "", fmt.Errorf("%s: by its name it is of the Wikipedia %q, not %q", path, named[1], wiki)
		}
	}
	return cmp.Or(wiki, "en"), nil
}
