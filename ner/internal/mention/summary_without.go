package mention

import "slices"

// Without returns the summary less some posts, given as their texts, and with left posts of each
// text remaining. Texts keep their indexes. A name or spelling that only those posts used is gone.
func (s *Summary) Without(gone []int32, left []int32) *Summary {
	rest := *s
	rest.Names = slices.Clone(s.Names)
	owned := map[int32]bool{} // the names whose spellings have been copied
	for _, text := range gone {
		for _, o := range s.Occurrences[text] {
			name := &rest.Names[o.Name]
			if !owned[o.Name] {
				name.Spellings, owned[o.Name] = slices.Clone(name.Spellings), true
			}
			name.Spellings[o.Spelling].Count--
		}
	}
	if len(owned) == 0 {
		return &rest
	}

	isUnused := func(s Spelling) bool { return s.Count == 0 }
	newName, newSpelling, kept := make([]int32, len(s.Names)), map[int32][]int32{}, rest.Names[:0]
	for i, name := range rest.Names {
		if slices.ContainsFunc(name.Spellings, isUnused) {
			newSpelling[int32(i)] = placesOfUsed(name.Spellings)
			name.Spellings = slices.DeleteFunc(name.Spellings, isUnused)
		}
		if newName[i] = int32(len(kept)); len(name.Spellings) > 0 {
			kept = append(kept, name)
		}
	}
	rest.Names, rest.Occurrences = kept, make([][]Occurrence, len(s.Texts))
	all := make([]Occurrence, 0, s.mentions())
	for text, occurrences := range s.Occurrences {
		if left[text] == 0 {
			continue
		}
		for _, o := range occurrences {
			if len(rest.Names[newName[o.Name]].Spellings) != len(s.Names[o.Name].Spellings) {
				o.Spelling = newSpelling[o.Name][o.Spelling]
			}
			o.Name = newName[o.Name]
			all = append(all, o)
		}
		rest.Occurrences[text] = all[len(all)-len(occurrences):]
	}
	return &rest
}

func placesOfUsed(spellings []Spelling) (places []int32) {
	var used int32
	for _, s := range spellings {
		if places = append(places, used); s.Count > 0 {
			used++
		}
	}
	return places
}

func (s *Summary) mentions() (count int) {
	for _, occurrences := range s.Occurrences {
		count += len(occurrences)
	}
	return count
}
