// Package trend turns windows of posts into ranked entities. It knows no servers,
// so a file and a topic with the same posts give the same records.
//
// A post is analysed once (Engine.Analyze). A window is counted from its posts alone
// (Engine.Count), on any machine and in any order. Counts then meet the Baseline one at a time,
// in window order: Engine.Report ranks a count, and Baseline.Advance learns from it.
package trend

import (
	"time"

	"hybridseg/ner"
	"hybridseg/stream/lists"
	"hybridseg/stream/post"
)

// An Engine holds the settings that decide a window's records. It is safe for concurrent use.
type Engine struct {
	Pipeline   *ner.Pipeline
	Windows    Windows
	Langs      Langs           // empty keeps every language
	Mute       *lists.MuteFile // nil mutes nothing
	Top        int             // the most records that a window has; 0 is no limit
	MinAuthors int             // entities with fewer authors get no record
}

// A Post is a post with its analysis, which holds its text.
type Post struct {
	ID       string
	LocalID  string
	Time     time.Time
	Author   string
	Lang     string
	Repost   bool
	Analysis *ner.Analysis // set by With

	shape shape
}

// With returns the post with an analysis.
func (p Post) With(a *ner.Analysis) Post {
	p.Analysis, p.shape = a, shapeOf(a.Text())
	return p
}

// Analyze does the work that depends on one post alone.
func (e *Engine) Analyze(p post.Post) Post {
	analysis := e.Pipeline.Analyze(p.Text, p.Lang)
	return Post{ID: p.ID, LocalID: p.LocalID, Time: p.Time, Author: p.Author, Lang: p.Lang, Repost: p.Repost}.With(analysis)
}
