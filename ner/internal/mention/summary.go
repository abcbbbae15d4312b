package mention

import (
	"slices"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/namekey"
	"hybridseg/segment/lexicon"
)

// A Summary is what was found in a window, with all that coreference needs. It outlasts the Window,
// and holds no post's text.
type Summary struct {
	Texts       []Said
	Occurrences [][]Occurrence // for each of Texts, in text order
	Names       []FoundName
	Samples     []Sample // for subtypes
	Rounds      int      // of feedback
	Phrases     Phrases  // empty until FindPhrases fills it
}

// Said is what a Summary keeps of a Text.
type Said struct {
	Wording  lexicon.Hash
	Silent   bool
	Language string // its code, if it is known not to be English
}

// A Sample is the words around one mention.
type Sample struct {
	Text, Occurrence int32
	Context          []lexicon.Hash
}

// An Occurrence is a mention as a Summary keeps it.
type Occurrence struct {
	Start, End int32 // in bytes
	Name       int32 // index into Summary.Names
	Spelling   int32 // index into that name's Spellings
	Confidence float32
	Type       entitytype.ID
}

// A FoundName is a name that has a mention.
type FoundName struct {
	Form
	Words     []string // the keys of that form; none for a user's name
	Letters   string   // of Words
	Spellings []Spelling
	Capitals  bool // it was written in capitals, as an acronym is
}

// Summarize takes the texts that a window was loaded with, and what Find found in it.
func Summarize(w *Window, texts []Text, mentions Mentions) *Summary {
	s := &Summary{Texts: make([]Said, len(texts)), Occurrences: make([][]Occurrence, len(texts)), Rounds: w.Split.Rounds}
	indexOf, total := slices.Repeat([]int32{-1}, len(w.names.all)), 0 // in s.Names
	found := make([]*Name, 0, len(w.names.all))
	for _, inPost := range mentions {
		for i := range inPost {
			if name := inPost[i].Name; indexOf[name.index] < 0 {
				indexOf[name.index], found = int32(len(found)), append(found, name)
			}
		}
		total += len(inPost)
	}
	s.Names = make([]FoundName, len(found))
	for i, name := range found {
		if s.Names[i].Form = name.Form; name.Listed == "" {
			words := name.example.keys(w.Lexicon)
			for i, word := range words {
				words[i] = w.kept.Copy(word)
			}
			s.Names[i].Words, s.Names[i].Letters = words, namekey.Letters(words)
		}
	}

	all := make([]Occurrence, 0, total)
	for text, inPost := range mentions {
		prefetchSpelling(mentions, text)
		s.Texts[text] = Said{Wording: texts[text].Wording(), Silent: texts[text].Silent}
		if post := &w.Posts[text]; len(inPost) > 0 && (post.OtherLanguage || post.Foreign) {
			s.Texts[text].Language = w.kept.Copy(post.Language)
		}
		for i := range inPost {
			m := &inPost[i]
			name, span := indexOf[m.Name.index], m.Post.Span(m.Run)
			all = append(all, Occurrence{int32(span.Start), int32(span.End), name, countSpelling(w, &m.Candidate, &s.Names[name]), m.Confidence, m.Type})
		}
		s.Occurrences[text] = all[len(all)-len(inPost):]
	}
	return s
}

// SegmentSpans returns each post's segments and listed names, in text order.
func SegmentSpans(w *Window) [][]analysis.Span {
	byPost := make([][]analysis.Span, len(w.Posts))
	for i := range w.Posts {
		post := &w.Posts[i]
		segments := w.Segments(post)
		spans := make([]analysis.Span, 0, len(segments)+len(post.Listings))
		for _, s := range segments {
			spans = append(spans, post.Span(RunOf(s)))
		}
		for _, listing := range post.Listings {
			spans = append(spans, post.Span(listing.Run))
		}
		if byPost[i] = spans; len(post.Listings) > 0 {
			slices.SortFunc(spans, func(a, b analysis.Span) int { return a.Start - b.Start })
		}
	}
	return byPost
}
