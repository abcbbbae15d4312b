package mention

import (
	"slices"
	"strings"
	"sync"

	"hybridseg/internal/intern"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/english"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// functionWords are those that a post in one language may have.
type functionWords struct {
	listed intern.Table
	rules  []func(spelling string) bool
}

// functionWordsByCode holds them for each language, gathered when a post needs them. Every language
// borrows from English. Under "" are those of all, for a language that we know nothing of.
func functionWordsByCode(languages []*lang.Language) map[string]func() *functionWords {
	byCode := map[string]func() *functionWords{}
	for _, l := range append(slices.Clip(languages), &lang.Language{}) {
		byCode[l.Code()] = sync.OnceValue(func() *functionWords {
			words := new(functionWords)
			for _, lender := range languages {
				if lender.Code() == l.Code() || lender == english.Language || l.Tag == "" {
					words.add(&lender.Vocabulary, lender.Code() == l.Code())
				}
			}
			return words
		})
	}
	return byCode
}

func (f *functionWords) add(v *lang.Vocabulary, withRule bool) {
	for word := range strings.FieldsSeq(v.FunctionWords) {
		hash := uint64(lexicon.HashWord(token.Fold(word)))
		if _, known := f.listed.Find(hash); !known {
			f.listed.Add(hash)
		}
	}
	if withRule && v.IsFunctionWord != nil {
		f.rules = append(f.rules, v.IsFunctionWord)
	}
}

func (k *Knowledge) functionWordsOf(post *Post) *functionWords {
	if words := k.functionWords[post.Language]; words != nil {
		return words()
	}
	return k.functionWords[""]()
}

// has reports whether a token of a post is one.
func (f *functionWords) has(post *Post, i int) bool {
	if f.lists(post, i) {
		return true
	}
	t := &post.Tokens[i]
	return slices.ContainsFunc(f.rules, func(is func(string) bool) bool { return is(post.Text[t.Start:t.End]) })
}

func (f *functionWords) lists(post *Post, i int) bool {
	_, listed := f.listed.Find(uint64(post.Words[i].Hash))
	return listed
}
