// Package vec holds what needs a processor's own instructions: the loops that tagging, judging and
// training spend their time in, and a hint to the cache.
package vec

import "unsafe"

// Line is how many bytes the cache fetches at once.
const Line = 64

// Prefetch starts to bring *p into the cache. p may be nil.
func Prefetch[T any](p *T) { prefetch(unsafe.Pointer(p), int(unsafe.Sizeof(*p))) }

// PrefetchString does so for the start of a string: as much as the usual stored post takes.
func PrefetchString(s string) { prefetch(unsafe.Pointer(unsafe.StringData(s)), min(len(s), 6*Line)) }

// PrefetchEach starts to bring into the cache up to a line of bytes from each of some offsets in a table.
// Look-ups in large tables mostly wait for memory, and those that are announced together wait together.
func PrefetchEach[T any](table []T, offsets []uint, bytes int) {
	prefetchEach(unsafe.Pointer(unsafe.SliceData(table)), offsets, bytes)
}

// Block is how many numbers are worked on at once.
const Block = 16

// Pad rounds n up to whole blocks.
func Pad(n int) int { return (n + Block - 1) / Block * Block }

// AddProduct adds the product of a vector and a matrix to out, whose length is whole blocks.
// The matrix has a row of that length for each of xs. Every processor gives the same bits.
func AddProduct(out, xs, matrix []float32) {
	if len(out)%Block != 0 || len(matrix) < len(xs)*len(out) {
		panic("vec: the sizes do not agree")
	}
	addProduct(out, xs, matrix)
}

// Add adds other, which is at least as long, to sums, whose length is whole blocks.
func Add(sums, other []int16) {
	if len(sums)%Block != 0 || len(other) < len(sums) {
		panic("vec: the sizes do not agree")
	}
	add(sums, other)
}

// AddRows adds to sums, whose length is whole blocks, as many signed bytes from each of starts in table.
func AddRows(sums []int16, table []byte, starts []uint) {
	checkRows(len(sums), len(table), starts)
	addRows(sums, table, starts)
}

func checkRows(width, size int, starts []uint) {
	var last uint
	for _, start := range starts {
		last = max(last, start)
	}
	if width%Block != 0 || size < width || last > uint(size-width) {
		panic("vec: the sizes do not agree")
	}
}

func addPortable(sums, other []int16) {
	for i, x := range other[:len(sums)] {
		sums[i] += x
	}
}

func addRowsPortable(sums []int16, table []byte, starts []uint) {
	for _, start := range starts {
		for i, x := range table[start:][:len(sums)] {
			sums[i] += int16(int8(x))
		}
	}
}

// addProductPortable rounds each product, or some processors would fuse it with the addition.
func addProductPortable(out, xs, matrix []float32) {
	for i, x := range xs {
		if x == 0 {
			continue
		}
		for j, weight := range matrix[i*len(out):][:len(out)] {
			out[j] += float32(x * weight)
		}
	}
}
