package coref

import (
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/link"
)

// A casebook keeps the evidence for each sense of each name, as fitting the weights needs it.
type casebook map[*variant][]link.Option

func (c casebook) note(v *variant, at int, e *evidence, from, to int) {
	if at == len(c[v]) {
		c[v] = append(c[v], link.Option{Title: v.senses[at].thing.Title, Evidence: make([]float32, features)})
	}
	copy(c[v][at].Evidence[from:to], e[from:to])
}

// Options returns, for each of the Names of each summary, the senses that its link was chosen from.
// A name that was merged before the choice has none.
func Options(summaries []*mention.Summary, knowledge *mention.Knowledge) [][][]link.Option {
	variants, variantOf := gatherVariants(summaries, len(knowledge.Types.Names))
	parts := countMentions(summaries, variantOf)
	sortCommonestFirst(variants.all)
	names := newNames(variants, knowledge, parts, variantOf)
	names.cases = casebook{}
	names.resolve()

	options := make([][][]link.Option, len(parts))
	for i := range parts {
		for _, v := range variantOf[i] {
			options[i] = append(options[i], names.cases[v])
		}
	}
	return options
}
