package mention

import (
	"slices"

	"hybridseg/internal/intern"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/namekey"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// Lessons are names that earlier windows have established. They need no recogniser, so they are
// found in lower case and in a window too thin to teach them again. The zero value has none.
type Lessons struct {
	openings intern.Table            // the hashes of their first words
	byWords  map[lexicon.Hash]string // each one's type
	byLetter map[lexicon.Hash]string // likewise, for hashtags
}

// NewLessons takes each name's type.
func NewLessons(types map[string]string) Lessons {
	l := Lessons{intern.New(len(types)), make(map[lexicon.Hash]string, len(types)), make(map[lexicon.Hash]string, len(types))}
	for name, entityType := range types {
		keys := token.Keys(name)
		if len(keys) == 0 {
			continue
		}
		if _, known := l.openings.Find(uint64(lexicon.HashWord(keys[0]))); !known {
			l.openings.Add(uint64(lexicon.HashWord(keys[0])))
		}
		// Two spellings may hash alike, and the map's order must not show.
		words, letters := lexicon.HashWords(keys), namekey.Hash(keys...)
		l.byWords[words], l.byLetter[letters] = max(l.byWords[words], entityType), max(l.byLetter[letters], entityType)
	}
	return l
}

// addTaught adds the lessons' mentions, in place of any pieces of them, but never inside a longer name.
func addTaught(w *Window, mentions Mentions) {
	const confidence = 0.8
	if w.Lessons == nil || len(w.Lessons.byWords) == 0 {
		return
	}
	for i := range w.Posts {
		post := &w.Posts[i]
		for start := range post.Words {
			run, entityType := w.Lessons.longestAt(post, start)
			isWholeOrMore := func(m Mention) bool {
				return m.Overlaps(run) && (m.Len >= run.Len || m.Start < run.Start || m.End() > run.End())
			}
			if run.Len == 0 || post.mayBePlain(run) || slices.ContainsFunc(mentions[i], isWholeOrMore) {
				continue
			}
			if id := slices.Index(w.Types.Names, entityType); id >= 0 {
				m := Mention{Candidate{Post: post, Run: run}, entitytype.ID(id), confidence}
				m.Name = w.names.nameOf(&m.Candidate)
				mentions[i] = append(slices.DeleteFunc(mentions[i], func(piece Mention) bool { return piece.Overlaps(run) }), m)
			}
		}
	}
}

// mayBePlain reports whether a run is a lone word that may be a plain one of a language other than
// English: one that we do not read, or whose tagger hardly takes it for a name.
func (p *Post) mayBePlain(r analysis.Run) bool {
	const least = 25 // 0.1
	return r.Len == 1 && p.Tokens[r.Start].Kind != token.Hashtag && (p.Foreign || p.OtherLanguage && p.Guesses.On(r).Total() < least)
}

func (l *Lessons) longestAt(post *Post, start int) (longest analysis.Run, entityType string) {
	first := post.Words[start].Hash
	if first != 0 && post.Tokens[start].Kind == token.Hashtag {
		if entityType, taught := l.byLetter[namekey.Hash(post.HashtagKey(start))]; taught {
			return analysis.Run{Start: start, Len: 1}, entityType
		}
	}
	if _, opens := l.openings.Find(uint64(first)); !opens {
		return longest, ""
	}
	for run := (analysis.Run{Start: start, Len: 1}); run.End() <= len(post.Words) && (run.Len == 1 || post.Words[run.End()-1].Joins) && run.Len <= lexicon.MaxWords; run.Len++ {
		if taught, found := l.byWords[post.Hash(run)]; found {
			longest, entityType = run, taught
		}
	}
	return longest, entityType
}

// IsDistinctive reports whether a name could mean little else, even in lower case. First names,
// common surnames and phrases of everyday words could.
func (k *Knowledge) IsDistinctive(name string) bool {
	const shortest, rareInProse, rareInPosts = 3, 4e-6, 1e-4
	keys := token.Keys(name)
	if len(keys) == 0 || len(name) < shortest {
		return false
	}
	if entry := k.Lexicon.Find(keys); entry.Frequency > 0 && entry.Capitalised.Or(1) < 0.8 {
		return false
	}
	if len(keys) > 1 {
		return slices.ContainsFunc(keys, func(key string) bool {
			word := k.Lexicon.Word(lexicon.HashWord(key))
			return word.PostFrequency == 0 || word.PostFrequency.Probability() < rareInPosts || word.PostCapitalised.Or(0) > 0.5
		})
	}
	word := k.Lexicon.Word(lexicon.HashWord(keys[0]))
	return word.Lists&lexicon.FirstName == 0 && word.English >= 0 && word.PostCapitalised.Or(1) > 0.4 &&
		(word.Frequency == 0 || word.Frequency.Probability() < rareInProse)
}
