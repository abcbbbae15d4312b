package lexicon

import (
	"encoding/binary"
	"math"
	"math/bits"

	"hybridseg/internal/strictmath"
)

// A Frequency is a probability on a log scale, in steps of a quarter of a bit. 0 means never seen.
type Frequency uint8

const (
	stepsPerBit  = 4
	maxFrequency = 127 // a probability of 1
)

// FrequencyOf rounds a probability.
func FrequencyOf(p float64) Frequency {
	if p <= 0 {
		return 0
	}
	return Frequency(max(1, min(maxFrequency, math.Round(maxFrequency+float64(stepsPerBit*strictmath.Log2(p))))))
}

var probabilities = func() (p [maxFrequency + 1]float64) {
	for f := 1; f <= maxFrequency; f++ {
		p[f] = strictmath.Exp2(float64(f-maxFrequency) / stepsPerBit)
	}
	return p
}()

// Probability returns the share of the corpus's positions at which the word or phrase starts.
func (f Frequency) Probability() float64 { return probabilities[f&maxFrequency] }

// A Share is a proportion in four bits. 0 means unknown.
type Share uint8

// ShareOf rounds a proportion.
func ShareOf(p float64) Share { return Share(1 + math.Round(14*max(0, min(1, p)))) }

// Or returns the proportion, or unknown.
func (s Share) Or(unknown float64) float64 {
	if s == 0 {
		return unknown
	}
	return float64(s-1) / 14
}

// Lists is a set of gazetteers.
type Lists uint16

// The gazetteers. Title holds Wikipedia's titles, and Popular its most read and vital ones.
const (
	Person Lists = 1 << iota
	Location
	Facility
	Company
	Organization
	Team
	Product
	Movie
	Show
	Band
	Work
	Event
	Title
	Popular
	FirstName
	LastName

	// Typed are the lists that hold whole names of one type.
	Typed = Title - 1
)

// listNames names the gazetteers, in the order of their bits.
var listNames = [16]string{
	"person", "location", "facility", "company", "organization", "team", "product", "movie",
	"show", "band", "work", "event", "title", "popular", "first name", "last name",
}

// Names returns the names of the gazetteers in the set.
func (l Lists) Names() []string {
	var names []string
	for i, name := range listNames {
		if l>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return names
}

// An Entry is what is known of a word or phrase. The zero Entry is an unknown one.
type Entry struct {
	Frequency     Frequency // in Wikipedia's prose
	Keyphraseness Share     // of the articles that hold it, those that use it as a link's text
	Capitalised   Share     // in the middle of Wikipedia's sentences
	Lists         Lists
	Continues     bool // some longer phrase starts with it
}

// Q returns the keyphraseness, with a prior for titles and listed names that Wikipedia's sample
// never uses.
func (e Entry) Q() float64 {
	if e.Lists&(Typed|Title|Popular) != 0 && e.Frequency == 0 {
		return e.Keyphraseness.Or(listedQ)
	}
	return e.Keyphraseness.Or(0)
}

// Known reports whether a phrase is counted, linked or listed, and not only the start of a longer one.
func (e Entry) Known() bool { return e.Frequency > 0 || e.Keyphraseness > 0 || e.Lists != 0 }

// Prior returns e^Q.
func (e Entry) Prior() float64 {
	if e.Keyphraseness == 0 && e.Q() > 0 {
		return listedPrior
	}
	return priors[e.Keyphraseness%shares]
}

const (
	listedQ = 0.3
	shares  = 16
)

var listedPrior = strictmath.Exp(listedQ)

var priors = func() (p [shares]float64) {
	for s := range p {
		p[s] = strictmath.Exp(Share(s).Or(0))
	}
	return p
}()

// A Word is an Entry with what is known only of single words.
type Word struct {
	Entry
	PostFrequency   Frequency // in English posts
	PostCapitalised Share     // in the middle of their sentences
	AllCapitals     Share     // in Wikipedia
	English         int8      // log odds, in quarters of a bit, that a post with this word is English
	PartOf          uint8     // one more than the bit of the list in whose longer names it is commonest; or 0
	Clusters        [2]Cluster
}

// A Cluster is a path in a Brown clustering, after a leading 1 bit. 0 means none.
type Cluster uint16

// Prefix returns the cluster's ancestor at a depth.
func (c Cluster) Prefix(depth int) uint64 {
	return uint64(c >> max(0, bits.Len16(uint16(c))-1-depth))
}

const (
	entrySize = 4
	wordSize  = entrySize + 8
)

func (e Entry) appendTo(b []byte) []byte {
	first := byte(e.Frequency)
	if e.Continues {
		first |= 0x80
	}
	return binary.LittleEndian.AppendUint16(append(b, first, byte(e.Keyphraseness<<4|e.Capitalised)), uint16(e.Lists))
}

func readEntry(b []byte) Entry {
	return Entry{
		Frequency: Frequency(b[0] & 0x7f), Continues: b[0] >= 0x80,
		Keyphraseness: Share(b[1] >> 4), Capitalised: Share(b[1] & 15),
		Lists: Lists(binary.LittleEndian.Uint16(b[2:])),
	}
}

func (w Word) appendTo(b []byte) []byte {
	b = append(w.Entry.appendTo(b), byte(w.PostFrequency), byte(w.PostCapitalised<<4|w.AllCapitals), byte(w.English), w.PartOf)
	b = binary.LittleEndian.AppendUint16(b, uint16(w.Clusters[0]))
	return binary.LittleEndian.AppendUint16(b, uint16(w.Clusters[1]))
}

func readWord(b []byte) Word {
	return Word{
		Entry:         readEntry(b),
		PostFrequency: Frequency(b[4]), PostCapitalised: Share(b[5] >> 4), AllCapitals: Share(b[5] & 15),
		English: int8(b[6]), PartOf: b[7],
		Clusters: [2]Cluster{Cluster(binary.LittleEndian.Uint16(b[8:])), Cluster(binary.LittleEndian.Uint16(b[10:]))},
	}
}
