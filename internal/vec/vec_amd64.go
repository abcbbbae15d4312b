//go:build !purego

package vec

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:noescape
func prefetch(p unsafe.Pointer)

func addProduct(out, xs, matrix []float32) {
	if cpu.X86.HasAVX2 {
		addProductAVX2(out, xs, matrix)
	} else {
		addProductPortable(out, xs, matrix)
	}
}

//go:noescape
func addProductAVX2(out, xs, matrix []float32)
