package ner

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/segment/token"
)

// A spelling is one way in which people wrote a name.
type spelling struct {
	text  string
	count float64
	key   string
	place place // one of those that have it
}

// keyAt returns the key of a place, whose text is given. A hashtag's has spaces between its words.
func (w *window) keyAt(p place, text string) string {
	if doc := &w.docs[p.doc]; p.len == 1 && doc.units[p.start].kind == token.Hashtag {
		return doc.hashtagKey(int(p.start))
	}
	return Key(text)
}

// quality says how fit a spelling is to be shown: words before a hashtag, proper case before
// shouting, and anything before a stretched word.
func (w *window) quality(s spelling) float64 {
	const longestAcronym = 4
	units := w.docs[s.place.doc].units[s.place.start:][:s.place.len]
	quality, letters := 1.0, squash(s.key)
	if units[0].kind == token.Hashtag {
		quality /= 1 << 20
	} else if letters != string(w.squashedAt(s.place)) {
		quality /= 1 << 30
	}
	if first, last := units[0], units[len(units)-1]; first.casing == feature.Lower || last.casing == feature.Lower {
		quality /= 16
	} else if last.casing == feature.Upper && len(letters) > longestAcronym {
		quality /= 8
	}
	return quality
}

// bestSpelling returns the spelling to show, and its key.
func (w *window) bestSpelling(v *variant) (name, key string) {
	if v.listed != nil {
		return v.listed.Name, Key(v.listed.Name)
	}
	name, key = v.spellings[0].text, v.spellings[0].key
	var bestScore float64
	for i := 0; i < len(v.spellings) && len(v.spellings) > 1; i++ {
		s := v.spellings[i]
		if score := s.count * w.quality(s); score > bestScore || score == bestScore && s.text < name {
			name, key, bestScore = s.text, s.key, score
		}
	}
	if isTidy(name) {
		return name, key
	}
	return strings.Join(strings.Fields(strings.TrimLeft(name, "#＃")), " "), key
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
