package tagger

import (
	"context"
	"math"
	"slices"

	"hybridseg/internal/strictmath"
)

// TrainTree grows a C4.5 decision tree over each token alone: it splits by gain ratio and prunes by
// pessimistic error. A token counts for the first of its labels. Of the options it uses only Progress.
func TrainTree(ctx context.Context, data *Dataset, options Options) (*Model, error) {
	g := &grower{n: len(data.labels), counts: make([]int32, len(data.features)*len(data.labels)), totals: make([]int32, len(data.features))}
	var tokens []position
	for _, example := range data.examples {
		for _, p := range example {
			tokens = append(tokens, position{slices.Compact(slices.Sorted(slices.Values(p.features))), p.labels})
		}
	}
	for count := range len(tokens) + 1 {
		g.xLogX = append(g.xLogX, float64(count)*strictmath.Log(float64(max(count, 1))))
	}
	root := g.newBranch(tokens)
	for g.waiting = []*branch{root}; len(g.waiting) > 0; options.report(g.settled, len(tokens)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		next := g.waiting[0]
		g.waiting = g.waiting[1:]
		g.grow(next)
	}
	root.prune()
	return data.treeModel(root), nil
}

// A branch is a node of a growing tree.
type branch struct {
	tokens        []position
	labels        []int32 // how many of them have each
	feature       int32
	with, without *branch
}

type grower struct {
	n       int
	counts  []int32 // feature × label, in the branch at hand
	totals  []int32 // by feature
	present []int32 // the features that are worth trying there
	xLogX   []float64
	waiting []*branch
	settled int // tokens in leaves
}

func (g *grower) newBranch(tokens []position) *branch {
	b := &branch{tokens: tokens, labels: make([]int32, g.n)}
	for _, p := range tokens {
		b.labels[p.labels[0]]++
	}
	return b
}

// grow follows the larger side of each split down to a leaf. Most splits take few tokens away, so
// subtracting those is far quicker than counting the rest again.
func (g *grower) grow(b *branch) {
	g.present = g.present[:0]
	g.count(b.tokens, 1)
	for g.chooseFeature(b) {
		with := 0
		for i, p := range b.tokens {
			if _, has := slices.BinarySearch(p.features, b.feature); has {
				b.tokens[i], b.tokens[with] = b.tokens[with], p
				with++
			}
		}
		b.with, b.without = g.newBranch(b.tokens[:with]), g.newBranch(b.tokens[with:])
		smaller, larger := b.with, b.without
		if len(smaller.tokens) > len(larger.tokens) {
			smaller, larger = larger, smaller
		}
		g.count(smaller.tokens, -1)
		g.waiting, b = append(g.waiting, smaller), larger
	}
	g.count(b.tokens, -1)
	g.settled += len(b.tokens)
}

func (g *grower) count(tokens []position, sign int32) {
	for _, p := range tokens {
		for _, f := range p.features {
			if g.totals[f] == 0 {
				g.present = append(g.present, f)
			}
			g.totals[f] += sign
			g.counts[int(f)*g.n+int(p.labels[0])] += sign
		}
	}
}

// chooseFeature reports whether any split helps. Gain ratio alone favours rare features, so C4.5
// asks for at least the mean gain too. Among many thousands of useless ones that is no bar, and
// here the bar is a share of the best gain.
func (g *grower) chooseFeature(b *branch) bool {
	const fewestTokens, leastShare = 2, 0.5
	size := int32(len(b.tokens))
	if slices.Max(b.labels) == size {
		return false
	}
	g.present = slices.DeleteFunc(g.present, func(f int32) bool { return min(g.totals[f], size-g.totals[f]) < fewestTokens })
	gains, bestGain := make([]float64, len(g.present)), 1e-6
	for i, f := range g.present {
		gains[i] = g.splitEntropy(size, g.totals[f])
		for label, count := range g.counts[int(f)*g.n:][:g.n] {
			if count > 0 {
				gains[i] -= g.splitEntropy(b.labels[label], count)
			}
		}
		bestGain = max(bestGain, gains[i])
	}
	var bestRatio float64
	for i, f := range g.present {
		if ratio := gains[i] / g.splitEntropy(size, g.totals[f]); gains[i] >= leastShare*bestGain && ratio > bestRatio {
			b.feature, bestRatio = f, ratio
		}
	}
	return bestRatio > 0
}

// splitEntropy returns the nats that it takes to say which of all the tokens are in a part.
func (g *grower) splitEntropy(all, part int32) float64 {
	return g.xLogX[all] - g.xLogX[part] - g.xLogX[all-part]
}

// prune makes a leaf of each branch that would err no less on new text, and returns that estimate.
func (b *branch) prune() float64 {
	const z = 0.674 // C4.5's confidence of 25%
	size := float64(max(1, len(b.tokens)))
	wrong := min(1, (size-float64(slices.Max(b.labels))+0.5)/size)
	asLeaf := size * (wrong + z*z/(2*size) + float64(z*math.Sqrt(wrong*(1-wrong)/size+z*z/(4*size*size)))) / (1 + z*z/size)
	if b.with != nil {
		if asBranch := b.with.prune() + b.without.prune(); asBranch < asLeaf {
			return asBranch
		}
	}
	b.with, b.without = nil, nil
	return asLeaf
}

// treeModel gives each leaf its labels' log probabilities, which lean on its parent's while it is small.
func (d *Dataset) treeModel(root *branch) *Model {
	const smoothing = 2 // tokens
	n := len(d.labels)
	var t tree
	var rows []row
	var add func(b *branch, parent []float32) uint32
	add = func(b *branch, parent []float32) uint32 {
		shares, at := make([]float32, n), len(t)
		for label, count := range b.labels {
			shares[label] = (float32(count) + smoothing*parent[label]) / float32(len(b.tokens)+smoothing)
		}
		t = append(t, node{Feature: Feature(uint32(at+1) * 0x9e3779b1)}) // distinct, and spread like a hash
		if b.with != nil {
			with, without := add(b.with, shares), add(b.without, shares)
			t[at] = node{d.features[b.feature], with, without}
			return uint32(at)
		}
		for label, share := range shares {
			shares[label] = log(share) + largestWeight
		}
		rows = append(rows, row{t[at].Feature, quantiseAll(shares)})
		return uint32(at)
	}
	add(root, slices.Repeat([]float32{1 / float32(n)}, n))
	m := newModel(d.labels, make([]int8, (n+1)*n), rowBytes(rows))
	m.tree = t
	return m
}
