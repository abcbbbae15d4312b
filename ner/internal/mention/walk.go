package mention

import (
	"cmp"
	"slices"
)

// Walk is the recogniser that ranks a name by e^Q and how often a random walk visits it. The walk
// steps between names that share posts, by their Jaccard coefficient, and jumps in proportion to e^Q.
type Walk struct{}

// Recognize has no use for a tagger but to type its names.
func (Walk) Recognize(w *Window) Mentions {
	const (
		kept  = 0.9 // of the candidates
		jump  = 0.15
		steps = 30
	)
	candidates := contentful(w)
	names := w.names.all
	links := jaccardLinks(candidates, names)
	teleport, degree := make([]float64, len(names)), make([]float64, len(names))
	for i, n := range names {
		teleport[i] = jump * n.prior()
	}
	for _, l := range links {
		degree[l.a] += l.weight
		degree[l.b] += l.weight
	}
	visits, next := make([]float64, len(names)), make([]float64, len(names))
	for range steps {
		for i := range next {
			if next[i] = teleport[i]; degree[i] == 0 {
				next[i] += float64((1 - jump) * visits[i]) // rounded, so that no processor fuses the two
			}
		}
		for _, l := range links {
			next[l.b] += (1 - jump) * visits[l.a] * l.weight / degree[l.a]
			next[l.a] += (1 - jump) * visits[l.b] * l.weight / degree[l.b]
		}
		visits, next = next, visits
	}
	return keepBest(w, candidates, visits, kept)
}

// An edge joins two names, by their indexes.
type edge struct {
	a, b   int
	weight float64
}

// jaccardLinks are in order of their names' hashes, so that the walk's sums are in a fixed order.
func jaccardLinks(candidates []Candidate, names []*Name) []edge {
	const reach = 32 // names; a very long post would otherwise link all pairs
	posts, shared := make([]float64, len(names)), map[[2]int]float64{}
	lastPost := make([]*Post, len(names))
	var inPost []int
	for i, c := range candidates {
		if i > 0 && c.Post != candidates[i-1].Post {
			inPost = inPost[:0]
		}
		name := c.Name.index
		if c.Post.Silent || lastPost[name] == c.Post {
			continue
		}
		lastPost[name] = c.Post
		posts[name]++
		for _, other := range inPost[max(0, len(inPost)-reach):] {
			shared[[2]int{min(name, other), max(name, other)}]++
		}
		inPost = append(inPost, name)
	}
	var links []edge
	for pair, both := range shared {
		a, b := pair[0], pair[1]
		if names[a].Hash > names[b].Hash {
			a, b = b, a
		}
		links = append(links, edge{a, b, both / (posts[a] + posts[b] - both)})
	}
	slices.SortFunc(links, func(x, y edge) int {
		return cmp.Or(cmp.Compare(names[x.a].Hash, names[y.a].Hash), cmp.Compare(names[x.b].Hash, names[y.b].Hash))
	})
	return links
}
