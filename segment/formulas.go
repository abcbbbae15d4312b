package segment

import "math"

// Stickiness returns C(s) = L(s) · e^Q(s) · 2σ(SCP(s)) for a segment of n words, whose prior is e^Q.
func Stickiness(n int, prior, scp float64) float64 {
	length := 1.0
	if n > 1 {
		length = float64(n-1) / float64(n)
	}
	return length * prior * 2 * sigmoid(scp)
}

// SCP returns the symmetric conditional probability of a segment with probability p. cuts holds
// P(left)·P(right) for each way to cut it in two, and is empty for a single word.
func SCP(p float64, cuts []float64) float64 {
	if len(cuts) == 0 {
		return 2 * math.Log10(p)
	}
	var sum float64
	for _, product := range cuts {
		sum += product
	}
	return math.Log10(p * p * float64(len(cuts)) / sum)
}

// Support returns g(k, f) = (1 + 0.2/k)^(−f/k), for a phrase marked in k of its f occurrences.
func Support(k, f int) float64 {
	switch {
	case k == 0:
		return 0
	case max(k, f) < len(smallSupports):
		return smallSupports[k][f]
	}
	return support(k, f)
}

// smallSupports spares most phrases a logarithm and an exponential.
var smallSupports = func() (g [16][16]float64) {
	for k := 1; k < len(g); k++ {
		for f := range g[k] {
			g[k][f] = support(k, f)
		}
	}
	return g
}()

func support(k, f int) float64 {
	return math.Exp(-float64(f) / float64(k) * math.Log(1+0.2/float64(k)))
}

// VotedProbability returns the local probability of a phrase that occurs f times, given how often
// each weak recogniser marked it.
func VotedProbability(marks []int, f int) float64 {
	var agreeing, support float64
	for _, k := range marks {
		if k > 0 {
			agreeing++
			support += Support(k, f)
		}
	}
	if agreeing == 0 {
		return 0
	}
	voters := float64(len(marks))
	return sigmoid(10*(agreeing-voters/2)) * support / voters
}

// Divergence returns the Jensen-Shannon divergence, in bits, of two lists of counts.
func Divergence(a, b []int) float64 {
	var totalA, totalB float64
	for i := range a {
		totalA += float64(a[i])
		totalB += float64(b[i])
	}
	term := func(a, b int) (sum float64) {
		p, q := float64(a)/max(totalA, 1), float64(b)/max(totalB, 1)
		if p > 0 {
			sum += p * math.Log2(2*p/(p+q))
		}
		if q > 0 {
			sum += q * math.Log2(2*q/(p+q))
		}
		return sum
	}
	var sum float64
	same := 0 // equal counts have one ratio, so their terms add up to one
	for i := range a {
		if a[i] == b[i] {
			same += a[i]
		} else {
			sum += term(a[i], b[i])
		}
	}
	return (sum + term(same, same)) / 2
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
