package ner

import (
	"cmp"
	"fmt"
	"slices"
)

// joinByID makes each name that has an earlier one's ID an alias of that one.
func joinByID(names []Name) ([]Name, error) {
	var joined []Name
	firstOf, idOf := map[string]int{}, map[string]string{}
	for _, name := range names {
		if name.ID == "" {
			joined = append(joined, name)
			continue
		}
		if other := idOf[Key(name.Name)]; other != "" && other != name.ID {
			return nil, fmt.Errorf("%q is listed with two ids, %q and %q", name.Name, other, name.ID)
		}
		idOf[Key(name.Name)] = name.ID
		at, seen := firstOf[name.ID]
		if !seen {
			firstOf[name.ID], joined = len(joined), append(joined, name)
			continue
		}
		first := &joined[at]
		if cmp.Or(first.Type, Other) != cmp.Or(name.Type, Other) {
			return nil, fmt.Errorf("%q and %q have the id %q, but different types", first.Name, name.Name, name.ID)
		}
		first.Aliases = slices.Concat(first.Aliases, []string{name.Name}, name.Aliases)
	}
	return joined, nil
}

func idsByKey(names []Name) map[string]string {
	ids := map[string]string{}
	for _, name := range names {
		if name.ID != "" {
			ids[Key(name.Name)] = name.ID
		}
	}
	return ids
}
