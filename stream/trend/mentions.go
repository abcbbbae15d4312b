package trend

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"

	"hybridseg/internal/codepoint"
	"hybridseg/ner"
	"hybridseg/ner/value"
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
	Sensitive   bool      `json:"sensitive,omitempty"`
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
	ID         string  `json:"id,omitempty"`
	Key        string  `json:"key"`
	Type       string  `json:"type"`
	Subtype    string  `json:"subtype,omitempty"`
	Confidence float64 `json:"confidence"`
	Sensitive  bool    `json:"sensitive,omitempty"`
}

// PostRecords yields, in time order, the records of those of some posts that count in this window
// and in no later one. That is the only window that a post is sure to be in, however late it came.
func (c *Count) PostRecords(posts []*Post) iter.Seq[PostRecord] {
	return func(yield func(PostRecord) bool) {
		if c.Posts == 0 {
			return
		}
		result, seats := *c.result, c.seatsOfFirstPane()
		result.Entities = make([]ner.Entity, len(c.tallyOf))
		for i, tally := range c.tallyOf {
			result.Entities[i] = entityOf(c.tallies[tally].Row)
		}
		for _, p := range slices.SortedFunc(slices.Values(posts), comparePostsInTime) {
			text := p.Analysis.Text()
			key := seatKey{p.ID + p.LocalID + p.Author, p.Time.Sub(c.Start), checksumOf(text), p.Repost}
			if len(seats[key]) == 0 {
				continue
			}
			i := seats[key][0]
			mentions := appendMentions([]Mention{}, &result, i, text, result.ValuesIn(i, p.Analysis), c.mute)
			if !c.engine.Unfiltered {
				MarkUnfit(mentions, p.Analysis.Language())
			}
			if seats[key] = seats[key][1:]; !yield(PostRecord{
				ID: p.ID, LocalID: p.LocalID, CreatedAt: p.Time.UTC(), AuthorID: p.Author, Lang: p.Lang, Repost: p.Repost, Sensitive: p.Sensitive,
				Text: text, Entities: mentions, WindowStart: c.Start, WindowEnd: c.End,
			}) {
				return
			}
		}
	}
}

// A seatKey finds a post among the members, which have no text.
type seatKey struct {
	labels   string
	offset   time.Duration
	checksum uint32
	repost   bool
}

func (c *Count) seatsOfFirstPane() map[seatKey][]int {
	seats := map[seatKey][]int{}
	for i, p := range c.posts {
		if key := (seatKey{p.labels, p.offset, p.checksum, p.repost}); c.weighed[i].inPane {
			seats[key] = append(seats[key], i)
		}
	}
	return seats
}

func comparePostsInTime(a, b *Post) int {
	if order := cmp.Or(a.Time.Compare(b.Time), strings.Compare(a.ID, b.ID)); order != 0 {
		return order
	}
	return compareCopies(a, b)
}

// Mentions returns the names and values in one post of a result, in text order, less muted names.
func Mentions(result *ner.Result, post int, text string, mute *lists.Mute) []Mention {
	return MentionsInto([]Mention{}, result, post, text, mute)
}

// MentionsInto is Mentions in the memory of some earlier ones.
func MentionsInto(old []Mention, result *ner.Result, post int, text string, mute *lists.Mute) []Mention {
	return appendMentions(old[:0], result, post, text, result.Values(post), mute)
}

func appendMentions(mentions []Mention, result *ner.Result, post int, text string, values []value.Value, mute *lists.Mute) []Mention {
	const usualNames = 8
	names := result.AppendMentions(make([]ner.Mention, 0, usualNames), post)
	mentions = slices.Grow(mentions, len(names)+len(values))
	for _, m := range names {
		if entity := &result.Entities[m.Entity]; !mute.Entity(*entity) {
			mentions = append(mentions, Mention{
				Text: text[m.Start:m.End], Start: m.Start,
				ID: entity.ID, Key: entity.Key, Type: m.Type, Subtype: result.Subtype(m), Confidence: round(m.Confidence),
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
