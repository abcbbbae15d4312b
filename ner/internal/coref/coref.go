// Package coref decides which of the names in a window stand for one thing, and which thing that is.
//
// Resolve counts each name over the parts of the window, as a variant. The steps then link variants
// to the knowledge base and merge some into others, and those that remain are the entities. They go by
// the names and by which of them share posts, never by a post's text, and the order of the posts does
// not show.
package coref

import (
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/mention"
)

// A Resolution gives every name in a window its entity.
type Resolution struct {
	Entities []Entity // sorted by key
	Parts    []Part
}

// A Part is a summary as one window sees it.
type Part struct {
	*mention.Summary
	Referents []Referent // for each of its Names
	Repeats   []bool     // for each of its Texts that has a mention: whether another speaks for its wording
}

// A Referent is what a name has turned out to stand for.
type Referent struct {
	Entity  int32
	Retyped bool          // it has the type of its full name or of its link, whatever the tagger thought
	Type    entitytype.ID // if it is retyped
}

// Resolve merges the names that were found in the parts of a window.
func Resolve(summaries []*mention.Summary, knowledge *mention.Knowledge) *Resolution {
	variants, variantOf := gatherVariants(summaries, len(knowledge.Types.Names))
	parts := countMentions(summaries, variantOf)
	sortCommonestFirst(variants.all)

	names := newNames(variants, knowledge, parts, variantOf)
	names.resolve()

	entities := entitiesOf(variants.all, knowledge)
	for i := range parts {
		parts[i].Referents = make([]Referent, len(variantOf[i]))
		for name, v := range variantOf[i] {
			parts[i].Referents[name] = Referent{v.root().entity, v.retyped, v.commonestType()}
		}
	}
	return &Resolution{entities, parts}
}
