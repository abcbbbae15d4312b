package tagger

import (
	"math"
	"slices"
)

// factors holds e^-x for each step of x. A label further behind its token's best gets the last.
var factors = func() (f [9 * StepsPerNat]float32) {
	for steps := range f {
		f[steps] = exp(-float32(steps) / StepsPerNat)
	}
	return f
}()

// A token is settled as having the first label if, by the text so far, the others trail it by
// settledLead. Most of a post is that plainly no name, and needs no pass backward.
const settledLead = 5 // nats

var settledFrom = 1 - 2*exp(-settledLead)

// Infer computes the probability of each label, given each token's Scores in turn.
func (m *Model) Infer(l *Lattice, scores Scores) {
	n, width := len(m.labels), m.Width()
	l.resize(len(scores)/width, n)
	clear(l.alpha)
	clear(l.beta)
	open := 0 // the offset of the first token after the last settled one
	for at := 0; len(scores) > 0; at, scores = at+n, scores[width:] {
		if at == open && at > 0 && m.staysSettled(scores[:n]) {
			l.alpha[at], l.beta[at], open = 1, 1, at+n
			continue
		}
		best, emit := int(slices.Max(scores[:n])), l.emit[at:][:n]
		for label, score := range scores[:len(emit)] {
			emit[label] = factors[min(best-int(score), len(factors)-1)]
		}
		if m.chain.advance(l, at); l.alpha[at] >= settledFrom {
			l.beta[at] = 1 / l.alpha[at]
			m.chain.retreat(l, open, at)
			clear(l.alpha[at : at+n])
			l.alpha[at], l.beta[at], open = 1, 1, at+n
		}
	}
	m.chain.finish(l, open)
}

// staysSettled reports whether a token that follows a settled one is settled too.
func (m *Model) staysSettled(scores Scores) bool {
	rival := math.MinInt32
	for _, label := range m.chain.rivals {
		rival = max(rival, int(scores[label])+int(m.transitions[label]))
	}
	return int(scores[0])+int(m.transitions[0])-rival >= settledLead*StepsPerNat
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

// Spans appends all spans at least as likely as least, ordered by start and then type, after Infer.
func (m *Model) Spans(spans []Span, l *Lattice, least float32) []Span {
	n := len(m.labels)
	for start := range len(l.alpha) / n {
		if l.alpha[start*n]*l.beta[start*n] > 1-least {
			continue
		}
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
