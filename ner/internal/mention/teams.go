package mention

import (
	"slices"

	"hybridseg/ner/internal/entitytype"
	"hybridseg/segment/lexicon"
)

// retypeTeams takes a town for its team in a post that names another team, unless it follows "in" or
// the like. Lists of results have no other context for the tagger to go by.
func retypeTeams(w *Window, mentions Mentions) {
	organization, exists := w.Types.OfKind(entitytype.Organization)
	isTeam := func(m Mention) bool { return m.Type == organization && m.Name.Lists&lexicon.Team != 0 }
	for _, inPost := range mentions {
		if !exists || !slices.ContainsFunc(inPost, isTeam) {
			continue
		}
		for i, m := range inPost {
			asPlace := m.Start > 0 && slices.Contains(w.placePrepositions, m.Post.Words[m.Start-1].Hash)
			if w.Types.Kinds[m.Type] == entitytype.Location && m.Name.Lists&lexicon.Team != 0 && !asPlace {
				inPost[i].Type = organization
			}
		}
	}
}
