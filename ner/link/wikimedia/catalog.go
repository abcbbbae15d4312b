package wikimedia

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"hybridseg/ner/link"
)

const (
	mostNames   = 16  // of a thing: so many redirects, and so many of Wikidata's
	longestName = 255 // bytes, as for a title
)

// What a name has of its article's popularity. The dumps do not say which names people use.
const (
	bareTitleShare = 0.5
	labelShare     = 0.5
	aliasShare     = 0.1
	redirectShare  = 0.1 // and its own views
)

// A catalog holds the most popular of the articles so far.
type catalog struct {
	wiki     string
	limit    int
	hasPages bool // the page table says what the articles are

	views     views
	byTitle   map[string]*article
	redirects map[uint32]*article // by the redirect's page id
	articles  int                 // that were met
}

type article struct {
	link.Thing
	popularity        float64
	page              uint32
	redirects, labels []name
}

type name struct {
	text, language string
	weight         float32
}

func newCatalog(wiki string, limit int) *catalog {
	return &catalog{wiki: wiki, limit: limit, byTitle: map[string]*article{}, redirects: map[uint32]*article{}}
}

// noThing matches lists, years, and the pages outside the main namespace that Wikidata links to.
var noThing = regexp.MustCompile(`^(Lists? of |\d+$|Main Page$|(Category|Template|Wikipedia|Portal|Module|Help|Draft):\S)`)

// add returns nil for a title that is no thing's.
func (c *catalog) add(title string, popularity float64) *article {
	if title == "" || len(title) > longestName || !utf8.ValidString(title) || noThing.MatchString(title) {
		return nil
	}
	if len(c.byTitle) > c.limit+c.limit/4 {
		c.trim()
	}
	a := &article{Thing: link.Thing{Title: title}, popularity: 1 + popularity}
	c.byTitle[title], c.articles = a, c.articles+1
	return a
}

func (c *catalog) ranked() []*article {
	return slices.SortedFunc(maps.Values(c.byTitle), func(a, b *article) int {
		return cmp.Or(cmp.Compare(b.popularity, a.popularity), strings.Compare(a.Title, b.Title))
	})
}

func (c *catalog) trim() {
	if len(c.byTitle) > c.limit {
		for _, a := range c.ranked()[c.limit:] {
			delete(c.byTitle, a.Title)
		}
	}
}

// addRedirect keeps the most read, and of those that are read alike the shortest.
func (a *article) addRedirect(title string, views float64) {
	if len(title) > longestName {
		return
	}
	added := name{text: title, weight: float32(views + float64(redirectShare*a.popularity))}
	at, _ := slices.BinarySearchFunc(a.redirects, added, func(x, y name) int {
		return cmp.Or(cmp.Compare(y.weight, x.weight), len(x.text)-len(y.text))
	})
	if at < mostNames {
		a.redirects = slices.Insert(a.redirects[:min(len(a.redirects), mostNames-1)], at, added)
	}
}

// addLabel keeps a name to its language, unless it is English too.
func (a *article) addLabel(text, language string, share float64) {
	if language, _, _ = strings.Cut(language, "-"); language == "en" || language == "mul" {
		language = ""
	}
	isKnown := func(n name) bool { return n.text == text && (n.language == "" || n.language == language) }
	if text != "" && len(text) <= longestName && len(a.labels) < mostNames && !slices.ContainsFunc(a.labels, isKnown) {
		a.labels = append(a.labels, name{strings.Clone(text), language, float32(share * a.popularity)})
	}
}

func (a *article) aliases() []link.Alias {
	aliases := []link.Alias{{Name: a.Title, Weight: a.popularity}}
	if bare, qualifier := a.Split(); qualifier != "" {
		aliases = append(aliases, link.Alias{Name: bare, Weight: bareTitleShare * a.popularity})
	}
	for i, n := range slices.Concat(a.redirects, a.labels) {
		alias := link.Alias{Name: n.text, Weight: float64(n.weight), Language: n.language, Sources: link.Curated}
		if i < len(a.redirects) {
			alias.Sources = link.Redirect
		}
		aliases = append(aliases, alias)
	}
	for i, alias := range aliases {
		if a.Kind == link.Concept {
			aliases[i].Case = link.Lower
		} else if alias.Name == strings.ToUpper(alias.Name) && alias.Name != strings.ToLower(alias.Name) {
			aliases[i].Case = link.Upper
		}
	}
	return aliases
}

func (c *catalog) compile() ([]byte, Summary, error) {
	var builder link.Builder
	articles := c.ranked()
	summary := Summary{Wiki: c.wiki, Articles: c.articles, Things: len(articles)}
	*c = catalog{} // so that the builder has its memory
	for i, a := range articles {
		builder.Add(a.Thing, a.popularity, a.aliases())
		if summary.Redirects += len(a.redirects); a.QID != 0 {
			summary.Items++
		}
		articles[i] = nil
	}
	file, err := builder.Bytes()
	return file, summary, err
}
