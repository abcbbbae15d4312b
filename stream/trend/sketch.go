package trend

import "math/bits"

const (
	sketchBits    = 256
	sketchedItems = 64 // with more, any two sketches would look alike
)

// A sketch has a bit for each of a text's hashtags and pairs of neighbouring words.
type sketch [sketchBits / 64]uint64

func (s *sketch) add(hash uint64) {
	const mixer = 0x9e3779b97f4a7c15
	s.set(int((hash ^ hash>>32) * mixer >> 56))
}

func (s *sketch) set(bit int) { s[bit/64] |= 1 << (bit % 64) }

func (s *sketch) size() int { return s.shares(s) }

func (s *sketch) shares(other *sketch) (n int) {
	for i, word := range s {
		n += bits.OnesCount64(word & other[i])
	}
	return n
}

// A census counts the bits of some sketches.
type census struct {
	uses           [sketchBits]int
	sketches, bits int
}

func (c *census) add(s *sketch) {
	c.sketches++
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			c.uses[64*i+bits.TrailingZeros64(word)]++
			c.bits++
		}
	}
}

// core returns the bits that over three quarters of the sketches have.
func (c *census) core() (core sketch) {
	for bit, uses := range c.uses {
		if 4*uses > 3*c.sketches {
			core.set(bit)
		}
	}
	return core
}
