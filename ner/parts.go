package ner

import "sync"

// PartPosts is about the most posts that are segmented and judged together. More are dealt into
// parts by wording, which bounds the working memory and lets cores share it. Each part is a
// fair sample, and so large that any name which could trend occurs in it often.
const PartPosts = 1 << 15

const mostPartsAtOnce = 8 // each takes about 65 MB

// A Group is some posts that are segmented and judged apart from the rest of their window. That is
// done once, however many windows hold the group. It is safe for concurrent use, with one pipeline.
type Group struct {
	parts []*part
	homes []home // for each post
}

// A part is some of a group's posts, and what was found in them.
type part struct {
	recognized sync.Once
	posts      []*Analysis // until then

	texts []distinct // for each doc
	docOf []int32    // for each post
	finds
	rounds int

	segments      [][2]int32 // in bytes
	segmentStarts []int32    // of each doc's segments, and their end; nil if they are not kept
}

// A home is a post's index in one of the parts.
type home struct{ part, index int32 }

// NewGroup returns a group of posts, on which no work is done yet.
func NewGroup(posts []*Analysis) *Group {
	g := &Group{make([]*part, max(1, (len(posts)+PartPosts-1)/PartPosts)), make([]home, len(posts))}
	for i := range g.parts {
		g.parts[i] = &part{posts: make([]*Analysis, 0, min(len(posts), PartPosts+PartPosts/32))}
	}
	for i, a := range posts {
		number := int32(a.Wording() % uint64(len(g.parts)))
		g.homes[i] = home{number, int32(len(g.parts[number].posts))}
		g.parts[number].posts = append(g.parts[number].posts, a)
	}
	return g
}
