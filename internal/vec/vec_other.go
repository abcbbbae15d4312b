//go:build !amd64 || purego

package vec

import "unsafe"

func prefetch(unsafe.Pointer) {}

func addProduct(out, xs, matrix []float32) { addProductPortable(out, xs, matrix) }
