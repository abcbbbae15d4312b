package ner

import (
	"cmp"
	"math"
	"slices"

	"hybridseg/segment"
	"hybridseg/segment/token"
)

// The share of a window's contentful segments, counted by occurrence, that each ranking keeps.
// Chosen on development data.
const (
	walkShare = 0.9
	posShare  = 0.7
)

// contentful returns the segments that could name something. Without this filter stop words, which
// share a post with everything, would lead every ranking.
func (w *window) contentful() []place {
	plain := func(u unit) bool {
		return u.kind != token.Word || u.capitalised.Or(1) < 0.3 || u.end-u.start < 2
	}
	return w.places(func(doc *doc, s segment.Segment) bool {
		return !plain(doc.units[s.Start]) && !plain(doc.units[s.Start+s.Len-1]) && w.entryOf(doc, s).Capitalised.Or(1) > 0.8
	})
}

// recognizeByPOS scores a name by e^Q and the share of its words that are tagged as nouns,
// weighted by its frequency.
func (w *window) recognizeByPOS() {
	places := w.contentful()
	const whole = 60 // parts of a place, which any number of its words divides
	nouns, counts := make([]float64, len(w.names)), make([]float64, len(w.names))
	for _, p := range places {
		if doc := &w.docs[p.doc]; !doc.silent {
			counts[p.name]++
			for _, u := range doc.units[p.start : p.start+p.len] {
				nouns[p.name] += float64(bit(u.has(nounBit))) * float64(whole/p.len)
			}
		}
	}
	for i, count := range counts {
		nouns[i] /= whole * (count + 0.2)
	}
	w.keepBest(places, nouns, posShare)
}

// recognizeByWalk scores a name by e^Q and how often a random walk visits it. The walk steps between
// names that share posts, by their Jaccard coefficient, and jumps in proportion to e^Q.
func (w *window) recognizeByWalk() {
	const (
		jump  = 0.15
		steps = 30
	)
	places := w.contentful()
	links := w.jaccardLinks(places)
	teleport, degree := make([]float64, len(w.names)), make([]float64, len(w.names))
	for i := range w.names {
		teleport[i] = w.names[i].prior()
	}
	for _, l := range links {
		degree[l.a] += l.weight
		degree[l.b] += l.weight
	}
	visits, next := make([]float64, len(w.names)), make([]float64, len(w.names))
	for range steps {
		for i := range next {
			next[i] = jump * teleport[i]
			if degree[i] == 0 {
				next[i] += (1 - jump) * visits[i]
			}
		}
		for _, l := range links {
			next[l.b] += (1 - jump) * visits[l.a] * l.weight / degree[l.a]
			next[l.a] += (1 - jump) * visits[l.b] * l.weight / degree[l.b]
		}
		visits, next = next, visits
	}
	w.keepBest(places, visits, walkShare)
}

type link struct {
	a, b   int32
	weight float64
}

func (w *window) jaccardLinks(places []place) []link {
	const reach = 32 // names; a very long post would otherwise link all pairs
	posts, shared := make([]float64, len(w.names)), map[int64]float64{}
	lastDoc := slices.Repeat([]int32{-1}, len(w.names))
	var names []int32 // of the current doc
	for i, p := range places {
		if i > 0 && p.doc != places[i-1].doc {
			names = names[:0]
		}
		if w.docs[p.doc].silent || lastDoc[p.name] == p.doc {
			continue
		}
		lastDoc[p.name] = p.doc
		posts[p.name]++
		for _, other := range names[max(0, len(names)-reach):] {
			shared[int64(min(other, p.name))<<32|int64(max(other, p.name))]++
		}
		names = append(names, p.name)
	}
	var links []link
	for pair, both := range shared {
		a, b := int32(pair>>32), int32(pair)
		if w.names[a].hash > w.names[b].hash {
			a, b = b, a
		}
		links = append(links, link{a, b, both / (posts[a] + posts[b] - both)})
	}
	slices.SortFunc(links, func(x, y link) int {
		return cmp.Or(cmp.Compare(w.names[x.a].hash, w.names[y.a].hash), cmp.Compare(w.names[x.b].hash, w.names[y.b].hash))
	})
	return links
}

func (n *name) prior() float64 { return math.Exp(n.Q()) }

// keepBest takes the given share of places, by their names' scores times e^Q. A confidence here
// is only a rank: 1 for the best name, falling to a half.
func (w *window) keepBest(places []place, scores []float64, share float64) {
	for i := range scores {
		scores[i] *= w.names[i].prior()
	}
	slices.SortStableFunc(places, func(a, b place) int {
		return cmp.Or(cmp.Compare(scores[b.name], scores[a.name]), cmp.Compare(w.names[a.name].hash, w.names[b.name].hash))
	})
	quota := share * float64(len(places))
	var confidence float32
	for i, p := range places {
		if i == 0 || p.name != places[i-1].name {
			if float64(i) >= quota || scores[p.name] == 0 {
				break
			}
			confidence = float32(1 - float64(i)/quota/2)
		}
		kind, _ := w.typeAt(p)
		w.found = append(w.found, finding{p, kind, confidence})
	}
}
