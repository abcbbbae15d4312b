package mention

import (
	"cmp"
	"strings"

	"hybridseg/ner/internal/analysis"
	"hybridseg/segment/lexicon"
)

// A Text is one of the different texts among some posts.
type Text struct {
	analysis.Stored
	// Silent texts get mentions, but are no evidence: they are foreign, or worded like another that
	// speaks for both. So a thousand reposts are one opinion.
	Silent bool
	copies int
}

// DistinctTexts returns the posts' different texts, and each post's index among them.
func DistinctTexts(posts []analysis.Stored) (texts []Text, textOf []int32) {
	texts, textOf = make([]Text, 0, len(posts)), make([]int32, len(posts))
	speakers := make(map[lexicon.Hash]int32, len(posts)) // by wording
	repeats := map[reading]int32{}                       // the other texts
	for i, post := range posts {
		at := int32(len(texts))
		if speaker, heard := speakers[post.Wording()]; !heard {
			speakers[post.Wording()] = at
		} else if mine, theirs := readingOf(post), readingOf(texts[speaker].Stored); mine == theirs {
			at = speaker
		} else if repeat, seen := repeats[mine]; seen {
			at = repeat
		} else if mine.before(theirs) {
			speakers[post.Wording()], repeats[theirs] = at, speaker
		} else {
			repeats[mine] = at
		}
		if int(at) == len(texts) {
			texts = append(texts, Text{Stored: post, Silent: post.Foreign()})
		}
		texts[at].copies++
		textOf[i] = at
	}
	for _, at := range repeats {
		texts[at].Silent = true
	}
	return texts, textOf
}

// A reading is a text and how well it was read, which its label may decide.
type reading struct {
	rank           int // 0 by the judge's own tagger, 1 by another, 2 by none
	text, language string
}

func readingOf(post analysis.Stored) reading {
	switch {
	case post.Foreign():
		return reading{2, post.Text(), post.Language()}
	case !post.ByEnglishTagger():
		return reading{1, post.Text(), post.Language()}
	}
	return reading{0, post.Text(), post.Language()}
}

// before says which of two readings of one wording speaks for both.
func (r reading) before(other reading) bool {
	return cmp.Or(cmp.Compare(r.rank, other.rank), strings.Compare(r.text, other.text), strings.Compare(r.language, other.language)) < 0
}
