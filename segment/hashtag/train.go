package hashtag

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"hybridseg/internal/strictmath"
	"hybridseg/segment/lexicon"
)

// An Example is a hashtag without sign or underscores, and each right way to split it into keys.
type Example struct {
	Hashtag string
	Splits  [][]string
}

// Chosen by cross-validation.
const (
	epochs       = 6
	learningRate = 0.3
	decay        = 0.005
	rivals       = 8
)

// Train learns to split hashtags with a lexicon, and the spelling of the given keys. The result is
// for lexicon.Builder.HashtagModel.
//
// Each step raises the probability of the right splits among the best that the search finds.
func Train(lex *lexicon.Lexicon, examples []Example, keys iter.Seq[string]) []byte {
	start := untrained().weights
	weights := *start
	m := &model{&weights, learnLetters(keys)}
	var s search
	squares := make([]float64, weightCount)
	random := rand.New(rand.NewPCG(1, 2))
	for range epochs {
		for _, i := range random.Perm(len(examples)) {
			if !s.read(lex, m, examples[i].Hashtag) {
				continue
			}
			s.run(rivals)
			for index, slope := range s.gradient(examples[i].Splits) {
				slope -= float64(decay * float64(weights[index]-start[index]))
				squares[index] += float64(slope * slope)
				weights[index] += float32(learningRate * slope / math.Sqrt(1+squares[index]))
			}
		}
	}
	return m.encode()
}

// gradient returns that of the right splits' log probability.
func (s *search) gradient(splits [][]string) map[uint16]float64 {
	var candidates [][]int
	include := func(ends []int) {
		if !slices.ContainsFunc(candidates, func(other []int) bool { return slices.Equal(other, ends) }) {
			candidates = append(candidates, slices.Clone(ends))
		}
	}
	for _, keys := range splits {
		var ends []int
		end := 0
		for _, key := range keys {
			end += len(key)
			ends = append(ends, end)
		}
		if strings.Join(keys, "") == s.key {
			include(ends)
		}
	}
	right := len(candidates)
	if right == 0 {
		return nil
	}
	for rank := range s.beams[len(s.key)] {
		include(s.ends(rank))
	}
	terms, odds := make([][]term, len(candidates)), make([]float64, len(candidates))
	var rightOdds, allOdds float64
	for i, ends := range candidates {
		odds[i] = strictmath.Exp(max(-200, float64(s.describe(ends, &terms[i])-s.beams[len(s.key)][0].score)))
		if allOdds += odds[i]; i < right {
			rightOdds += odds[i]
		}
	}
	gradient := map[uint16]float64{}
	for i := range candidates {
		pull := odds[i] * (float64(bit(i < right))/rightOdds - 1/allOdds)
		for _, t := range terms[i] {
			gradient[t.index] += float64(pull * float64(t.value))
		}
	}
	return gradient
}

// describe lists the features of a whole split, and returns its score.
func (s *search) describe(ends []int, terms *[]term) float32 {
	total := sum{weights: s.model.weights, terms: terms}
	var before piece
	for _, end := range ends {
		p := piece{start: before.end, end: before.end}
		for p.end < end {
			s.grow(&p)
		}
		s.describeCut(&total, p.start)
		s.describePiece(&total, &p)
		s.describePair(&total, &before, &p)
		before = p
	}
	return total.score
}

// learnLetters returns the costs of a smoothed model of letter triples, in which each key counts once.
func learnLetters(keys iter.Seq[string]) []byte {
	counts := make([]int, letterCount)
	for key := range keys {
		for i := range len(key) {
			counts[letterIndex(key[:i], symbolOf(key[i]))]++
		}
		counts[letterIndex(key, edgeSymbol)]++
	}
	costs := make([]byte, 0, letterCount)
	for row := range slices.Chunk(counts, symbols) {
		total := 0
		for _, count := range row {
			total += count
		}
		for _, count := range row {
			costs = append(costs, byte(math.Round(-strictmath.Log2((float64(count)+0.5)/(float64(total)+0.5*symbols))/letterUnit)))
		}
	}
	return costs
}
