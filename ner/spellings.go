package ner

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/segment/token"
)

// A spelling is one way in which people wrote a name.
type spelling struct {
	text, key string // a hashtag's key has spaces between its words
	count     float64
	// quality says how fit it is to be shown: words before a hashtag, proper case before shouting,
	// and anything before a stretched word.
	quality float64
}

// spellingAt describes a place, whose text is given.
func (w *window) spellingAt(p place, text string) spelling {
	const longestAcronym = 4
	doc := &w.docs[p.doc]
	units := doc.units[p.start:][:p.len]
	s := spelling{text: text, quality: 1}
	switch {
	case units[0].kind != token.Hashtag:
		s.key = Key(text)
	case p.len == 1:
		s.key = doc.hashtagKey(int(p.start))
	default:
		s.key = strings.Join(w.appendKeys(nil, p), " ")
	}
	var room [32]byte
	letters := appendSquashed(room[:0], s.key)
	if units[0].kind == token.Hashtag {
		s.quality /= 1 << 20
	} else if !bytes.Equal(letters, w.squashedAt(p)) {
		s.quality /= 1 << 30
	}
	if first, last := units[0], units[len(units)-1]; first.casing == feature.Lower || last.casing == feature.Lower {
		s.quality /= 16
	} else if last.casing == feature.Upper && len(letters) > longestAcronym {
		s.quality /= 8
	}
	return s
}

// bestSpelling returns the spelling to show, and its key.
func (v *variant) bestSpelling() (name, key string) {
	if v.listed != nil {
		return v.listed.Name, Key(v.listed.Name)
	}
	var bestScore float64
	for _, s := range v.spellings {
		if score := s.count * s.quality; score > bestScore || score == bestScore && s.text < name {
			name, key, bestScore = s.text, s.key, score
		}
	}
	if name = strings.TrimLeft(name, "#＃"); isTidy(name) {
		return name, key
	}
	return strings.Join(strings.Fields(name), " "), key
}

func commonestKeys(spellings []spelling) []string {
	const maxAliases = 12
	slices.SortFunc(spellings, func(a, b spelling) int { return cmp.Or(cmp.Compare(b.count, a.count), strings.Compare(a.key, b.key)) })
	var keys []string
	for _, s := range spellings {
		if len(keys) < maxAliases && !slices.Contains(keys, s.key) {
			keys = append(keys, s.key)
		}
	}
	slices.Sort(keys)
	return keys
}
