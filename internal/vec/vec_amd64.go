//go:build !purego

package vec

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:noescape
func prefetch(p unsafe.Pointer, bytes int)

//go:noescape
func prefetchEach(p unsafe.Pointer, offsets []uint, bytes int)

func addProduct(out, xs, matrix []float32) {
	if cpu.X86.HasAVX2 {
		addProductAVX2(out, xs, matrix)
	} else {
		addProductPortable(out, xs, matrix)
	}
}

//go:noescape
func addProductAVX2(out, xs, matrix []float32)

func add(sums, other []int16) {
	if cpu.X86.HasAVX2 {
		addAVX2(sums, other)
	} else {
		addPortable(sums, other)
	}
}

//go:noescape
func addAVX2(sums, other []int16)

func addRows(sums []int16, table []byte, starts []uint) {
	if cpu.X86.HasAVX2 {
		addRowsAVX2(sums, table, starts)
	} else {
		addRowsPortable(sums, table, starts)
	}
}

//go:noescape
func addRowsAVX2(sums []int16, table []byte, starts []uint)

func sumRows(out, table []float32, starts []uint) {
	if cpu.X86.HasAVX2 {
		sumRowsAVX2(out, table, starts)
	} else {
		sumRowsPortable(out, table, starts)
	}
}

//go:noescape
func sumRowsAVX2(out, table []float32, starts []uint)

func descend(table, gradient []float32, starts []uint, rate, decay float32) {
	if cpu.X86.HasAVX2 {
		descendAVX2(table, gradient, starts, rate, decay)
	} else {
		descendPortable(table, gradient, starts, rate, decay)
	}
}

//go:noescape
func descendAVX2(table, gradient []float32, starts []uint, rate, decay float32)
