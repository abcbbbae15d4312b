package lexicon

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
)

// maxLayers is how many layers a lexicon can have. Each costs a look-up for every unknown phrase.
const maxLayers = 8

// A Layer is the contents of a lexicon file, for a writer that cannot afford a Builder's memory.
type Layer struct {
	// The records, in order of hash. They are read several times.
	Words   iter.Seq2[Hash, Word]
	Phrases iter.Seq2[Hash, Entry]

	HashtagModel []byte   // from hashtag.Train; if nil, Under's
	Under        *Lexicon // copied into the file, to answer for all that has no record here; or nil
}

// Write writes the lexicon file.
func (l Layer) Write(w io.Writer) error {
	if err := l.Under.CheckRoom(); err != nil {
		return err
	}
	checksum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	_ = l.writeBody(checksum) // a hash cannot fail
	if _, err := w.Write(format.Header(checksum.Sum32())); err != nil {
		return err
	}
	return l.writeBody(w)
}

func (l Layer) writeBody(to io.Writer) error {
	w := bufio.NewWriterSize(to, 1<<16)
	writeTable(w, l.Words)
	writeTable(w, l.Phrases)
	_, _ = w.Write(binary.LittleEndian.AppendUint32(nil, uint32(len(l.HashtagModel)))) // Flush reports errors
	_, _ = w.Write(l.HashtagModel)
	if l.Under != nil {
		_, _ = w.Write(l.Under.body)
	}
	return w.Flush()
}

// CheckRoom returns an error if no more layers can be laid over l, which may be nil.
func (l *Lexicon) CheckRoom() error {
	layers := 0
	for ; l != nil; l = l.under {
		layers++
	}
	if layers >= maxLayers {
		return fmt.Errorf("a lexicon can have at most %d layers: join the dumps into one stream instead", maxLayers)
	}
	return nil
}
