// Package trend turns windows of posts into ranked entities. It knows no servers,
// so a file and a topic with the same posts give the same records.
//
//	once a post     Engine.Analyze    the text, tagged
//	once a cohort   Judge.Cohort      its posts split and judged in their window's Context, into Parts
//	once a window   Engine.Count      the window's Parts, as things set against the Memory
//	                Count.Report      their records
//	                Memory.Advance    what the window has taught, once it is final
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
	Top        int             // the most records, and stories, that a window has; 0 is no limit
	MinAuthors int             // entities with fewer authors get no record
	MinScore   float64         // nor do entities and stories with a lower score
	Unfiltered bool            // marked posts and filth count as others do, and no name is sensitive
}

// A Post is a post with its analysis, which holds its text.
type Post struct {
	ID        string
	LocalID   string
	Time      time.Time
	Author    string
	Lang      string
	Repost    bool
	Sensitive bool
	Joins     int64 // the first window that it is in
	Analysis  *ner.Analysis
}

// Analyze does the work that depends on one post alone. It takes the post to have come in time.
func (e *Engine) Analyze(p post.Post) Post {
	return Post{
		ID: p.ID, LocalID: p.LocalID, Time: p.Time, Author: p.Author, Lang: p.Lang, Repost: p.Repost, Sensitive: p.Sensitive,
		Joins: e.Windows.First(p.Time), Analysis: e.Pipeline.Analyze(p.Text, p.Lang),
	}
}
