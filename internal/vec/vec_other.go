//go:build !amd64 || purego

package vec

func addProduct(out, xs, matrix []float32) { addProductPortable(out, xs, matrix) }
