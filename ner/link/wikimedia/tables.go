package wikimedia

import (
	"bufio"
	"strconv"
	"strings"

	"hybridseg/ner/link"
)

var pageColumns = []string{"page_id", "page_namespace", "page_title", "page_is_redirect", "page_len"}

// number gives 0 for what is none, which is no page's id.
func number(digits []byte) uint32 {
	n, _ := strconv.ParseUint(string(digits), 10, 32)
	return uint32(n)
}

func titleOf(stored []byte) string { return strings.ReplaceAll(string(stored), "_", " ") }

// readArticles ranks by length as well as views, which is all that it has without those.
func (c *catalog) readArticles(in *bufio.Reader) error {
	const bytesPerView = 1000
	return eachRow(in, pageColumns, func(row [][]byte) {
		if string(row[1]) == "0" && string(row[3]) == "0" {
			title := titleOf(row[2])
			if a := c.add(title, c.views.of(title)+float64(number(row[4]))/bytesPerView); a != nil {
				a.page = number(row[0])
			}
		}
	})
}

func (c *catalog) readProps(in *bufio.Reader) error {
	byPage := make(map[uint32]*article, len(c.byTitle))
	for _, a := range c.byTitle {
		byPage[a.page] = a
	}
	return eachRow(in, []string{"pp_page", "pp_propname", "pp_value"}, func(row [][]byte) {
		a := byPage[number(row[0])]
		if a == nil {
			return
		}
		switch string(row[1]) {
		case "wikibase_item":
			a.QID = qidOf(string(row[2]))
		case "wikibase-shortdesc":
			a.Description = link.Shorten(string(row[2]))
		case "disambiguation":
			a.Kind = link.Ambiguous
		}
	})
}

// readRedirects leaves out those that lead to a section, which is mostly about another thing.
func (c *catalog) readRedirects(in *bufio.Reader) error {
	return eachRow(in, []string{"rd_from", "rd_namespace", "rd_title", "rd_interwiki", "rd_fragment"}, func(row [][]byte) {
		if string(row[1]) != "0" || len(row[3])+len(row[4]) > 0 || len(c.redirects) >= mostNames*c.limit {
			return
		}
		if a := c.byTitle[titleOf(row[2])]; a != nil {
			c.redirects[number(row[0])] = a
		}
	})
}

func (c *catalog) readRedirectTitles(in *bufio.Reader) error {
	if len(c.redirects) == 0 {
		return nil
	}
	return eachRow(in, pageColumns, func(row [][]byte) {
		if a := c.redirects[number(row[0])]; a != nil && string(row[1]) == "0" {
			title := titleOf(row[2])
			a.addRedirect(title, c.views.of(title))
		}
	})
}
