//go:build !amd64 || purego

package vec

import "unsafe"

func prefetch(unsafe.Pointer, int) {}

func addProduct(out, xs, matrix []float32) { addProductPortable(out, xs, matrix) }

func add(sums, other []int16) { addPortable(sums, other) }

func addRows(sums []int16, table []byte, starts []uint) { addRowsPortable(sums, table, starts) }

func sumRows(out, table []float32, starts []uint) { sumRowsPortable(out, table, starts) }

func descend(table, gradient []float32, starts []uint, rate, decay float32) {
	descendPortable(table, gradient, starts, rate, decay)
}

func prefetchEach(unsafe.Pointer, []uint, int) {}
