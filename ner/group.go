package ner

import (
	"sync"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/mention"
)

// PartPosts is about the most posts that are segmented and judged together. More are dealt into
// parts by wording, which bounds the working memory and lets cores share it. Each part is a
// fair sample, and so large that any name which could trend occurs in it often.
const PartPosts = 1 << 15

// A Group is some posts that are segmented and judged apart from the rest of their window. That is
// done once, however many windows hold the group. It is safe for concurrent use, with one pipeline.
type Group struct {
	parts []*part
	homes []home // for each post; nil if they are those of its one part
}

// A part is some of a group's posts, and what was found in them.
type part struct {
	isJudged   bool // from the start
	recognized sync.Once
	posts      []analysis.Stored // until then

	summary  *mention.Summary
	texts    []mention.Text    // for each of its Texts; nil if they are not kept
	textOf   []int32           // for each post, its index among the summary's Texts
	segments [][]analysis.Span // for each of those; nil if they are not kept
}

// A home is a post's index in one of the parts.
type home struct{ part, index int32 }

// NewGroup returns a group of posts, on which no work is done yet.
func NewGroup(posts []*Analysis) *Group {
	g := &Group{make([]*part, max(1, (len(posts)+PartPosts-1)/PartPosts)), make([]home, len(posts))}
	for i := range g.parts {
		g.parts[i] = &part{posts: make([]analysis.Stored, 0, min(len(posts), PartPosts+PartPosts/32))}
	}
	for i, a := range posts {
		number := int32(a.Wording() % uint64(len(g.parts)))
		g.homes[i] = home{number, int32(len(g.parts[number].posts))}
		g.parts[number].posts = append(g.parts[number].posts, a.stored)
	}
	return g
}

// judgedGroup returns a group of one part, whose posts are gone.
func judgedGroup(summary *mention.Summary, textOf []int32) *Group {
	return &Group{parts: []*part{{isJudged: true, summary: summary, textOf: textOf}}}
}

// Len returns the number of its posts.
func (g *Group) Len() int {
	if g.homes == nil {
		return len(g.parts[0].textOf)
	}
	return len(g.homes)
}

// Without returns a group that Judge returned, less the posts at some indexes, which are in order.
// The rest keep what was found in them.
func (g *Group) Without(posts []int) *Group {
	if len(posts) == 0 {
		return g
	}
	whole := g.parts[0]
	textOf, gone, left := make([]int32, 0, len(whole.textOf)), make([]int32, 0, len(posts)), make([]int32, len(whole.summary.Texts))
	for post, text := range whole.textOf {
		if len(gone) < len(posts) && posts[len(gone)] == post {
			gone = append(gone, text)
		} else {
			textOf = append(textOf, text)
			left[text]++
		}
	}
	return judgedGroup(whole.summary.Without(gone, left), textOf)
}
