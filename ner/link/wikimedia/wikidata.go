package wikimedia

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"hybridseg/ner/link"
)

const longestItem = 64 << 20 // bytes; Wikidata allows about 4 MB, which escaping swells

// languages are those whose names are kept. "mul" has the names that most languages share.
var languages = []string{"en", "mul", "es", "pt", "pt-br", "fr", "de", "ja", "hi", "ta", "ml"}

// classes gives the kind of the commonest values of "instance of".
var classes = map[string]link.Kind{
	"Q5":       link.Person,
	"Q6256":    link.Place,        // country
	"Q515":     link.Place,        // city
	"Q43229":   link.Organization, // organization
	"Q4830453": link.Organization, // business
	"Q891723":  link.Organization, // public company
	"Q7278":    link.Organization, // political party
	"Q215380":  link.Organization, // musical group
	"Q3918":    link.Organization, // university
	"Q476028":  link.Team,         // football club
	"Q847017":  link.Team,         // sports club
	"Q11424":   link.Work,         // film
	"Q5398426": link.Work,         // television series
	"Q482994":  link.Work,         // album
	"Q7889":    link.Work,         // video game
	"Q7725634": link.Work,         // literary work
	"Q4167410": link.Ambiguous,
}

func qidOf(id string) uint32 { return number([]byte(strings.TrimPrefix(id, "Q"))) }

// readItems takes an item a line, within an array or not.
func (c *catalog) readItems(in *bufio.Reader) error {
	site, open, found := c.wiki+"wiki", false, false
	mark := []byte(`"` + site + `"`)
	err := eachLine(in, longestItem, func(line []byte) error {
		switch line = bytes.TrimSuffix(line, []byte(",")); {
		case len(line) <= 1:
			open = open && string(line) != "]" || string(line) == "["
		case line[0] != '{' || line[len(line)-1] != '}':
			return errors.New("not one whole item: the dump is damaged or cut short, or has not an item a line")
		case bytes.Contains(line, mark): // nine items in ten have no article
			if !gjson.ValidBytes(line) {
				return errors.New("not valid JSON: the dump is damaged")
			}
			item := gjson.ParseBytes(line).Map()
			found = c.addItem(item, item["sitelinks"].Get(site+".title").Str) || found
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case open:
		return errCutShort
	case !found && !c.hasPages:
		return errors.New("it has no Wikidata item with an article in " + site)
	}
	return nil
}

// addItem reports whether the item has an article. With no page table, items are ranked by the
// Wikipedias that have one, as well as by views.
func (c *catalog) addItem(item map[string]gjson.Result, title string) bool {
	a := c.byTitle[title]
	if a == nil && !c.hasPages && title != "" {
		sites := float64(len(item["sitelinks"].Map()))
		a = c.add(strings.Clone(title), c.views.of(title)+float64(sites*sites))
	}
	if a == nil {
		return title != ""
	}
	a.QID = qidOf(item["id"].Str)
	a.Description = cmp.Or(a.Description, strings.Clone(link.Shorten(item["descriptions"].Get("en.value").Str)))
	first, _ := utf8.DecodeRuneInString(item["labels"].Get("en.value").Str)
	if a.Kind = cmp.Or(a.Kind, kindOfItem(item["claims"])); a.Kind == link.Unknown && unicode.IsLower(first) {
		a.Kind = link.Concept
	}
	a.labels = nil
	for _, language := range languages { // labels first, should there be no room for all
		a.addLabel(item["labels"].Get(language+".value").Str, language, labelShare)
	}
	for _, language := range languages {
		for _, alias := range item["aliases"].Get(language + ".#.value").Array() {
			a.addLabel(alias.Str, language, aliasShare)
		}
	}
	return true
}

func kindOfItem(claims gjson.Result) link.Kind {
	const instanceOf, pointInTime, coordinates = "P31", "P585", "P625"
	for _, class := range claims.Get(instanceOf + ".#.mainsnak.datavalue.value.id").Array() {
		if kind := classes[class.Str]; kind != link.Unknown {
			return kind
		}
	}
	switch {
	case claims.Get(pointInTime).Exists():
		return link.Event
	case claims.Get(coordinates).Exists():
		return link.Place
	}
	return link.Unknown
}
