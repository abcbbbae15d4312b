package coref

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/ner/internal/mention"
	"hybridseg/ner/internal/namekey"
	"hybridseg/ner/link"
)

// An Entity is one thing that a window names.
type Entity struct {
	Key, Name, Type string
	Aliases         []string // the keys of its other spellings, sorted
	Confidence      float64
	Listed          bool
	Thing           link.Thing // zero unless it is linked
}

// entitiesOf makes an entity of each variant that is not merged, and gives the variant its index.
func entitiesOf(commonestFirst []*variant, knowledge *mention.Knowledge) []Entity {
	heads := headsByKey(commonestFirst)
	entities := make([]Entity, len(heads))
	for i, h := range heads {
		h.entity = int32(i)
		entities[i] = Entity{Key: h.key, Name: h.name, Listed: h.Listed != "", Type: knowledge.Types.Names[h.commonestType()], Confidence: h.confidence / confidenceSteps / h.mentions}
		if h.isLinked() {
			entities[i].Thing, entities[i].Name = h.link.thing, h.displayName(h.name)
		}
	}
	aliases := map[int32][]mention.Spelling{}
	for _, v := range commonestFirst {
		entity := v.root().entity
		for _, s := range v.Spellings {
			if s.Key != entities[entity].Key {
				aliases[entity] = append(aliases[entity], s)
			}
		}
	}
	for entity, spellings := range aliases {
		entities[entity].Aliases = commonestKeys(spellings)
	}
	return entities
}

// A head is a variant that gives an entity its name.
type head struct {
	*variant
	name, key string
	rank      int
}

// headsByKey merges the variants that would be shown under one key.
func headsByKey(commonestFirst []*variant) []head {
	all := make([]head, 0, len(commonestFirst))
	for rank, v := range commonestFirst {
		if !v.isMerged() {
			name, key := v.bestSpelling()
			all = append(all, head{v, name, key, rank})
		}
	}
	slices.SortFunc(all, func(a, b head) int { return cmp.Or(strings.Compare(a.key, b.key), a.rank-b.rank) })
	heads := all[:0]
	for _, h := range all {
		if last := len(heads) - 1; last >= 0 && heads[last].key == h.key {
			h.mergeInto(heads[last].variant)
		} else {
			heads = append(heads, h)
		}
	}
	return heads
}

// bestSpelling returns the spelling to show, and its key.
func (v *variant) bestSpelling() (name, key string) {
	if v.Listed != "" {
		return v.Listed, namekey.Of(v.Listed)
	}
	var best float64
	for _, s := range v.Spellings {
		if score := float64(s.Count) * float64(s.Quality); score > best || score == best && cmp.Or(strings.Compare(s.Text, name), strings.Compare(s.Key, key)) < 0 {
			name, key, best = s.Text, s.Key, score
		}
	}
	if name = strings.TrimLeft(name, "#＃"); namekey.IsTidy(name) {
		return name, key
	}
	return strings.Join(strings.Fields(name), " "), key
}

func commonestKeys(spellings []mention.Spelling) []string {
	const most = 12
	slices.SortFunc(spellings, func(a, b mention.Spelling) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Key, b.Key))
	})
	var keys []string
	for _, s := range spellings {
		if len(keys) < most && !slices.Contains(keys, s.Key) {
			keys = append(keys, s.Key)
		}
	}
	slices.Sort(keys)
	return keys
}
