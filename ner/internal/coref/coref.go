// Package coref decides which of the names in a window stand for one thing.
//
// Resolve counts each name over the parts of the window, as a variant. Each of the rules then merges
// some variants into others, and those that remain are the entities. Nothing is merged from outside
// knowledge, and the order of the posts does not show.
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
	Entity    int32
	ShortForm bool          // of a full name, whose type it has whatever the tagger thought
	Type      entitytype.ID // of a short form
}

// Resolve merges the names that were found in the parts of a window.
func Resolve(summaries []*mention.Summary, knowledge *mention.Knowledge) *Resolution {
	variants, variantOf := gatherVariants(summaries, len(knowledge.Types.Names))
	parts := countMentions(summaries, variantOf)
	sortCommonestFirst(variants.all)

	names := newNames(variants, knowledge)
	for _, merge := range rules {
		merge(names)
	}

	entities := entitiesOf(variants.all, knowledge)
	for i := range parts {
		parts[i].Referents = make([]Referent, len(variantOf[i]))
		for name, v := range variantOf[i] {
			parts[i].Referents[name] = Referent{v.root().entity, v.shortForm, v.commonestType()}
		}
	}
	return &Resolution{entities, parts}
}
