package mention

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"hybridseg/internal/slab"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/ledger"
	"hybridseg/ner/internal/namekey"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A Name is what the candidates with the same letters share, however they are spaced, cased or stretched.
type Name struct {
	Form
	*tally                    // in the whole window
	typeSums          []int32 // likewise: the tagger's probabilities, added up by type
	asFirst, asLast   float32 // the tagger's probability for the longer names that it begins, and ends
	account, accepted account // of its candidates, and of its mentions
	acceptedAtFirst   account // of its mentions before feedback

	example Candidate // which has the Form
	index   int       // in nameTable.all
}

// A Form is a name in the fullest form that it has been met in.
type Form struct {
	lexicon.Entry
	Written bool         // it occurs as words, not only as a hashtag
	Hash    lexicon.Hash // of its letters
	Listed  string       // how the user's list spells it, if it is from there

	phrase        lexicon.Hash
	words, tokens int32
}

// Fuller reports whether a form is a better one to know its name by than another.
func (f *Form) Fuller(other *Form) bool {
	if f.Written != other.Written {
		return f.Written
	}
	return cmp.Or(cmp.Compare(f.tokens, other.tokens), cmp.Compare(f.phrase, other.phrase)) > 0
}

// A nameTable holds the names of a window.
type nameTable struct {
	all       []*Name
	byHash    map[lexicon.Hash]*Name
	byPhrase  []*Name              // for each of the split's phrases that has been counted
	spellings map[lexicon.Hash]int // the index of each in its FoundName

	knowledge *Knowledge
	split     *segment.Window
	ends      []account // for each of the split's phrases
	books
	names   slab.Slab[Name]
	letters []byte
}

func (t *nameTable) reset(knowledge *Knowledge, split *segment.Window, rest *ledger.Sum) {
	expected := len(split.Phrases) / 2
	t.knowledge, t.split, t.rest = knowledge, split, rest
	t.ends = slab.Zeros(t.ends, len(split.Phrases))
	t.all, t.byPhrase = t.all[:0], slab.Zeros(t.byPhrase, len(split.Phrases))
	if t.byHash == nil {
		t.byHash, t.spellings = make(map[lexicon.Hash]*Name, expected), make(map[lexicon.Hash]int, expected)
	}
	clear(t.byHash)
	clear(t.spellings)
	t.names.Reset(expected)
	t.rows.Reset(expected * t.rowLength())
}

// rowLength is that of a name's row: its tally, and then its sum for each type.
func (t *nameTable) rowLength() int { return len(tally{}) + len(t.knowledge.Types.Names) }

func (n *Name) goBy(row []int32) { n.tally, n.typeSums = (*tally)(row), row[len(tally{}):] }

// addUp gives a name the tally of the whole window, once these posts' candidates are counted.
func (t *nameTable) addUp(n *Name) { n.goBy(t.total(key(nameRow, n.Hash), n.account, t.rowLength())) }

// add returns a new name.
func (t *nameTable) add(form Form) *Name {
	n := &t.names.Take(1)[0]
	*n = Name{Form: form, account: account{fresh: t.newRow(t.rowLength())}, index: len(t.all)}
	n.goBy(n.account.fresh)
	t.all, t.byHash[form.Hash] = append(t.all, n), n
	return n
}

// count gives a candidate its name, and adds it to the name's tally.
func (t *nameTable) count(c *Candidate) {
	if c.Name = t.byPhrase[c.phrase]; c.Name == nil {
		if c.Name = t.nameOf(c); c.phrase != segment.NoPhrase {
			t.byPhrase[c.phrase] = c.Name
		}
	}
	if !c.Post.Silent {
		observe(c, t.rowFor(c.Post, &c.Name.account, t.rowLength()))
	}
}

// has reports whether a candidate spells a name of the window.
func (t *nameTable) has(c *Candidate) bool {
	hash := lexicon.HashWord(string(t.lettersOf(c)))
	return t.byHash[hash] != nil || t.rest.Read(key(nameRow, hash), nil)
}

// known returns the name of a candidate's phrase, if that has been a candidate anywhere in the window.
func (t *nameTable) known(c *Candidate) *Name {
	if t.byPhrase[c.phrase] == nil && t.split.Phrases[c.phrase].Segments > 0 && t.rest.Len() > 0 && t.has(c) {
		t.byPhrase[c.phrase] = t.nameOf(c)
		t.addUp(t.byPhrase[c.phrase])
	}
	return t.byPhrase[c.phrase]
}

// nameOf returns the name that a candidate spells, which it adds if it is new.
func (t *nameTable) nameOf(c *Candidate) *Name {
	letters := t.lettersOf(c)
	form := Form{Hash: lexicon.HashWord(string(letters)), Written: !c.isHashtag(), phrase: c.Post.Hash(c.Run), tokens: int32(c.Len)}
	n := t.byHash[form.Hash]
	if n == nil {
		n = t.add(form)
	} else if !form.Fuller(&n.Form) {
		return n
	}
	switch lex := t.knowledge.Lexicon; {
	case form.Written && c.phrase != segment.NoPhrase:
		form.words, form.Entry = int32(c.Len), t.split.Phrases[c.phrase].Entry
	case !form.Written && c.Len == 1:
		form.words = 1 + int32(strings.Count(c.Post.HashtagKey(c.Start), " "))
		form.Entry = lex.Entry(form.phrase^analysis.HashtagSalt, int(form.words))
	default:
		keys := c.keys(lex)
		form.words, form.Entry = int32(len(keys)), lex.Find(keys)
	}
	n.Form, n.example = form, *c
	return n
}

// keys returns a candidate's words, folded and unstretched.
func (c *Candidate) keys(lex *lexicon.Lexicon) []string {
	keys := make([]string, 0, c.Len)
	for i, t := range c.tokens() {
		if t.Kind == token.Hashtag {
			keys = append(keys, strings.Split(c.Post.HashtagKey(c.Start+i), " ")...)
		} else if t.Kind.InPhrase() {
			keys = append(keys, lex.Unstretch(token.Key(c.Post.Text[t.Start:t.End], t.Kind)))
		}
	}
	return keys
}

// lettersOf returns the letters of a candidate's keys, until the next call. Plain ASCII that is not
// stretched only needs lowering.
func (t *nameTable) lettersOf(c *Candidate) []byte {
	letters := t.letters[:0]
	for _, b := range []byte(c.Post.TextOf(c.Run)) {
		if 'A' <= b && b <= 'Z' {
			b += 'a' - 'A'
		}
		if n := len(letters); b >= utf8.RuneSelf || b == '&' || b == '+' || b == '#' && n > 0 || n > 1 && b == letters[n-1] && b == letters[n-2] {
			return namekey.AppendLetters(letters[:0], c.keys(t.knowledge.Lexicon)...)
		}
		if 'a' <= b && b <= 'z' || '0' <= b && b <= '9' {
			letters = append(letters, b)
		}
	}
	t.letters = letters
	return letters
}
