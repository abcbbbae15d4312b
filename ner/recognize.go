package ner

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/coref"
	"hybridseg/ner/internal/ledger"
	"hybridseg/ner/internal/mention"
)

// Recognize finds a window's segments and entities. The order of the posts does not affect them.
func (p *Pipeline) Recognize(posts []*Analysis) *Result {
	return p.recognize([]*Group{NewGroup(posts)}, func(part *part, w *mention.Window) {
		part.segments = mention.SegmentSpans(w)
		p.release(w)
	})
}

// RecognizeGroups finds the entities of a window that is made of groups, whose posts are numbered
// from one group on to the next. The result has Phrases, and no Segments.
func (p *Pipeline) RecognizeGroups(groups ...*Group) *Result {
	return p.recognize(groups, func(part *part, w *mention.Window) {
		part.summary.FindPhrases(w)
		p.release(w)
	})
}

// recognize finds the mentions in each part that is new, and then the entities of all together. It
// hands each new part and its window to done, on any goroutine.
func (p *Pipeline) recognize(groups []*Group, done func(*part, *mention.Window)) *Result {
	const mostPartsAtOnce = 8 // each takes about 70 MB
	r := newResult(p, groups)
	var workers errgroup.Group
	workers.SetLimit(min(runtime.GOMAXPROCS(0), mostPartsAtOnce))
	for _, part := range slices.Backward(r.parts) { // the window before may still be at work on the first
		workers.Go(func() error {
			part.recognized.Do(func() {
				w, texts := p.segment(part, nil)
				part.summary = mention.Summarize(w, texts, mention.Find(w, p.recognizer))
				done(part, w)
			})
			return nil
		})
	}
	_ = workers.Wait() // none fails

	summaries := make([]*mention.Summary, len(r.parts))
	for i, part := range r.parts {
		summaries[i], r.Rounds = part.summary, max(r.Rounds, part.summary.Rounds)
	}
	r.resolution = coref.Resolve(summaries, p.knowledge)
	r.setEntities(p.subtypes.Labels(r.resolution))
	return r
}

// segment loads a part into a window, which may be released afterwards to lend its memory to the next.
func (p *Pipeline) segment(part *part, rest *ledger.Sum) (*mention.Window, []mention.Text) {
	texts, textOf := mention.DistinctTexts(part.posts)
	part.posts, part.textOf = nil, textOf
	w := p.windows.Get().(*mention.Window)
	w.Rest = rest
	w.Load(texts, p.analyzer.Segmenter, analysis.BuiltInVoters+len(p.analyzer.Voters))
	return w, texts
}

func (p *Pipeline) release(w *mention.Window) {
	w.Unload()
	p.windows.Put(w)
}
