package tagger

import "slices"

// Classify fills probabilities, one for each label, for a post of one token. A model that was
// trained on such posts is a plain classifier.
func (m *Model) Classify(probabilities []float32, features []Feature) {
	var scores [MaxLabels + 1]int16
	m.Add(scores[:m.Width()], features)
	best := slices.Max(scores[:len(m.labels)])
	var total float32
	for label := range m.labels {
		probabilities[label] = float32(m.chain.start[label] * factors[min(int(best)-int(scores[label]), len(factors)-1)])
		total += probabilities[label]
	}
	for label := range m.labels {
		probabilities[label] /= total
	}
}

// FeatureOf hashes a value with the number of its template.
func FeatureOf(template int, value uint64) Feature {
	h := (value ^ uint64(template)<<56) * 0x9e3779b97f4a7c15
	return Feature((h^h>>31)*0xd6e8feb86659fd93>>32 | 1)
}
