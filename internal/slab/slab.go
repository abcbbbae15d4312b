// Package slab hands out many short slices and strings from a few long ones. A window needs
// millions, and they all end together.
package slab

import (
	"strings"
)

// A Slab gives slices. The zero Slab is ready.
type Slab[T any] struct{ used []T }

// Take returns n elements. After a Reset they may hold anything.
func (s *Slab[T]) Take(n int) []T {
	const least = 16
	if len(s.used)+n > cap(s.used) {
		s.used = make([]T, 0, max(n, least, 2*cap(s.used)))
	}
	from := len(s.used)
	s.used = s.used[:from+n]
	return s.used[from : from+n : from+n]
}

// Cap returns how many elements the slab has room for.
func (s *Slab[T]) Cap() int { return cap(s.used) }

// Reset takes back all that the slab has given, and makes room for n elements.
func (s *Slab[T]) Reset(n int) { s.used = Sized(s.used, n)[:0] }

// Strings gives strings. The zero value is ready.
type Strings struct{ block strings.Builder }

// Clone returns the bytes as a string, which keeps a few kilobytes of others alive.
func (s *Strings) Clone(text []byte) string {
	s.makeRoom(len(text))
	s.block.Write(text)
	return s.block.String()[s.block.Len()-len(text):]
}

// Copy is Clone for a string.
func (s *Strings) Copy(text string) string {
	s.makeRoom(len(text))
	s.block.WriteString(text)
	return s.block.String()[s.block.Len()-len(text):]
}

func (s *Strings) makeRoom(n int) {
	const largest = 16 << 10
	if size := s.block.Cap(); s.block.Len()+n > size {
		s.block.Reset()
		s.block.Grow(max(n, min(2*size+64, largest)))
	}
}

// Sized returns n elements that may hold anything, in the memory of old if that is enough.
func Sized[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n, n+min(n/8, cap(old))) // what has grown once will grow again
	}
	return old[:n]
}

// Zeros returns n zeros, in the memory of old if that is enough.
func Zeros[T any](old []T, n int) []T {
	clear(old[:min(n, cap(old))])
	return Sized(old, n)
}
