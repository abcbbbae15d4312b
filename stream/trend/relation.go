package trend

import "slices"

// A relation gives each of some items a list of others, such as each post the things that it names.
type relation struct {
	others []int32
	ends   []int32 // for each item, where its part of others ends
}

func (r *relation) of(item int32) []int32 {
	if item == 0 {
		return r.others[:r.ends[0]]
	}
	return r.others[r.ends[item-1]:r.ends[item]]
}

// endItem ends the list of the item to which others have been appended.
func (r *relation) endItem() { r.ends = append(r.ends, int32(len(r.others))) }

// renumber replaces each of the others by one of so many, and drops the repeats within a list.
func (r *relation) renumber(numbers []int32, count int) {
	passed, kept, from := make([]int32, count), r.others[:0], int32(0) // one more than the last item that had each
	for item, end := range r.ends {
		for _, other := range r.others[from:end] {
			if number := numbers[other]; passed[number] <= int32(item) {
				passed[number], kept = int32(item)+1, append(kept, number)
			}
		}
		from, r.ends[item] = end, int32(len(kept))
	}
	r.others = kept
}

// inverse gives each of so many others its items, in order.
func (r *relation) inverse(others int) relation {
	starts := make([]int32, others+1)
	for _, other := range r.others {
		starts[other+1]++
	}
	for i := range others {
		starts[i+1] += starts[i]
	}
	inverse := relation{make([]int32, len(r.others)), slices.Clone(starts[1:])}
	for item := range int32(len(r.ends)) {
		for _, other := range r.of(item) {
			inverse.others[starts[other]] = item
			starts[other]++
		}
	}
	return inverse
}
