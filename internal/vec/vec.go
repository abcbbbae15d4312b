// Package vec holds what needs a processor's own instructions: the one loop that tagging and judging
// spend their time in, and a hint to the cache.
package vec

import "unsafe"

// Prefetch starts to bring *p into the cache. Look-ups in large tables mostly wait for memory, and
// those that are announced together wait together.
func Prefetch[T any](p *T) { prefetch(unsafe.Pointer(p)) }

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
