package tagger

import (
	"math"
	"slices"
)

// factors holds e^-x for each step of x. A label further than that behind its token's best is
// taken as impossible.
var factors = func() (f [9 * stepsPerNat]float32) {
	for steps := range f {
		f[steps] = exp(-float32(steps) / stepsPerNat)
	}
	return f
}()

// Infer computes the probability of each label, given each token's Scores in turn.
func (m *Model) Infer(l *Lattice, scores Scores) {
	n := len(m.labels)
	l.resize(len(scores)/m.width, n)
	l.unpacked = slices.Grow(l.unpacked[:0], lanes*m.width)[:lanes*m.width]
	for t := range len(scores) / m.width {
		scores[t*m.width : (t+1)*m.width].Unpack(l.unpacked)
		best := slices.Max(l.unpacked[:n])
		emit := l.emit[t*n : (t+1)*n]
		for label, score := range l.unpacked[:n] {
			emit[label] = 0
			if behind := int(best - score); behind < len(factors) {
				emit[label] = factors[behind]
			}
		}
		emit[0] = max(emit[0], factors[len(factors)-1]) // some path must stay open
	}
	m.chain.solve(l)
}

// Best appends each token's likeliest label, after Infer.
func (m *Model) Best(labels []int, l *Lattice) []int {
	n := len(m.labels)
	for at := 0; at < len(l.alpha); at += n {
		best, bestProbability := 0, float32(math.Inf(-1))
		for label := range n {
			if p := l.alpha[at+label] * l.beta[at+label]; p > bestProbability {
				best, bestProbability = label, p
			}
		}
		labels = append(labels, best)
	}
	return labels
}

// SpanLabels returns the tag set for spans of the given types: O, then B- and I- of each.
func SpanLabels(types []string) []string {
	labels := []string{"O"}
	for _, kind := range types {
		labels = append(labels, "B-"+kind, "I-"+kind)
	}
	return labels
}

// Begin returns the index among SpanLabels of a type's B- label. Its I- label comes next.
func Begin(kind int) int { return 1 + 2*kind }

// Types returns the types of a model whose tag set is SpanLabels.
func (m *Model) Types() []string {
	var types []string
	for kind := 0; Begin(kind) < len(m.labels); kind++ {
		types = append(types, m.labels[Begin(kind)][len("B-"):])
	}
	return types
}

// A Span is a run of tokens, with the probability that it is exactly one span of a type.
type Span struct {
	Start, Len, Type int
	Probability      float32
}

// Spans appends all spans at least as likely as least, ordered by start, after Infer.
func (m *Model) Spans(spans []Span, l *Lattice, least float32) []Span {
	n := len(m.labels)
	for start := range len(l.alpha) / n {
		for kind := range n / 2 {
			label, inside := Begin(kind), Begin(kind)+1
			reaching := l.alpha[start*n+label] * l.beta[start*n+label]
			for last := start; reaching >= least; last++ {
				var going float32
				if next := (last+1)*n + inside; next < len(l.alpha) {
					going = reaching * m.chain.from[label*n+inside] * l.emit[next] * l.beta[next] / l.beta[last*n+label]
				}
				if reaching-going >= least {
					spans = append(spans, Span{start, last - start + 1, kind, reaching - going})
				}
				reaching, label = going, inside
			}
		}
	}
	return spans
}
