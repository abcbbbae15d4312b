package ner

import (
	"hash/maphash"
	"sync/atomic"
)

// recentAnalyses lets the copies of a text, which are half of a real stream, share one analysis.
// A newcomer simply takes its slot.
type recentAnalyses [1 << 13]atomic.Pointer[recentAnalysis]

type recentAnalysis struct {
	source, lang string
	analysis     *Analysis
}

var recentSeed = maphash.MakeSeed()

// get returns the analysis of a source, which is a text or a stored form, making it if need be.
func (r *recentAnalyses) get(source, lang string, analyze func() *Analysis) *Analysis {
	const longest = 1024 // bytes, so that the cache stays small
	if len(source) > longest {
		return analyze()
	}
	slot := &r[maphash.String(recentSeed, source)%uint64(len(r))]
	if held := slot.Load(); held != nil && held.source == source && held.lang == lang {
		return held.analysis
	}
	a := analyze()
	slot.Store(&recentAnalysis{source, lang, a})
	return a
}
