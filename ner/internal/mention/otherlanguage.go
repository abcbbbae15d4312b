package mention

import (
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/segment/lexicon"
)

// The judge learned from English, and reads nothing else. A post in another language goes by its own
// tagger, and by what that tagger says of the same words in the window's other posts. So no word of one
// language is evidence for a name that another spells alike.

// The columns of a row on some words in one language.
const (
	guessed            = iota
	guessedProbability // their sum
	guessedColumns
)

func guessedKey(post *Post, run analysis.Run) uint64 {
	return key(guessedRow, post.Hash(run).Then(lexicon.HashWord(post.Language)))
}

// addOtherLanguages adds the mentions of the posts that a shipped tagger for another language has read.
func addOtherLanguages(w *Window, mentions Mentions) {
	w.countGuesses()
	for i := range w.Posts {
		if post := &w.Posts[i]; post.OtherLanguage {
			mentions[i], _ = likeliestSpans(w, post, w.pooledProbability)
			for at := range mentions[i] {
				w.retypeKnown(&mentions[i][at])
			}
		}
	}
}

// retypeKnown makes a product of a word that is known to name one. These taggers have met few of
// today's, and only the English one has learned to weigh what is known.
func (w *Window) retypeKnown(m *Mention) {
	known := int(w.Priors.TypeOfName(m.Name.phrase)) - 1
	if m.Len == 1 && known >= 0 && known < len(w.Types.Kinds) && w.Types.Kinds[known] == entitytype.Product {
		m.Type = entitytype.ID(known)
	}
}

func (w *Window) countGuesses() {
	for i := range w.Posts {
		post := &w.Posts[i]
		if !post.OtherLanguage || post.Silent {
			continue
		}
		for run, guesses := range post.Guesses.ByRun() {
			key := guessedKey(post, run)
			a := w.guessed[key]
			row := w.names.rowFor(post, &a, guessedColumns)
			row[guessed], row[guessedProbability] = row[guessed]+1, row[guessedProbability]+int32(guesses.Total())
			w.guessed[key] = a
		}
	}
}

// pooledProbability draws the tagger's probability toward its mean for the same words.
func (w *Window) pooledProbability(post *Post, run analysis.Run, own analysis.Probability) analysis.Probability {
	const ownWeight, pooledWeight = 1, 1
	if run.Len > 1 && strings.ContainsAny(post.TextOf(run), "#＃\n") {
		return 0 // the edited text that these taggers mostly learned from has no lists of lines or hashtags
	}
	if run.Len == 1 && post.Tokens[run.Start].Case == feature.Lower && w.functionWordsOf(post).lists(post, run.Start) {
		return 0
	}
	key := guessedKey(post, run)
	row := w.names.total(key, w.guessed[key], guessedColumns)
	if row[guessed] == 0 {
		return own
	}
	return analysis.Probability((ownWeight*int32(own) + pooledWeight*row[guessedProbability]/row[guessed]) / (ownWeight + pooledWeight))
}
