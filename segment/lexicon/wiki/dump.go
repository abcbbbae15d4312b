package wiki

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// MediaWiki allows a page 2 MiB, which escaping can swell, and its XML is five elements deep.
const (
	largestElement = 8 << 20
	deepestElement = 32
	mostNamespaces = 4096
	longestTitle   = 1024
)

var errNotDump = errors.New("not a MediaWiki XML dump, plain or compressed with gzip, bzip2 or zstd")

// A page is the last revision of one of a dump's pages.
type page struct {
	title, namespace, model, text string
	redirect                      bool
}

// A dump reads the pages of one export, or of several in a row.
type dump struct {
	input      meteredReader
	decoder    *xml.Decoder
	open       []string // the elements that enclose the next token
	namespaces namespaces
}

// A meteredReader keeps the decoder from gathering an element of any size.
type meteredReader struct {
	io.Reader
	left int
}

func (m *meteredReader) Read(p []byte) (int, error) {
	if m.left <= 0 {
		return 0, fmt.Errorf("an element of the dump is over %d MiB, more than MediaWiki allows a page", largestElement>>20)
	}
	n, err := m.Reader.Read(p)
	m.left -= n
	return n, err
}

func newDump(plain io.Reader) *dump {
	d := &dump{input: meteredReader{Reader: plain}, namespaces: canonicalNamespaces()}
	d.decoder = xml.NewDecoder(&d.input)
	return d
}

// next returns the next page, or io.EOF.
func (d *dump) next() (p page, err error) {
	for {
		d.input.left = largestElement
		t, err := d.decoder.Token()
		if err != nil {
			return p, d.explain(err)
		}
		switch t := t.(type) {
		case xml.StartElement:
			name := t.Name.Local
			if len(d.open) == 0 && name != "mediawiki" || len(d.open) == deepestElement || len(name) > longestTitle {
				return p, errNotDump
			}
			d.open = append(d.open, name)
			p.redirect = p.redirect || name == "redirect"
			if name == "revision" {
				p.text = ""
			}
		case xml.EndElement:
			if d.open = d.open[:len(d.open)-1]; t.Name.Local == "page" {
				return p, nil
			}
		case xml.CharData:
			if err := d.take(&p, t); err != nil {
				return p, err
			}
		}
	}
}

// take puts text where its element belongs.
func (d *dump) take(p *page, text []byte) error {
	if len(d.open) == 0 {
		if len(bytes.Trim(text, " \t\r\n\ufeff")) > 0 {
			return errNotDump
		}
		return nil
	}
	switch d.open[len(d.open)-1] {
	case "namespace":
		if len(d.namespaces) < mostNamespaces && len(text) < longestTitle {
			d.namespaces[namespaceKey(string(text))] = true
		}
	case "title":
		p.title = string(text[:min(len(text), longestTitle)])
	case "ns":
		p.namespace = strings.TrimSpace(string(text))
	case "model":
		p.model = strings.TrimSpace(string(text))
	case "text":
		if len(text) > len(p.text) || len(bytes.TrimSpace(text)) > 0 { // not the spaces around a CDATA section
			p.text = string(text)
		}
	}
	return nil
}

func (d *dump) explain(err error) error {
	var syntax *xml.SyntaxError
	isSyntax := errors.As(err, &syntax)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), isSyntax && syntax.Msg == "unexpected EOF":
		return errors.New("the dump is cut short: download it again")
	case isSyntax && len(d.open) == 0, errors.Is(err, io.EOF) && d.decoder.InputOffset() == 0:
		return errNotDump
	}
	return err
}

// isArticle reports whether a page is wikitext in the main namespace. Dumps from before 2012 tell
// that only by the title.
func (d *dump) isArticle(p page) bool {
	prefix, _, prefixed := strings.Cut(p.title, ":")
	inMain := p.namespace == "0" || p.namespace == "" && (!prefixed || !d.namespaces[namespaceKey(prefix)])
	return inMain && (p.model == "" || p.model == "wikitext")
}

// namespaces is a set of their names, by namespaceKey.
type namespaces map[string]bool

func namespaceKey(name string) string {
	return strings.ToLower(strings.TrimSpace(strings.ReplaceAll(name, "_", " ")))
}

// canonicalNamespaces returns the English names that matter, which work in every language.
func canonicalNamespaces() namespaces {
	return namespaces{"file": true, "image": true, "media": true, "category": true}
}
