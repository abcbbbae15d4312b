package training

import (
	"cmp"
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
	random     *rand.Rand
	names      map[string][]string // by type
	plainWords []string            // capitalised, as they would be in a name

	words, phrases map[string][]string // the known names of one word and of more, by type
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
	r := &renamer{random: rand.New(rand.NewPCG(1, 1)), names: map[string][]string{}}
	f.rows("lexical/case/wikipedia_case.tsv.gz", 3, func(row []string) {
		word, lower, capitalised := row[0], f.number(row[1]), f.number(row[2])
		inflected := strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ly") || strings.HasSuffix(word, "ing")
		if len(word) > 3 && word[0] >= 'a' && word[0] <= 'z' && !inflected && 200 < lower && lower < 5000 && lower/20 < capitalised && capitalised < lower {
			r.plainWords = append(r.plainWords, strings.ToUpper(word[:1])+word[1:])
		}
	})
	for kind, lists := range renamingLists {
		for _, list := range lists {
			f.rows("lexical/gazetteers/"+list+".*.gz", 1, func(row []string) {
				if words := len(keysOf(row[0])); 0 < words && words <= 3 {
					r.names[kind] = append(r.names[kind], row[0])
				}
			})
		}
	}
	r.words, r.phrases = map[string][]string{}, map[string][]string{}
	err := readKnownNames(func(name, kind string) {
		if strings.Contains(name, " ") {
			r.phrases[kind] = append(r.phrases[kind], name)
		} else {
			r.words[kind] = append(r.words[kind], name)
		}
	})
	return r, cmp.Or(f.err, err)
}

// listed replaces a name by one of its type from the gazetteers.
func (r *renamer) listed(name, kind string) string {
	if len(typesOf[kind]) != 1 || r.names[typesOf[kind][0]] == nil {
		return name
	}
	names := r.names[typesOf[kind][0]]
	return likeName(names[r.random.IntN(len(names))], name, typesOf[kind][0])
}

// known replaces a name by one that the knowledge base gives its type. The corpora's own names are
// familiar in so many ways that the tagger would learn nothing of what is known of them.
func (r *renamer) known(name, kind string) string {
	if !isThing(kind) {
		return name
	}
	names := r.words[typesOf[kind][0]]
	if strings.Contains(name, " ") {
		names = r.phrases[typesOf[kind][0]]
	}
	if len(names) < leastKnown {
		return name
	}
	return names[r.random.IntN(len(names))]
}

// isThing reports whether a label has one type, and not one that the gazetteers list well.
func isThing(label string) bool {
	return len(typesOf[label]) == 1 && typesOf[label][0] != ner.Person && typesOf[label][0] != ner.Location
}

// leastKnown is how many names it takes for the tagger to learn of their kind, and not of each.
const leastKnown = 100

// likeName cuts a person's name to the surname where it replaces a single word.
func likeName(other, name, kind string) string {
	if kind == ner.Person && !strings.Contains(name, " ") {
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

// untyped hides a post's types. A made-up name shows where names stand, but would blur their types.
func untyped(p corpus.Post) corpus.Post {
	p.Spans = slices.Clone(p.Spans)
	for i := range p.Spans {
		p.Spans[i].Type = anyType
	}
	return p
}

// cheer returns a post that is nothing but one of p's names. Live streams are full of such posts,
// and the corpora have hardly any.
func (r *renamer) cheer(p corpus.Post) corpus.Post {
	if r.random.IntN(2) == 0 {
		p = renamed(renamed(p, r.listed), r.unheardOf)
	}
	s := p.Spans[r.random.IntN(len(p.Spans))]
	signs := []string{"", "", "", "!!! ", ". ", "http://t.co/a "}
	before, after := signs[r.random.IntN(len(signs))], signs[r.random.IntN(len(signs))]
	span := corpus.Span{Start: len(before), End: len(before) + s.End - s.Start, Type: s.Type}
	return corpus.Post{Text: before + p.Text[s.Start:s.End] + " " + after, Spans: []corpus.Span{span}}
}

// topical makes a corpus look like a live window, where a few names recur: in full and by surname,
// with capitals and without, and some of them made of common words.
func (r *renamer) topical(posts []corpus.Post) []corpus.Post {
	const namesPerType = 3
	topics := map[string][]string{}
	for _, kind := range types {
		for i := 0; i < namesPerType && r.names[kind] != nil; i++ {
			topics[kind] = append(topics[kind], r.newName(kind))
		}
	}
	replace := func(name, label string) string {
		names := topics[typesOf[label][0]]
		if names == nil || r.random.IntN(2) == 0 {
			return name
		}
		return likeName(names[min(r.random.IntN(namesPerType), r.random.IntN(namesPerType))], name, typesOf[label][0])
	}
	lowerShare := 0.6 * r.random.Float64()
	altered := make([]corpus.Post, len(posts))
	for i, p := range posts {
		if altered[i] = renamed(p, replace); r.random.Float64() < lowerShare {
			altered[i] = recased(altered[i], unicode.ToLower)
		}
	}
	return altered
}

func (r *renamer) newName(kind string) string {
	pick := func(from []string) string { return from[r.random.IntN(len(from))] }
	name := pick(r.names[kind])
	switch first, _, _ := strings.Cut(name, " "); r.random.IntN(4) {
	case 0:
		return r.unheardOf(name, kind)
	case 1:
		if kind != ner.Person {
			first = pick(r.plainWords)
		}
		return first + " " + pick(r.plainWords)
	}
	return name
}

// learn adds a post's names to those that others may be replaced by.
func (r *renamer) learn(p corpus.Post) {
	for _, s := range p.Spans {
		if name, kinds := p.Text[s.Start:s.End], typesOf[s.Type]; len(kinds) == 1 && name[0] != '@' && name[0] != '#' {
			r.names[kinds[0]] = append(r.names[kinds[0]], name)
		}
	}
}

// withElisionsJoined closes the space that a corpus leaves in "l' Europe", and that no post has.
func withElisionsJoined(p corpus.Post) corpus.Post {
	join := strings.NewReplacer("' ", "'", "’ ", "’").Replace
	spans := slices.Clone(p.Spans)
	for i, s := range spans {
		spans[i].Start, spans[i].End = len(join(p.Text[:s.Start])), len(join(p.Text[:s.End]))
	}
	return corpus.Post{Text: join(p.Text), Spans: spans}
}

// reposted returns a post with the mark of a repost, which the unlabelled posts have had taken off.
func reposted(p corpus.Post) corpus.Post {
	const mark = "RT @user: "
	spans := slices.Clone(p.Spans)
	for i := range spans {
		spans[i].Start, spans[i].End = spans[i].Start+len(mark), spans[i].End+len(mark)
	}
	return corpus.Post{Text: mark + p.Text, Spans: spans}
}
