package segment

// findCandidates fills the lattice with the segments that each post's split may use: its words, the
// phrases that the lexicon has, and those that the local context proposes. It also counts their occurrences.
func (w *Window) findCandidates(posts []Post, method Method) {
	var words, known, votes int
	for i := range posts {
		words, known, votes = words+len(posts[i].Words), known+len(posts[i].Known), votes+len(posts[i].Votes)
	}
	w.forgetPhrases(votes)
	w.gatherVotes(posts, method)
	if method == NGram {
		w.proposeNGrams(posts)
	} else if method == Iter && w.maxRounds() > 1 {
		w.proposeRepeats(posts)
	}
	if w.Rest != nil {
		w.recall(posts, method)
	}
	w.startLattice(len(posts), words, known+words/8, len(w.Phrases))
	for i := range posts {
		post, from := &posts[i], w.bounds[i]
		w.prefetchWords(posts, i+1)
		w.addNodes(post)
		w.addEdges(post, from.node)
		if method == Iter {
			w.addBonuses(post, from)
		}
		w.bounds = append(w.bounds, bound{int32(len(w.nodes)), int32(len(w.edges))})
	}
	w.finishLattice()
	w.addUpVotes()
	for id, p := range w.phrases() {
		if p.Len > 1 { // until an edge is chosen, only words are segments
			w.counts[fresh][id], w.counts[heard][id] = 0, 0
		}
	}
}

func (w *Window) addNodes(post *Post) {
	counts := w.counts[post.standing()]
	for _, word := range post.Words {
		n := node{phrase: w.findPhrase(word.Hash)}
		if n.phrase == NoPhrase {
			n.own = scoreOf(word.Stickiness.Value())
		}
		if word.Hash == 0 {
			n.segment = noWord
		}
		counts[n.phrase]++
		w.nodes = append(w.nodes, n)
	}
}

// addEdges merges the post's known phrases with those of the window that it holds.
func (w *Window) addEdges(post *Post, firstNode int32) {
	words, nodes, known, standing := post.Words, w.nodes[firstNode:], post.Known, post.standing()
	addKnownBefore := func(start, length int) {
		for ; len(known) > 0 && compareRuns(known[0].Start, known[0].Len, int32(start), uint8(length)) < 0; known = known[1:] {
			w.edges = append(w.edges, edge{start: firstNode + known[0].Start, len: known[0].Len, own: scoreOf(known[0].Stickiness.Value()), standing: standing})
		}
	}
	for start := range words {
		if nodes[start].phrase == NoPhrase { // the window has every part of its phrases
			continue
		}
		h := words[start].Hash
		for n := 2; start+n <= len(words) && words[start+n-1].Joins && nodes[start+n-1].phrase != NoPhrase; n++ {
			h = h.Then(words[start+n-1].Hash)
			id := w.findPhrase(h)
			if id == NoPhrase {
				break
			}
			w.counts[standing][id]++
			addKnownBefore(start, n)
			if len(known) > 0 && compareRuns(known[0].Start, known[0].Len, int32(start), uint8(n)) == 0 {
				known = known[1:]
			} else if !w.Phrases[id].proposed {
				continue
			}
			w.edges = append(w.edges, edge{start: firstNode + int32(start), len: uint8(n), phrase: id, standing: standing})
		}
	}
	addKnownBefore(len(words), 0)
}

// addBonuses gives each vote's bonus to the candidate that it marks, and counts the votes that only second.
func (w *Window) addBonuses(post *Post, from bound) {
	edges := w.edges[from.edge:]
	for _, vote := range post.Votes {
		start := from.node + vote.Start
		for len(edges) > 0 && compareRuns(edges[0].start, edges[0].len, start, vote.Len) < 0 {
			edges = edges[1:]
		}
		var phrase int32
		if vote.Len == 1 {
			w.nodes[start].own += vote.bonus()
			phrase = w.nodes[start].phrase
		} else if len(edges) > 0 && edges[0].start == start && edges[0].len == vote.Len {
			edges[0].own += vote.bonus()
			phrase = edges[0].phrase
		}
		if phrase != NoPhrase && vote.onlySeconds() && !post.Silent {
			w.cast(vote, phrase, post.standing())
		}
	}
}
