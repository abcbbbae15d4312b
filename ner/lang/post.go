package lang

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner/feature"
	"hybridseg/segment/token"
)

// A Post is a text whose language is yet to be told. Its words may overrule its labels, since Bluesky
// and Mastodon label a post with its author's setting, and Twitter often mistakes a short one.
type Post struct {
	Text   *feature.Post // its Words are set by English
	Labels []string      // as Code gives them, without those that name no language

	english      *feature.Reader // nil once it has read the text
	words, latin int
}

// noLanguage holds ISO's labels for that, and Twitter's for posts of only links, handles or hashtags.
var noLanguage = []string{"und", "zxx", "mul", "art", "qam", "qct", "qht", "qme", "qst", "unknown"}

// NewPost takes a text, its labels with commas between, and the reader of English.
func NewPost(text, labels string, english *feature.Reader) *Post {
	p, tokens := new(Post), new(feature.Post)
	tokens.Tokenise(text)
	p.Reset(tokens, labels, english)
	return p
}

// Reset is NewPost in the memory of p, for a text that has been tokenised.
func (p *Post) Reset(text *feature.Post, labels string, english *feature.Reader) {
	*p = Post{Text: text, Labels: p.Labels[:0], english: english}
	for label := range strings.SplitSeq(labels, ",") {
		if label == "" {
			continue
		}
		if code, _ := Code(strings.TrimSpace(label)); code != "" && !slices.Contains(noLanguage, code) {
			p.Labels = append(p.Labels, code)
		}
	}
	for _, t := range text.Tokens {
		if p.tells(t) {
			if p.words++; IsLatin(p.initial(t)) {
				p.latin++
			}
		}
	}
}

// English returns the words as English knows them. It reads them only once, and only if it is called.
func (p *Post) English() []*feature.Word {
	if p.english != nil {
		p.english.Describe(p.Text)
		p.english = nil
	}
	return p.Text.Words
}

// Labelled reports whether the post has one of some labels.
func (p *Post) Labelled(codes ...string) bool {
	return slices.ContainsFunc(p.Labels, func(label string) bool { return slices.Contains(codes, label) })
}

// Words returns how many words it has, beside hashtags, handles and links.
func (p *Post) Words() int { return p.words }

// LatinWords returns how many words are in Latin letters.
func (p *Post) LatinWords() int { return p.latin }

// AllLatin reports whether no word is in another script.
func (p *Post) AllLatin() bool { return p.latin == p.words }

// MostlyLatin reports whether at least half of the words are in Latin letters.
func (p *Post) MostlyLatin() bool { return 2*p.latin >= p.words }

// WrittenIn reports whether a third of the words are in a script other than Latin. A third is
// enough, since such posts mix in English freely.
func (p *Post) WrittenIn(script *unicode.RangeTable) bool {
	if p.AllLatin() {
		return false
	}
	count := 0
	for _, t := range p.Text.Tokens {
		if p.tells(t) && unicode.Is(script, p.initial(t)) {
			count++
		}
	}
	return 3*count >= p.words
}

// tells reports whether a token is a word, and not the mark that a repost has in every language.
func (p *Post) tells(t token.Token) bool { return IsWord(t.Kind) && t.In(p.Text.Text) != "RT" }

func (p *Post) initial(t token.Token) rune {
	r, _ := utf8.DecodeRuneInString(p.Text.Text[t.Start:])
	return r
}

// IsWord reports whether tokens of a kind tell languages apart.
func IsWord(kind token.Kind) bool { return kind == token.Word || kind == token.Contraction }

// IsLatin reports whether a word's initial is a Latin letter, plain or decorated, or a digit or sign of ASCII.
func IsLatin(initial rune) bool {
	const firstDecorated, lastDecorated = '𝐀', '𝚣'
	return initial < utf8.RuneSelf || unicode.Is(unicode.Latin, initial) || firstDecorated <= initial && initial <= lastDecorated
}
