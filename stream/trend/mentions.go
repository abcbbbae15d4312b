package trend

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"

	"hybridseg/internal/codepoint"
	"hybridseg/ner"
	"hybridseg/stream/lists"
)

// A PostRecord is one post's entities: the value on the mentions topic.
type PostRecord struct {
	ID          string    `json:"id"`
	LocalID     string    `json:"local_id,omitempty"`
	CreatedAt   time.Time `json:"created_at"`
	AuthorID    string    `json:"author_id"`
	Lang        string    `json:"lang"`
	Repost      bool      `json:"repost"`
	Text        string    `json:"text"`
	Entities    []Mention `json:"entities"`
	WindowStart time.Time `json:"window_start"`
	WindowEnd   time.Time `json:"window_end"`
}

// A Mention is one place where a post names an entity or gives a value. Offsets count code points, end exclusive.
type Mention struct {
	Text       string  `json:"text"`
	Start      int     `json:"start"`
	End        int     `json:"end"`
	Key        string  `json:"key"`
	Type       string  `json:"type"`
	Subtype    string  `json:"subtype,omitempty"`
	Confidence float64 `json:"confidence"`
}

// PostRecords yields, in time order, the posts for which this is the last window.
// That is the only window that a post is sure to be in, however late it came.
func (c *Count) PostRecords() iter.Seq[PostRecord] {
	return func(yield func(PostRecord) bool) {
		for _, i := range c.pane() {
			p := c.posts[i]
			text := p.Analysis.Text()
			if !yield(PostRecord{
				ID: p.ID, LocalID: p.LocalID, CreatedAt: p.Time.UTC(), AuthorID: p.Author, Lang: p.Lang, Repost: p.Repost,
				Text: text, Entities: Mentions(c.result, i, text, c.mute), WindowStart: c.Start, WindowEnd: c.End,
			}) {
				return
			}
		}
	}
}

func (c *Count) pane() []int {
	var pane []int
	for i, p := range c.posts {
		if p.Time.Before(c.paneEnd) {
			pane = append(pane, i)
		}
	}
	slices.SortFunc(pane, func(i, j int) int {
		a, b := c.posts[i], c.posts[j]
		if order := cmp.Or(a.Time.Compare(b.Time), strings.Compare(a.ID, b.ID)); order != 0 {
			return order
		}
		return compareCopies(a, b)
	})
	return pane
}

// Mentions returns the names and values in one post of a result, in text order, less muted names.
func Mentions(result *ner.Result, post int, text string, mute *lists.Mute) []Mention {
	return MentionsInto([]Mention{}, result, post, text, mute)
}

// MentionsInto is Mentions in the memory of some earlier ones.
func MentionsInto(old []Mention, result *ner.Result, post int, text string, mute *lists.Mute) []Mention {
	const usualNames = 8
	names, values := result.AppendMentions(make([]ner.Mention, 0, usualNames), post), result.Values(post)
	mentions := slices.Grow(old[:0], len(names)+len(values))
	for _, m := range names {
		if entity := &result.Entities[m.Entity]; !mute.Entity(*entity) {
			mentions = append(mentions, Mention{
				Text: text[m.Start:m.End], Start: m.Start,
				Key: entity.Key, Type: m.Type, Subtype: result.Subtype(m), Confidence: round(m.Confidence),
			})
		}
	}
	for _, v := range values {
		mentions = append(mentions, Mention{Text: text[v.Start:v.End], Start: v.Start, Key: ner.Key(text[v.Start:v.End]), Type: v.Type, Confidence: 1})
	}
	slices.SortFunc(mentions, func(a, b Mention) int { return a.Start - b.Start })
	points := codepoint.In(text)
	for i := range mentions {
		m := &mentions[i]
		m.Start, m.End = points.Offset(m.Start), points.Offset(m.Start+len(m.Text))
	}
	return mentions
}
