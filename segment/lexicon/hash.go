package lexicon

import "math/bits"

// A Hash stands for a word or a phrase. Files hold hashes, so the function is part of their format.
type Hash uint64

// HashWord returns the hash of a word's key.
func HashWord(key string) Hash {
	h := uint64(fnvStart)
	for i := range len(key) {
		h = (h ^ uint64(key[i])) * fnvPrime
	}
	return mix(h) // mixed so that every bit can choose a bucket
}

// HashLowered is HashWord for a word of ASCII letters and digits, in any case.
func HashLowered(spelling string) Hash {
	h := uint64(fnvStart)
	for i := range len(spelling) {
		h = (h ^ uint64(spelling[i]|0x20)) * fnvPrime
	}
	return mix(h)
}

// The constants of the hash FNV-1a.
const fnvStart, fnvPrime = 0xcbf29ce484222325, 0x100000001b3

// Then returns the hash of the phrase h followed by a word. The zero Hash is the empty phrase.
func (h Hash) Then(word Hash) Hash {
	if h == 0 {
		return word
	}
	return mix(bits.RotateLeft64(uint64(h), 23) + uint64(word)*0x9e3779b97f4a7c15)
}

// HashWords returns the hash of the phrase that the keys spell.
func HashWords(keys []string) Hash {
	var h Hash
	for _, key := range keys {
		h = h.Then(HashWord(key))
	}
	return h
}

func mix(h uint64) Hash {
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return Hash(h ^ h>>29)
}
