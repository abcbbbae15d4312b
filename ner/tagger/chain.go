package tagger

import (
	"math"
	"slices"
	"strings"
)

// A chain holds the factors between neighbouring labels, and runs forward-backward over them.
type chain struct {
	n     int
	start []float32
	into  []float32 // to × from; 0 where the step is not allowed
	from  []float32 // the same, from × to
}

// allowed reports whether a label may follow another, or the start: I-x continues only x.
func allowed(from, to string) bool {
	kind, inside := strings.CutPrefix(to, "I-")
	return !inside || from == to || from == "B-"+kind
}

// newChain reads the weight of each transition, from × to with the start as a last row.
func newChain(labels []string, weight func(at int) float32) chain {
	n := len(labels)
	c := chain{n, make([]float32, n), make([]float32, n*n), make([]float32, n*n)}
	for to, label := range labels {
		if allowed("", label) {
			c.start[to] = exp(weight(n*n + to))
		}
		for from, previous := range labels {
			if allowed(previous, label) {
				c.from[from*n+to] = exp(weight(from*n + to))
				c.into[to*n+from] = c.from[from*n+to]
			}
		}
	}
	return c
}

func exp(x float32) float32 { return float32(math.Exp(float64(x))) }

// A Lattice is the working memory for one post at a time.
type Lattice struct {
	emit        []float32 // token × label factors; scaled by the forward pass
	alpha, beta []float32 // their product is the probability of a token's label
	scratch     []float32
	unpacked    []int32
}

func (l *Lattice) resize(tokens, labels int) {
	size := tokens * labels
	l.emit = slices.Grow(l.emit[:0], size)[:size]
	l.alpha = slices.Grow(l.alpha[:0], size)[:size]
	l.beta = slices.Grow(l.beta[:0], size)[:size]
	l.scratch = slices.Grow(l.scratch[:0], labels)[:labels]
}

// solve fills alpha and beta from emit.
func (c *chain) solve(l *Lattice) {
	n := c.n
	for at := 0; at < len(l.emit); at += n {
		emit, alpha := l.emit[at:at+n], l.alpha[at:at+n]
		var total float32
		for to, factor := range emit {
			switch {
			case factor == 0:
				alpha[to] = 0
			case at == 0:
				alpha[to] = factor * c.start[to]
			default:
				alpha[to] = factor * dot(l.alpha[at-n:at], c.into[to*n:])
			}
			total += alpha[to]
		}
		scale := 1 / max(total, tiny)
		for to := range emit {
			alpha[to] *= scale
			emit[to] *= scale
		}
	}
	for at := len(l.emit) - n; at >= 0; at -= n {
		beta := l.beta[at : at+n]
		if at == len(l.emit)-n {
			for from := range beta {
				beta[from] = 1
			}
			continue
		}
		for to := range l.scratch {
			l.scratch[to] = l.emit[at+n+to] * l.beta[at+n+to]
		}
		for from := range beta {
			beta[from] = 0
			if l.alpha[at+from] > 0 {
				beta[from] = dot(l.scratch, c.from[from*n:])
			}
		}
	}
}

const tiny = 1e-30

// dot rounds each product, or processors that fuse it with the addition would tag differently.
func dot(a, b []float32) float32 {
	b = b[:len(a)]
	var sum float32
	for i, x := range a {
		sum += float32(x * b[i])
	}
	return sum
}
