package link

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"hybridseg/ner/internal/namekey"
	"hybridseg/ner/internal/sections"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// An Alias is a name that a thing goes by.
type Alias struct {
	Name     string
	Weight   float64 // how often the name means this thing, on any scale that all aliases share
	Links    int     // in SampleArticles articles
	Sources  Sources
	Case     Case
	Language string // the code of the only language in which it is the thing's name; mostly empty
}

// A Builder gathers things, and writes their file. The zero value is ready to use.
type Builder struct {
	things []rankedThing
	uses   []use
}

type rankedThing struct {
	Thing
	popularity float64
	added      int32
}

// A use is an alias without its text.
type use struct {
	name    lexicon.Hash
	weight  float32
	thing   int32 // index into Builder.things, or leftOut
	links   int32
	sources Sources
	letters Case
	oneWord bool
	ofClub  bool // however faint, it is the likeliest while the club plays
}

const leftOut = -1

// Add adds a thing with its names, among which its title should be. Popularity is on any scale.
// A Kind that is Unknown is guessed from the title and description.
func (b *Builder) Add(t Thing, popularity float64, aliases []Alias) {
	t.Kind = refineKind(t)
	forms, id := formsOf(t), int32(len(b.things))
	b.things = append(b.things, rankedThing{t, popularity, id})
	for _, a := range append(guessAliases(t, aliases), aliases...) {
		if strings.HasPrefix(a.Name, ".") || strings.ContainsAny(a.Name, "$(*") || strings.HasSuffix(a.Name, "-") {
			continue // ".eu" and "US$" would pass for "EU" and "US", and nobody writes "Mercury (planet)"
		}
		keys := token.Keys(a.Name)
		b.addUse(keys, a.Language, use{weight: float32(a.Weight), thing: id, links: int32(a.Links), sources: a.Sources | forms.sources(keys), letters: a.Case, oneWord: len(keys) == 1, ofClub: t.IsClub()})
	}
}

// LeaveOut notes a name of a thing that is not added, so that its share does not go to those that are.
func (b *Builder) LeaveOut(a Alias) {
	b.addUse(token.Keys(a.Name), a.Language, use{weight: float32(a.Weight), thing: leftOut})
}

func (b *Builder) addUse(keys []string, language string, u use) {
	if letters := namekey.Letters(keys); letters != "" && u.weight > 0 {
		if u.name = lexicon.HashWord(letters); language != "" && !isInOtherScript(letters) {
			u.name = inLanguage(u.name, language)
		}
		b.uses = append(b.uses, u)
	}
}

// isInOtherScript reports whether no word in Latin letters can be taken for a name.
func isInOtherScript(letters string) bool {
	return strings.ContainsFunc(letters, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) })
}

// Bytes returns the file, and ends the building. The same calls give the same bytes.
func (b *Builder) Bytes() ([]byte, error) {
	const rowsPerBucket = 8 // about a cache line
	if len(b.things) > MostThings {
		return nil, fmt.Errorf("a knowledge base holds at most %d things, not %d", MostThings, len(b.things))
	}
	starts, things := b.rankThings()
	slices.SortStableFunc(b.uses, func(x, y use) int { return cmp.Or(cmp.Compare(x.name, y.name), cmp.Compare(x.thing, y.thing)) })

	var buckets, senses []byte
	count := 1 + len(b.uses)/rowsPerBucket
	fillTo := func(bucket int) {
		for len(buckets) <= 4*bucket {
			buckets = binary.LittleEndian.AppendUint32(buckets, uint32(len(senses)/rowSize))
		}
	}
	for rest := b.uses; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].name == rest[0].name {
			n++
		}
		fillTo(bucketOf(rest[0].name, count))
		senses, rest = appendSenses(senses, rest[:n]), rest[n:]
	}
	fillTo(count)

	body := make([]byte, 0, len(buckets)+len(senses)+len(starts)+len(things)+128)
	body = sections.Append(sections.Append(body, "buckets", buckets), "senses", senses)
	return format.Seal(sections.Append(sections.Append(body, "starts", starts), "things", things)), nil
}

// rankThings writes the things, the most popular first, and gives the uses their ThingIDs.
func (b *Builder) rankThings() (starts, records []byte) {
	slices.SortFunc(b.things, func(x, y rankedThing) int {
		return cmp.Or(cmp.Compare(y.popularity, x.popularity), strings.Compare(x.Title, y.Title))
	})
	rankOf := make([]int32, len(b.things))
	for rank, t := range b.things {
		rankOf[t.added] = int32(rank)
		starts, records = binary.LittleEndian.AppendUint32(starts, uint32(len(records))), t.appendRecord(records)
	}
	for i, u := range b.uses {
		if u.thing != leftOut {
			b.uses[i].thing = rankOf[u.thing]
		}
	}
	return binary.LittleEndian.AppendUint32(starts, uint32(len(records))), records
}

// appendSenses takes the uses of one name, in the order of their things.
func appendSenses(rows []byte, uses []use) []byte {
	const mostSenses, leastPrior, mostGuessedFor = 8, 0.003, 150_000
	var total float32
	senses := uses[:0]
	for _, u := range uses {
		total += u.weight
		if last := len(senses) - 1; last >= 0 && senses[last].thing == u.thing {
			senses[last].absorb(u)
		} else if u.thing != leftOut {
			senses = append(senses, u)
		}
	}
	slices.SortStableFunc(senses, func(x, y use) int { return cmp.Compare(y.weight, x.weight) })
	for i, u := range senses {
		isIdleGuess := u.sources&^TitleWords == Guessed && u.oneWord && u.thing > mostGuessedFor
		if prior := u.weight / total; i < mostSenses && (prior >= leastPrior || u.ofClub) && !isIdleGuess {
			rows = binary.LittleEndian.AppendUint64(rows, uint64(u.row(prior)))
		}
	}
	return rows
}

// absorb adds another spelling of the same name for the same thing.
func (u *use) absorb(other use) {
	if other.weight > u.weight {
		u.letters = other.letters
	}
	u.weight, u.links, u.sources = u.weight+other.weight, u.links+other.links, u.sources|other.sources
}

func (u use) row(prior float32) row {
	root, links := math.Round(priorSteps*math.Sqrt(float64(prior))), min(mostLinks, bits.Len32(uint32(u.links)))
	return row(row(u.name).field(0, thingAt)) | row(u.thing)<<thingAt | row(root)<<priorAt | row(links)<<linksAt |
		row(u.letters)<<caseAt | row(u.sources)<<sourcesAt
}
