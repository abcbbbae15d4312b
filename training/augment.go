package training

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
)

// recased returns the post with every letter mapped, and the same offsets.
func recased(p corpus.Post, to func(rune) rune) corpus.Post {
	p.Text = strings.Map(func(r rune) rune {
		if other := to(r); utf8.RuneLen(other) == utf8.RuneLen(r) {
			return other
		}
		return r
	}, p.Text)
	return p
}

// A renamer puts other names in a post's places for them, so that the tagger learns the context and
// the gazetteers instead of the corpus's own few names.
type renamer struct {
	random *rand.Rand
	names  map[string][]string // by type
}

var renamingLists = map[string][]string{
	ner.Person:       {"person/wikidata_2016", "person/film_cast", "person/wikipedia_vital", "person/ritter_sports.pro_athlete"},
	ner.Location:     {"location/geonames", "location/wikipedia_vital"},
	ner.Organization: {"company/ritter_business.*", "sports_team/wikidata_2016", "organisation/ritter_*"},
	ner.Product:      {"product/ritter_cvg.cvg_platform", "product/ritter_automotive.model", "product/ritter_business.consumer_product"},
	ner.Work:         {"tv_show/wikidata_2016", "movie/american_films", "video_game/ritter_*"},
}

func newRenamer(data string) (*renamer, error) {
	f := folder{path: data}
	r := &renamer{rand.New(rand.NewPCG(1, 1)), map[string][]string{}}
	for kind, lists := range renamingLists {
		for _, list := range lists {
			f.rows("lexical/gazetteers/"+list+".*.gz", 1, func(row []string) {
				if words := len(keysOf(row[0])); 0 < words && words <= 3 {
					r.names[kind] = append(r.names[kind], row[0])
				}
			})
		}
	}
	return r, f.err
}

// listed replaces a name by one of its type from the gazetteers.
func (r *renamer) listed(name, kind string) string {
	if len(typesOf[kind]) != 1 || r.names[typesOf[kind][0]] == nil {
		return name
	}
	names := r.names[typesOf[kind][0]]
	other := names[r.random.IntN(len(names))]
	if typesOf[kind][0] == ner.Person && !strings.Contains(name, " ") {
		return other[strings.LastIndexByte(other, ' ')+1:]
	}
	return other
}

// unheardOf changes letters in one of a name's words, as if it had come up after the lexicon was made.
func (r *renamer) unheardOf(name, _ string) string {
	words := strings.Fields(name)
	at := r.random.IntN(len(words))
	letters := []byte(words[at])
	for i := 1; i < len(letters) && len(letters) > 3; i++ {
		for _, class := range []string{"aeiou", "bdgklmnprstv"} {
			if strings.IndexByte(class, letters[i]) >= 0 && r.random.IntN(3) > 0 {
				letters[i] = class[r.random.IntN(len(class))]
			}
		}
	}
	words[at] = string(letters)
	return strings.Join(words, " ")
}

// renamed returns the post with each of its names replaced, in the case that the name had.
func renamed(p corpus.Post, replace func(name, kind string) string) corpus.Post {
	var text strings.Builder
	spans := slices.Clone(p.Spans)
	at := 0
	for i, s := range p.Spans {
		name := p.Text[s.Start:s.End]
		if name[0] != '@' && name[0] != '#' {
			other := replace(name, s.Type)
			if !strings.ContainsFunc(name, unicode.IsUpper) {
				other = strings.ToLower(other)
			}
			name = other
		}
		text.WriteString(p.Text[at:s.Start])
		spans[i].Start, spans[i].End, at = text.Len(), text.Len()+len(name), s.End
		text.WriteString(name)
	}
	return corpus.Post{Text: text.String() + p.Text[at:], Spans: spans}
}
