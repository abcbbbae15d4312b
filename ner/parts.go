package ner

// PartPosts is about the most posts that are segmented and judged together. A larger window is dealt
// into parts by wording, which bounds the working memory and lets cores share it. Each part is a
// fair sample, and so large that any name which could trend occurs in it often.
const PartPosts = 1 << 16

const mostPartsAtOnce = 8 // each takes about 130 MB

// A part is some of a window's posts, and what was found in them.
type part struct {
	posts []*Analysis
	docOf []int32 // for each post

	texts    []distinct // for each doc
	mentions []Mention
	starts   []int32 // of each doc's mentions, and their end

	segments      [][2]int32 // in bytes
	segmentStarts []int32    // likewise; nil if they are not kept
}

// A home is a post's index in one of the parts.
type home struct{ part, index int32 }

func cutIntoParts(posts []*Analysis) (parts []*part, homes []home) {
	parts, homes = make([]*part, max(1, (len(posts)+PartPosts-1)/PartPosts)), make([]home, len(posts))
	for i := range parts {
		parts[i] = &part{posts: make([]*Analysis, 0, min(len(posts), PartPosts+PartPosts/32))}
	}
	for i, a := range posts {
		number := int32(a.Wording() % uint64(len(parts)))
		homes[i] = home{number, int32(len(parts[number].posts))}
		parts[number].posts = append(parts[number].posts, a)
	}
	return parts, homes
}

func (p *part) mentionsOf(doc int32) []Mention {
	return p.mentions[p.starts[doc]:p.starts[doc+1]:p.starts[doc+1]]
}
