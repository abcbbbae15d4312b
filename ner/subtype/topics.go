package subtype

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"hybridseg/internal/vec"
	"hybridseg/ner/tagger"
)

// Topics is a learned topic model: rows of a key and a byte for each label, ordered by key and
// read in place. A term's row says how likely each label is to emit it; a name's row, how its
// mentions in the unlabelled posts were shared out; a sense's row holds a name's Senses.
type Topics struct {
	rows   []byte
	starts *[1<<indexBits + 1]int32 // for the top bits of a key, the offset of the first row from there on
}

const (
	rowSize   = 4 + int(labelCount)
	indexBits = 15
)

// newTopics keeps only the ratios within a row. A byte holds a square root, for the small ones.
func newTopics(rows map[tagger.Feature]shares) Topics {
	var b []byte
	for _, key := range slices.Sorted(maps.Keys(rows)) {
		row := rows[key]
		b = binary.LittleEndian.AppendUint32(b, uint32(key))
		for _, share := range row {
			b = append(b, byte(max(1, math.Round(255*math.Sqrt(float64(share/slices.Max(row[:])))))))
		}
	}
	return openTopics(b)
}

func openTopics(rows []byte) Topics {
	t := Topics{rows, new([1<<indexBits + 1]int32)}
	at := 0
	for top := range t.starts {
		for at < len(rows) && int(t.keyAt(at)>>(32-indexBits)) < top {
			at += rowSize
		}
		t.starts[top] = int32(at)
	}
	return t
}

func (t Topics) keyAt(at int) tagger.Feature {
	return tagger.Feature(binary.LittleEndian.Uint32(t.rows[at:]))
}

func (t Topics) near(key tagger.Feature) (from, to int) {
	return int(t.starts[key>>(32-indexBits)]), int(t.starts[key>>(32-indexBits)+1])
}

func (t Topics) find(key tagger.Feature) (row shares, ok bool) {
	for at, end := t.near(key); at < end; at += rowSize {
		if t.keyAt(at) == key {
			for label, root := range t.rows[at+4:][:labelCount] {
				row[label] = float32(int(root) * int(root))
			}
			return row, true
		}
	}
	return row, false
}

// Counts that a new document starts with: of each label, and of the name's known mixture.
const smoothing, nameWeight = 0.2, 3

// mixture infers a document's share of each label. It takes expectations where Gibbs sampling
// would draw, so the result has no noise and needs few rounds.
func (t Topics) mixture(p *Profile) shares {
	const rounds, usualTerms = 3, 96
	var prior shares
	if known, ok := t.find(tagger.FeatureOf(wholeName, uint64(p.hash()))); ok {
		prior.addScaled(&known, nameWeight)
	}
	for label := range prior {
		prior[label] += smoothing
	}
	terms := p.appendTerms(make([]tagger.Feature, 0, usualTerms))
	for _, term := range terms {
		if at, end := t.near(term); at < end {
			vec.Prefetch(&t.rows[at])
		}
	}
	rows := make([]shares, 0, usualTerms)
	for _, term := range terms {
		if row, ok := t.find(term); ok {
			rows = append(rows, row)
		}
	}
	counts := prior
	for range rounds {
		next := prior
		for i := range rows {
			var row shares
			for label := range row {
				row[label] = rows[i][label] * counts[label]
			}
			next.addScaled(&row, 1)
		}
		counts = next
	}
	return counts
}

// addScaled adds other, scaled to a total. It rounds each product, or processors that fuse it with
// the addition would type differently.
func (s *shares) addScaled(other *shares, total float32) {
	var sum float32
	for _, x := range other {
		sum += x
	}
	scale := total / sum
	for label, x := range other {
		s[label] += float32(x * scale)
	}
}
