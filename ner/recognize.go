package ner

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Recognize finds a window's segments and entities. The order of the posts does not affect them.
func (p *Pipeline) Recognize(posts []*Analysis) *Result {
	return p.recognize([]*Group{NewGroup(posts)}, func(w *window) {
		w.keepSegments()
		w.release()
	})
}

// RecognizeGroups finds the entities of a window that is made of groups, whose posts are numbered
// from one group on to the next. The result has no Segments.
func (p *Pipeline) RecognizeGroups(groups ...*Group) *Result {
	return p.recognize(groups, (*window).release)
}

// recognize hands the window of each part that is new to done, on any goroutine.
func (p *Pipeline) recognize(groups []*Group, done func(*window)) *Result {
	var workers errgroup.Group
	workers.SetLimit(min(runtime.GOMAXPROCS(0), mostPartsAtOnce))
	for _, g := range slices.Backward(groups) { // the window before may still be at work on the first
		for _, part := range g.parts {
			workers.Go(func() error {
				part.recognized.Do(func() {
					w := p.newWindow(part)
					w.recognize()
					done(w)
				})
				return nil
			})
		}
	}
	_ = workers.Wait() // none fails
	return p.newResult(groups).withSubtypes()
}

func (w *window) recognize() {
	switch w.config.Recognizer {
	case Walk:
		w.recognizeByWalk()
	case POS:
		w.recognizeByPOS()
	case Tagger:
		w.recognizeByTagger(func(*doc) bool { return true })
	case Hybrid:
		w.recognizeByJudge()
		w.retypeTeams()
		w.addUnsegmented()
		w.deferToTaggers()
	}
	w.spreadToForeign()
	w.yieldToValues()
	w.addListed()
	w.sortFound()
	w.keepFinds()
	w.part.rounds = w.split.Rounds
}
