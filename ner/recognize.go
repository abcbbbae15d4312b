package ner

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/coref"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/internal/subtyping"
)

// Recognize finds a window's segments and entities. The order of the posts does not affect them.
func (p *Pipeline) Recognize(posts []*Analysis) *Result { return p.RecognizeIn(posts, nil) }

// RecognizeIn is Recognize by the posts' own statistics and a context's, which may be nil.
func (p *Pipeline) RecognizeIn(posts []*Analysis, context *Context) *Result {
	return p.recognize([]*Group{NewGroup(posts)}, context, func(part *part, w *mention.Window) {
		part.segments = mention.SegmentSpans(w)
		p.release(w)
	})
}

// RecognizeGroups finds the entities of a window that is made of groups, whose posts are numbered
// from one group on to the next. The result has Phrases, and no Segments.
func (p *Pipeline) RecognizeGroups(groups ...*Group) *Result {
	return p.recognize(groups, nil, func(part *part, w *mention.Window) {
		part.summary.FindPhrases(w)
		p.release(w)
	})
}

// recognize finds the mentions in each part that is new, and then the entities of all together. It
// hands each new part and its window to done, on any goroutine.
func (p *Pipeline) recognize(groups []*Group, context *Context, done func(*part, *mention.Window)) *Result {
	const mostPartsAtOnce = 8 // each takes about 70 MB
	r := newResult(p, groups)
	var workers errgroup.Group
	workers.SetLimit(min(runtime.GOMAXPROCS(0), mostPartsAtOnce))
	for _, part := range slices.Backward(r.parts) { // the window before may still be at work on the first
		if part.isJudged {
			continue
		}
		workers.Go(func() error {
			part.recognized.Do(func() { done(part, p.find(part, context)) })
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

// find summarises a part. The window that it returns may be released, to lend its memory to the next.
func (p *Pipeline) find(part *part, context *Context) *mention.Window {
	w := p.segment(part, context)
	part.summary = mention.Summarize(w, part.texts, mention.Find(w, p.recognizer))
	part.summary.Samples = subtyping.Samples(part.summary, subtyping.PooledMentions, func(text int32) *analysis.Post { return &w.Posts[text].Post })
	return w
}

func (p *Pipeline) segment(part *part, context *Context) *mention.Window {
	part.texts, part.textOf = mention.DistinctTexts(part.posts)
	part.posts = nil
	w := p.windows.Get().(*mention.Window)
	if context != nil {
		w.Rest, w.Lessons = &context.sum, &context.lessons
	}
	w.Load(part.texts, p.analyzer.Segmenter, analysis.BuiltInVoters+len(p.analyzer.Voters))
	return w
}

func (p *Pipeline) release(w *mention.Window) {
	w.Unload()
	p.windows.Put(w)
}
