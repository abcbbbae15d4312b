package mention

import (
	"encoding/binary"
	"math"
	"slices"

	"hybridseg/internal/wire"
	"hybridseg/segment/lexicon"
)

// Append appends the form that ReadSummary reads. Only a pipeline with the same fingerprint reads
// it, so it has no version of its own.
func (s *Summary) Append(b []byte) []byte {
	b = appendNumbers(b, s.Rounds, len(s.Names))
	for i := range s.Names {
		b = s.Names[i].append(b)
	}
	b = appendNumbers(b, len(s.Texts), s.mentions())
	for i, text := range s.Texts {
		b = appendNumbers(wire.AppendSized(wire.AppendFlags(appendHash(b, text.Wording), text.Silent), text.Language), len(s.Occurrences[i]))
		for _, o := range s.Occurrences[i] {
			b = appendFloat(appendNumbers(b, o.Start, o.End-o.Start, o.Name, o.Spelling, int32(o.Type)), o.Confidence)
		}
	}
	b = appendNumbers(b, len(s.Samples))
	for _, sample := range s.Samples {
		b = appendNumbers(b, sample.Text, sample.Occurrence, int32(len(sample.Context)))
		for _, word := range sample.Context {
			b = appendHash(b, word)
		}
	}
	return s.Phrases.append(b)
}

// ReadSummary checks every index, so that damage cannot make a later step fail.
func ReadSummary(r *wire.Reader, types int) *Summary {
	s := &Summary{Rounds: int(r.Uvarint()), Names: make([]FoundName, r.Count())}
	for i := range s.Names {
		s.Names[i].read(r)
	}
	s.Texts = make([]Said, r.Count())
	s.Occurrences = make([][]Occurrence, len(s.Texts))
	all := make([]Occurrence, 0, r.Count())
	for i := range s.Texts {
		s.Texts[i].Wording = lexicon.Hash(r.Uint64())
		r.Flags(&s.Texts[i].Silent)
		s.Texts[i].Language = r.Text()
		from := len(all)
		for range r.Count() {
			o := Occurrence{Start: int32(r.Uvarint()), End: int32(r.Uvarint()), Name: int32(r.Below(len(s.Names)))}
			if r.Cut() {
				return s
			}
			o.End, o.Spelling, o.Type, o.Confidence = o.Start+o.End, int32(r.Below(len(s.Names[o.Name].Spellings))), uint8(r.Below(types)), readFloat(r)
			all = append(all, o)
		}
		s.Occurrences[i] = all[from:]
	}
	s.readSamples(r)
	s.Phrases.read(r, len(s.Texts))
	return s
}

func (s *Summary) readSamples(r *wire.Reader) {
	s.Samples = make([]Sample, r.Count())
	for i := range s.Samples {
		sample := &s.Samples[i]
		if sample.Text = int32(r.Below(len(s.Texts))); r.Cut() {
			return
		}
		sample.Occurrence, sample.Context = int32(r.Below(len(s.Occurrences[sample.Text]))), make([]lexicon.Hash, r.Count())
		for at := range sample.Context {
			sample.Context[at] = lexicon.Hash(r.Uint64())
		}
	}
}

func (n *FoundName) append(b []byte) []byte {
	b = appendNumbers(b, int32(n.Frequency), int32(n.Keyphraseness), int32(n.Capitalised), int32(n.Lists), n.words, n.tokens)
	b = appendHash(appendHash(wire.AppendFlags(b, n.Continues, n.Written, n.Capitals), n.Hash), n.phrase)
	b = appendNumbers(wire.AppendSized(wire.AppendSized(b, n.Listed), n.Letters), len(n.Words), len(n.Spellings))
	for _, word := range n.Words {
		b = wire.AppendSized(b, word)
	}
	for _, s := range n.Spellings {
		b = appendFloat(appendNumbers(wire.AppendSized(wire.AppendSized(b, s.Text), s.Key), s.Count), s.Quality)
	}
	return b
}

func (n *FoundName) read(r *wire.Reader) {
	n.Frequency, n.Keyphraseness, n.Capitalised = lexicon.Frequency(r.Uvarint()), lexicon.Share(r.Uvarint()), lexicon.Share(r.Uvarint())
	n.Lists, n.words, n.tokens = lexicon.Lists(r.Uvarint()), int32(r.Uvarint()), int32(r.Uvarint())
	r.Flags(&n.Continues, &n.Written, &n.Capitals)
	n.Hash, n.phrase, n.Listed, n.Letters = lexicon.Hash(r.Uint64()), lexicon.Hash(r.Uint64()), r.Text(), r.Text()
	n.Words, n.Spellings = make([]string, r.Count()), make([]Spelling, r.Count())
	for i := range n.Words {
		n.Words[i] = r.Text()
	}
	for i := range n.Spellings {
		n.Spellings[i] = Spelling{r.Text(), r.Text(), int32(r.Uvarint()), readFloat(r)}
	}
}

func (p *Phrases) append(b []byte) []byte {
	b = appendNumbers(wire.AppendSized(b, p.packed), len(p.Hashes))
	for i, hash := range p.Hashes {
		b = appendNumbers(appendHash(b, hash), p.starts[i])
	}
	b = appendNumbers(b, len(p.Used))
	for text := range int32(len(p.Ends)) {
		b = appendNumbers(appendNumbers(b, len(p.Of(text))), p.Of(text)...)
	}
	return b
}

func (p *Phrases) read(r *wire.Reader, texts int) {
	p.packed, p.Hashes = slices.Clone(r.Sized()), make([]lexicon.Hash, r.Count())
	p.starts = make([]int32, len(p.Hashes))
	for i := range p.Hashes {
		p.Hashes[i], p.starts[i] = lexicon.Hash(r.Uint64()), int32(r.Below(len(p.packed)))
	}
	p.Used, p.Ends = make([]int32, 0, r.Count()), make([]int32, texts)
	for text := range p.Ends {
		for range r.Count() {
			p.Used = append(p.Used, int32(r.Below(len(p.Hashes))))
		}
		p.Ends[text] = int32(len(p.Used))
	}
}

func appendNumbers[T int | int32](b []byte, numbers ...T) []byte {
	for _, n := range numbers {
		b = binary.AppendUvarint(b, uint64(n))
	}
	return b
}

func appendHash(b []byte, h lexicon.Hash) []byte {
	return binary.LittleEndian.AppendUint64(b, uint64(h))
}

func appendFloat(b []byte, x float32) []byte {
	return binary.AppendUvarint(b, uint64(math.Float32bits(x)))
}

func readFloat(r *wire.Reader) float32 { return math.Float32frombits(uint32(r.Uvarint())) }
