package ner

import (
	"slices"

	"hybridseg/internal/intern"
	"hybridseg/internal/slab"
	"hybridseg/internal/vec"
	"hybridseg/segment"
)

// A window is the working state of Recognize on one part. Its docs and names are numbered in the order that
// the posts came, which must not show: so sums are of whole numbers, and ties go by hashes.
type window struct {
	*Pipeline
	part     *part
	docs     []doc
	split    segment.Window
	names    []name
	nameOf   []int32      // for each phrase, one more than its index in names; or 0
	squashed intern.Table // numbers the names
	typeSums []int32      // name × type: the tagger's probabilities, added up
	found    []finding

	// The rest is only memory to reuse.
	unpacker unpacker
	input    []segment.Post
	segments []segment.Segment
	placed   []place
	sorted   []finding
	letters  []byte

	keptSpellings []foundSpelling
	keptLetters   []byte
}

// A finding is a place that a recogniser takes for a name.
type finding struct {
	place
	kind       uint8
	confidence float32
}

// newWindow segments a part. The window may be released afterwards, to lend its memory to the next.
func (p *Pipeline) newWindow(of *part) *window {
	w := p.spareWindow.Swap(nil)
	if w == nil {
		w = p.windows.Get().(*window)
	}
	of.texts, of.docOf = distinctTexts(of.posts)
	of.posts, w.part = nil, of
	bytes := 0
	for _, t := range of.texts {
		bytes += len(t.stored)
	}
	w.unpacker.reset(bytes)
	w.docs, w.input = slab.Sized(w.docs, len(of.texts)), slab.Sized(w.input, len(of.texts))
	for i, t := range of.texts {
		vec.PrefetchString(of.texts[min(i+lookAhead, len(of.texts)-1)].stored)
		d := &w.docs[i]
		w.unpacker.unpack(&d.details, t.Analysis)
		d.copies, d.silent = t.copies, t.silent
		w.input[i] = segment.Post{Words: d.words, Known: d.known, Votes: d.votes, Silent: d.silent}
	}
	w.split.Split(p.config.Lexicon, w.input, segment.Method(p.config.Segmenter), builtInVoters+len(p.config.Voters))
	names := len(w.split.Phrases) / 2 // about what they come to
	w.names, w.typeSums, w.found = slices.Grow(w.names[:0], names), slices.Grow(w.typeSums[:0], names*len(p.types)), w.found[:0]
	w.squashed.Reset(names)
	w.nameOf = slab.Zeros(w.nameOf, len(w.split.Phrases))
	return w
}

// release keeps one window for good, unless it is unusually large. The pool alone would lose it
// to the collector between two closes.
func (w *window) release() {
	const mostTokens = 1 << 21
	w.part = nil
	clear(w.docs) // they hold on to the posts
	if w.unpacker.units.Cap() > mostTokens || !w.spareWindow.CompareAndSwap(nil, w) {
		w.windows.Put(w)
	}
}

// segmentsOf returns a doc's best split, until the next call.
func (w *window) segmentsOf(doc int) []segment.Segment {
	w.segments = w.split.AppendSegments(w.segments[:0], doc)
	return w.segments
}

// sortFound orders the findings by doc and start. Most are in order already.
func (w *window) sortFound() {
	ends := make([]int32, len(w.docs)+1)
	for i := range w.found {
		ends[w.found[i].doc+1]++
	}
	for d := range w.docs {
		ends[d+1] += ends[d]
	}
	w.part.starts = slices.Clone(ends)
	sorted := slab.Sized(w.sorted, len(w.found))
	var disordered []int32 // docs
	for i := range w.found {
		f := &w.found[i]
		at := ends[f.doc]
		if at > w.part.starts[f.doc] && sorted[at-1].start > f.start {
			disordered = append(disordered, f.doc)
		}
		sorted[at] = *f
		ends[f.doc]++
	}
	slices.Sort(disordered)
	for _, d := range slices.Compact(disordered) {
		slices.SortFunc(sorted[w.part.starts[d]:w.part.starts[d+1]], func(a, b finding) int { return int(a.start - b.start) })
	}
	w.found, w.sorted = sorted, w.found
}

// keepSegments gives the part each doc's segments and listings.
func (w *window) keepSegments() {
	count := w.split.CountSegments()
	for d := range w.docs {
		count += len(w.docs[d].listings)
	}
	spans, starts := make([][2]int32, 0, count), make([]int32, 1, len(w.docs)+1)
	for d := range w.docs {
		doc := &w.docs[d]
		for _, s := range w.segmentsOf(d) {
			spans = append(spans, [2]int32{doc.units[s.Start].start, doc.units[s.Start+s.Len-1].end})
		}
		for _, l := range doc.listings {
			spans = append(spans, [2]int32{doc.units[l.start].start, doc.units[l.start+l.len-1].end})
		}
		if len(doc.listings) > 0 {
			slices.SortFunc(spans[starts[d]:], func(a, b [2]int32) int { return int(a[0] - b[0]) })
		}
		starts = append(starts, int32(len(spans)))
	}
	w.part.segments, w.part.segmentStarts = spans, starts
}
