package tagger

import (
	"cmp"
	"encoding/binary"
	"slices"

	"hybridseg/internal/intern"
)

// A Token is one labelled position of an Example.
type Token struct {
	Features []Feature
	// Labels are those that may be right. There are several where a corpus does not say, as when
	// it never labels products, or has one type for products and works.
	Labels []uint8
}

// A Dataset holds labelled posts, with their features numbered.
type Dataset struct {
	labels   []string
	examples [][]position
	features []Feature
	index    intern.Table // numbers features
}

type position struct {
	features []int32
	labels   []uint8
}

// NewDataset returns an empty dataset for a tag set of at most MaxLabels.
func NewDataset(labels []string) *Dataset {
	return &Dataset{labels: labels}
}

// Add adds one post.
func (d *Dataset) Add(tokens []Token) {
	example := make([]position, len(tokens))
	for t, token := range tokens {
		example[t] = position{make([]int32, len(token.Features)), token.Labels}
		for i, f := range token.Features {
			example[t].features[i] = d.number(f)
		}
	}
	d.examples = append(d.examples, example)
}

// DropRare forgets the features that fewer than least tokens have.
func (d *Dataset) DropRare(least int32) {
	numbers := make([]int32, len(d.features))
	for _, example := range d.examples {
		for _, p := range example {
			for _, f := range p.features {
				numbers[f]++
			}
		}
	}
	all := d.features
	d.features, d.index = nil, intern.Table{}
	for f, count := range numbers {
		if numbers[f] = -1; count >= least {
			numbers[f] = d.number(all[f])
		}
	}
	for _, example := range d.examples {
		for t, p := range example {
			kept := p.features[:0]
			for _, f := range p.features {
				if numbers[f] >= 0 {
					kept = append(kept, numbers[f])
				}
			}
			example[t].features = kept
		}
	}
}

func (d *Dataset) number(f Feature) int32 {
	key := uint64(f) * 0x9e3779b97f4a7c15
	number, known := d.index.Find(key)
	if !known {
		number, d.features = d.index.Add(key), append(d.features, f)
	}
	return number
}

// Select returns the dataset of the posts, numbered in the order of Add, that keep accepts.
func (d *Dataset) Select(keep func(post int) bool) *Dataset {
	part := *d
	part.examples = nil
	for i, example := range d.examples {
		if keep(i) {
			part.examples = append(part.examples, example)
		}
	}
	return &part
}

// A row is one feature's weights.
type row struct {
	feature Feature
	weights []int8
}

// rowBytes returns rows as a file holds them.
func rowBytes(rows []row) (b []byte) {
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a.feature, b.feature) })
	for _, r := range rows {
		b = binary.LittleEndian.AppendUint32(b, uint32(r.feature))
		for _, weight := range r.weights {
			b = append(b, byte(weight))
		}
	}
	return b
}

// model rounds trained weights, feature × label. It leaves out features that say next to nothing.
func (d *Dataset) model(weights, transitions []float32, options Options) *Model {
	n := len(d.labels)
	var rows []row
	for number, f := range d.features {
		rounded := quantiseAll(weights[number*n : (number+1)*n])
		if !options.isWeak(rounded) {
			rows = append(rows, row{f, rounded})
		}
	}
	return newModel(d.labels, quantiseAll(transitions), rowBytes(rows))
}

func (o Options) isWeak(weights []int8) bool {
	const usualSpread = 4
	return int(slices.Max(weights))-int(slices.Min(weights)) < cmp.Or(o.LeastSpread, usualSpread)
}

func quantiseAll(weights []float32) []int8 {
	rounded := make([]int8, len(weights))
	for i, weight := range weights {
		rounded[i] = quantise(weight)
	}
	return rounded
}
