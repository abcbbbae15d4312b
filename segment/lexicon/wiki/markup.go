package wiki

import (
	"bytes"
	"html"
	"iter"
	"regexp"
	"strings"
	"unicode"
)

// In prose, these control characters, which XML cannot hold, enclose the text of a link.
const (
	linkStart = "\x02"
	linkEnd   = "\x03"
)

// hole stands for what was taken out of a sentence, so that no n-gram spans it.
const hole = " | "

// deepestMarkup bounds the nesting that is followed, and with it the time that a page can take.
const deepestMarkup = 40

// prose yields the lines of an article's running text. Markup that is never closed stays as text.
func prose(wikitext string, spaces namespaces) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range bytes.Lines(withoutNested(withoutTags(wikitext), spaces)) {
			if text := proseOfLine(string(line)); text != "" && !yield(text) {
				return
			}
		}
	}
}

// opaqueTags hold no prose.
var opaqueTags = func() map[string]*regexp.Regexp {
	closers := map[string]*regexp.Regexp{}
	for name := range strings.FieldsSeq(`ref references gallery imagemap timeline graph mapframe maplink score math chem ce
		hiero code pre source syntaxhighlight nowiki table templatedata inputbox includeonly`) {
		closers[name] = regexp.MustCompile(`</(?i:` + name + `)\s*>`)
	}
	return closers
}()

var tagPattern = regexp.MustCompile(`^</?([A-Za-z][A-Za-z0-9]*)(?:[\s/][^<>]*)?>`)

// withoutTags takes out comments and HTML tags, and the contents of references and the like.
func withoutTags(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	unclosed := map[string]bool{}
	for {
		at := strings.IndexByte(text, '<')
		if at < 0 {
			out.WriteString(text)
			return out.String()
		}
		out.WriteString(text[:at])
		if text = text[at:]; strings.HasPrefix(text, "<!--") {
			_, text, _ = strings.Cut(text, "-->")
			continue
		}
		tag := tagPattern.FindStringSubmatch(text[:1+strings.IndexAny(text[1:], "<>")+1])
		if tag == nil {
			out.WriteByte('<')
			text = text[1:]
			continue
		}
		text = text[len(tag[0]):]
		name := strings.ToLower(tag[1])
		closer := opaqueTags[name]
		if closer != nil && !unclosed[name] && tag[0][1] != '/' && !strings.HasSuffix(tag[0], "/>") {
			if end := closer.FindStringIndex(text); end != nil {
				text = text[end[1]:]
			} else {
				unclosed[name] = true
			}
		}
		if closer != nil && name != "ref" || name == "br" {
			out.WriteString(hole)
		}
	}
}

// An opening is a template, table or link that has not been closed yet.
type opening struct {
	mark string
	at   int // in the output
}

// withoutNested takes out templates and tables, and leaves of each link what a reader sees.
func withoutNested(text string, spaces namespaces) []byte {
	out := make([]byte, 0, len(text))
	var open []opening
	closes := func(mark string) (int, bool) {
		for i := len(open) - 1; i >= 0; i-- {
			if o := open[i]; o.mark == mark {
				open = open[:i]
				return o.at, true
			} else if o.mark == "{{" && mark != "{|" {
				break
			}
		}
		return 0, false
	}
	for {
		at := strings.IndexAny(text, "{}[]|")
		if at < 0 || at == len(text)-1 {
			return append(out, text...)
		}
		out, text = append(out, text[:at]...), text[at:]
		mark := text[:2]
		switch {
		case mark == "{{", mark == "[[", mark == "{|" && startsLine(out):
			if len(open) == deepestMarkup {
				open = append(open[:0], open[1:]...)
			}
			open, out, text = append(open, opening{mark, len(out)}), append(out, mark...), text[2:]
			continue
		case mark == "}}", mark == "|}" && startsLine(out) && !strings.HasPrefix(text, "|}}"):
			if start, ok := closes(openerOf(mark)); ok {
				out, text = appendHole(out[:start]), text[2:]
				continue
			}
		case mark == "]]":
			if start, ok := closes("[["); ok {
				text = text[2:]
				alone := startsLine(out[:start]) && (text == "" || text[0] == '\n' || strings.HasPrefix(text, "[["))
				out = appendLink(out[:start], string(out[start+2:]), alone, spaces)
				continue
			}
		}
		out, text = append(out, text[0]), text[1:]
	}
}

func openerOf(closer string) string {
	if closer == "}}" {
		return "{{"
	}
	return "{|"
}

// startsLine reports whether only a short indent lies between the last line break and the end.
func startsLine(text []byte) bool {
	const longestIndent = 16
	before := bytes.TrimRight(text[max(0, len(text)-longestIndent):], " \t:")
	return len(before) == 0 || before[len(before)-1] == '\n'
}

func appendHole(out []byte) []byte {
	if startsLine(out) {
		return out
	}
	return append(out, hole...)
}

var mediaFile = regexp.MustCompile(`(?i)\.(jpe?g|png|gif|svg|tiff?|webp|xcf|og[gav]|opus|webm|mp[34g]|wav|flac|midi?|pdf|djvu|stl)\s*$`)

// appendLink appends what a reader sees of the link [[inner]]. A dump lists its namespaces but not
// their aliases, nor other wikis, so those are known by their form: "Star Trek: Voyager" has a space
// after its colon.
func appendLink(out []byte, inner string, alone bool, spaces namespaces) []byte {
	target, label, labelled := strings.Cut(inner, "|")
	target, inline := strings.CutPrefix(strings.TrimSpace(target), ":")
	if prefix, name, prefixed := strings.Cut(target, ":"); prefixed {
		known := spaces[namespaceKey(prefix)]
		elsewhere := known || !strings.HasPrefix(name, " ") && !strings.ContainsFunc(prefix, unicode.IsDigit)
		if elsewhere && !labelled || !inline && (known || elsewhere && alone || mediaFile.MatchString(name)) {
			return appendHole(out)
		}
	}
	if label == "" {
		label = target
	}
	return append(append(append(out, linkStart...), label...), linkEnd...)
}

var (
	externalLink = regexp.MustCompile(`\[(?:https?:|ftp:)?//[^\]]*\]`)
	magicWord    = regexp.MustCompile(`__[\p{Lu}\p{Lo}\p{M}_]+__`)
	emphasis     = strings.NewReplacer("'''''", "", "'''", "", "''", "")
)

// proseOfLine returns nothing for a heading, the remains of a table, or an item of a list with no
// link: in any language, most of those are citations.
func proseOfLine(line string) string {
	line = strings.TrimSpace(line)
	if line == "" || strings.ContainsAny(line[:1], "=|!{}") || strings.ContainsAny(line[:1], "*#;") && !strings.Contains(line, linkStart) {
		return ""
	}
	line = strings.TrimLeft(line, "*#;: ")
	if strings.Contains(line, "//") {
		line = externalLink.ReplaceAllLiteralString(line, hole)
	}
	if strings.Contains(line, "__") {
		line = magicWord.ReplaceAllLiteralString(line, "")
	}
	return html.UnescapeString(emphasis.Replace(line))
}
