// Package radix sorts by whole numbers, in linear time. A window's entities are put in order
// several times, and comparing them took longer than finding them.
package radix

import "slices"

type item struct {
	key   uint64
	index int32
}

// Order returns the numbers below n in rising order of key. Where keys are equal, tie decides.
func Order(n int, key func(int) uint64, tie func(a, b int32) int) []int32 {
	items, spare := make([]item, n), make([]item, n)
	var varying uint64
	for i := range items {
		items[i] = item{key(i), int32(i)}
		varying |= items[i].key ^ items[0].key
	}
	for shift := 0; shift < 64; shift += 8 {
		if byte(varying>>shift) != 0 {
			deal(spare, items, shift)
			items, spare = spare, items
		}
	}
	order := make([]int32, n)
	for start, end := 0, 0; start < n; start = end {
		for ; end < n && items[end].key == items[start].key; end++ {
			order[end] = items[end].index
		}
		if end-start > 1 {
			slices.SortFunc(order[start:end], tie)
		}
	}
	return order
}

// deal orders the items by one byte of their keys, and otherwise keeps their order.
func deal(to, from []item, shift int) {
	var starts [256]int
	for _, it := range from {
		starts[byte(it.key>>shift)]++
	}
	total := 0
	for b, count := range starts {
		starts[b], total = total, total+count
	}
	for _, it := range from {
		b := byte(it.key >> shift)
		to[starts[b]] = it
		starts[b]++
	}
}

// Prefix returns a key that orders strings as far as their first eight bytes do.
func Prefix(s string) (key uint64) {
	for i := range min(len(s), 8) {
		key |= uint64(s[i]) << (56 - 8*i)
	}
	return key
}
