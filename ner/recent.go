package ner

import (
	"hash/maphash"
	"sync/atomic"
)

// recentAnalyses lets the copies of a text, which are half of a real stream, share one analysis.
// A newcomer simply takes its slot.
type recentAnalyses [1 << 13]struct {
	hash     atomic.Uint64 // spares most posts a visit to the analysis
	analysis atomic.Pointer[recentAnalysis]
}

type recentAnalysis struct {
	*Analysis
	lang string
}

var recentSeed = maphash.MakeSeed()

// get returns the analysis of a text, making it if need be.
func (r *recentAnalyses) get(text, lang string, analyze func(text, lang string) *Analysis) *Analysis {
	const longest = 1024 // bytes, so that the cache stays small
	if len(text) > longest {
		return analyze(text, lang)
	}
	hash := maphash.String(recentSeed, text)
	slot := &r[hash%uint64(len(r))]
	if slot.hash.Load() == hash {
		if held := slot.analysis.Load(); held != nil && held.Text() == text && held.lang == lang {
			return held.Analysis
		}
	}
	a := analyze(text, lang)
	slot.analysis.Store(&recentAnalysis{a, lang})
	slot.hash.Store(hash)
	return a
}
