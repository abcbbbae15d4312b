package unfit

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

// There is a file for each language. Its terms are keys, with "_" for a space, under the headings below.
//
//go:embed terms
var files embed.FS

// A kind is the heading that a term stands under.
type kind int

const (
	harmless  kind = iota // in this language, though another lists it
	swearing              // in this language
	doubtful              // unfit in this language, unless it is part of a name or a usual phrase
	expletive             // as unfit as certain, but said in passing, so it tells nothing of its post
	certain               // unfit in any language, and in any name
)

var headings = map[string]kind{"[harmless]": harmless, "[swearing]": swearing, "[doubtful]": doubtful, "[expletive]": expletive, "[unfit]": certain}

type term struct {
	spelling, lang string
	kind           kind
}

// holdsIn reports whether a term means in some language what it does in its own. All borrow from English.
func (t term) holdsIn(lang string) bool {
	return t.lang == lang || t.kind >= expletive || t.kind != harmless && (t.lang == "en" || t.lang == "ja")
}

const startBytes = 3 // three Latin letters, or one Japanese

type index struct {
	bySkeleton map[string][]term // each term, in all its forms
	byStart    map[string][]term // those of one word, to be found inside others
	openers    map[string]bool   // the first words of longer terms

	firstWords, starts sieve // which spare most words a look in the maps
}

// A sieve is a set of skeletons that may also hold a few by chance.
type sieve [1 << 11]uint64

func (s *sieve) place(word string) (cell *uint64, bit uint64) {
	const mixer = 0x9e3779b1
	var hash uint32
	for i := range len(word) {
		if i == 0 || word[i] != word[i-1] {
			hash = (hash + uint32(word[i])) * mixer
		}
	}
	return &s[hash>>21], 1 << (hash >> 15 % 64)
}

func (s *sieve) add(word string) {
	cell, bit := s.place(word)
	*cell |= bit
}

func (s *sieve) mayHold(word string) bool {
	cell, bit := s.place(word)
	return *cell&bit != 0
}

var terms = sync.OnceValue(func() *index {
	x := &index{bySkeleton: map[string][]term{}, byStart: map[string][]term{}, openers: map[string]bool{}}
	entries, _ := fs.ReadDir(files, "terms") // embedded files cannot fail
	for _, file := range entries {
		text, _ := fs.ReadFile(files, "terms/"+file.Name())
		t := term{lang: strings.TrimSuffix(file.Name(), ".txt")}
		for field := range strings.FieldsSeq(string(text)) {
			if kind, isHeading := headings[field]; isHeading {
				t.kind = kind
				continue
			}
			if first, _, isLonger := strings.Cut(field, "_"); isLonger {
				x.openers[first], t.spelling = true, strings.ReplaceAll(field, "_", " ")
				x.addForms(t)
			}
			t.spelling = strings.ReplaceAll(field, "_", "")
			x.addForms(t)
			if len(t.spelling) >= startBytes {
				x.starts.add(t.spelling[:startBytes])
				x.byStart[t.spelling[:startBytes]] = append(x.byStart[t.spelling[:startBytes]], t)
			}
		}
	}
	return x
})

func (x *index) addForms(t term) {
	for _, t.spelling = range append(plurals(t.spelling, t.lang), t.spelling) {
		first, _, _ := strings.Cut(t.spelling, " ")
		x.firstWords.add(first)
		skeleton := string(appendSkeleton(nil, t.spelling))
		x.bySkeleton[skeleton] = append(x.bySkeleton[skeleton], t)
	}
}

func plurals(word, lang string) []string {
	switch stem, last := word[:len(word)-1], word[len(word)-1:]; {
	case lang == "ja" || len(word) < startBytes || strings.HasSuffix(word, "ing"):
		return nil
	case lang == "de" && last == "e":
		return []string{word + "n"}
	case lang == "en" && last == "y":
		return []string{word + "s", stem + "ies"}
	case last == "s" || strings.HasSuffix(word, "ch") || lang == "es" && last == "n":
		return []string{word + "es"}
	case lang == "en":
		return []string{word + "s", word + "z"}
	}
	return []string{word + "s"}
}

// appendSkeleton appends a word with each run of a letter cut to one, which stretching does not change.
func appendSkeleton(b []byte, word string) []byte {
	for i := range len(word) {
		if i == 0 || word[i] != word[i-1] {
			b = append(b, word[i])
		}
	}
	return b
}

// stretches reports whether a word is a spelling of the same skeleton with some letters repeated.
func stretches(word, spelling string) bool {
	for i := range len(word) {
		if spelling != "" && word[i] == spelling[0] {
			spelling = spelling[1:]
		}
	}
	return spelling == ""
}
