package tagger

import (
	"slices"
	"strings"

	"hybridseg/internal/strictmath"
	"hybridseg/internal/vec"
)

// A chain holds the factors between neighbouring labels, and runs forward-backward over them.
type chain struct {
	n     int
	start []float32
	from  []float32 // from × to; 0 where the step is not allowed
	// The same, and its transpose, with rows padded for vec.
	forward, backward []float32
	rivals            []int // the other labels that may follow the first
}

// allowed reports whether a label may follow another, or the start: I-x continues only x.
func allowed(from, to string) bool {
	kind, inside := strings.CutPrefix(to, "I-")
	return !inside || from == to || from == "B-"+kind
}

// newChain reads the weight of each transition, from × to with the start as a last row.
func newChain(labels []string, weight func(at int) float32) chain {
	n := len(labels)
	padded := vec.Pad(n)
	c := chain{n, make([]float32, n), make([]float32, n*n), make([]float32, n*padded), make([]float32, n*padded), nil}
	for to, label := range labels {
		if allowed("", label) {
			c.start[to] = exp(weight(n*n + to))
		}
		if to > 0 && allowed(labels[0], label) {
			c.rivals = append(c.rivals, to)
		}
		for from, previous := range labels {
			if allowed(previous, label) {
				c.from[from*n+to] = exp(weight(from*n + to))
				c.forward[from*padded+to], c.backward[to*padded+from] = c.from[from*n+to], c.from[from*n+to]
			}
		}
	}
	return c
}

func exp(x float32) float32 { return float32(strictmath.Exp(float64(x))) }

// A Lattice is the working memory for one post at a time.
type Lattice struct {
	emit          []float32 // token × label factors; scaled by the forward pass
	alpha, beta   []float32 // their product is the probability of a token's label
	sums, leaving []float32 // for one token
}

func (l *Lattice) resize(tokens, labels int) {
	size := tokens * labels
	l.emit = slices.Grow(l.emit[:0], size)[:size]
	l.alpha = slices.Grow(l.alpha[:0], size)[:size]
	l.beta = slices.Grow(l.beta[:0], size)[:size]
	l.sums = slices.Grow(l.sums[:0], vec.Pad(labels))[:vec.Pad(labels)]
	l.leaving = slices.Grow(l.leaving[:0], labels)[:labels]
}

// solve fills alpha and beta from emit.
func (c *chain) solve(l *Lattice) {
	for at := 0; at < len(l.emit); at += c.n {
		c.advance(l, at)
	}
	c.finish(l, 0)
}

// advance fills the alpha of the token at an offset, from the one before.
func (c *chain) advance(l *Lattice, at int) {
	if at == 0 {
		copy(l.sums, c.start)
	} else {
		clear(l.sums)
		vec.AddProduct(l.sums, l.alpha[at-c.n:at], c.forward)
	}
	emit := l.emit[at : at+c.n]
	alpha, reaching := l.alpha[at:][:len(emit)], l.sums[:len(emit)]
	var total float32
	for to, factor := range emit {
		total += float32(factor * reaching[to])
	}
	scale := 1 / max(total, tiny)
	for to := range emit {
		emit[to] *= scale
		alpha[to] = emit[to] * reaching[to]
	}
}

// finish fills beta from the end of the post back to an offset.
func (c *chain) finish(l *Lattice, first int) {
	if last := len(l.beta) - c.n; last >= first {
		for label := range c.n {
			l.beta[last+label] = 1
		}
		c.retreat(l, first, last)
	}
}

// retreat fills beta back to the offset first, from the token at last, which has its own.
func (c *chain) retreat(l *Lattice, first, last int) {
	for at := last; at > first; at -= c.n {
		emit := l.emit[at : at+c.n]
		beta, leaving := l.beta[at:][:len(emit)], l.leaving[:len(emit)]
		for to, factor := range emit {
			leaving[to] = factor * beta[to]
		}
		clear(l.sums)
		vec.AddProduct(l.sums, leaving, c.backward)
		copy(l.beta[at-c.n:at], l.sums)
	}
}

const tiny = 1e-30
