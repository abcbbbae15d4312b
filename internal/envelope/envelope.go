// Package envelope wraps the contents of a model or lexicon file in a header that names its kind
// and format version, and shows damage.
package envelope

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
)

// A Format is a kind of file at the version that this program writes.
type Format struct {
	Name    string // for messages
	Magic   string // eight bytes
	Version uint32
}

// HeaderSize is the length of what comes before a body.
const HeaderSize = 16

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Seal returns the file that holds body.
func (f Format) Seal(body []byte) []byte {
	return append(f.Header(crc32.Checksum(body, castagnoli)), body...)
}

// Header returns what comes before a body whose CRC-32C is checksum.
func (f Format) Header(checksum uint32) []byte {
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte(f.Magic), f.Version), checksum)
}

// Open returns a file's body, in place, and its checksum.
func (f Format) Open(file []byte) (body []byte, checksum uint32, err error) {
	if len(file) < HeaderSize || string(file[:8]) != f.Magic {
		return nil, 0, fmt.Errorf("not a hybridseg %s file", f.Name)
	}
	if version := binary.LittleEndian.Uint32(file[8:]); version > f.Version {
		return nil, 0, fmt.Errorf("the %s file has format version %d and this hybridseg reads up to %d: upgrade hybridseg",
			f.Name, version, f.Version)
	}
	body, checksum = file[HeaderSize:], binary.LittleEndian.Uint32(file[12:])
	if crc32.Checksum(body, castagnoli) != checksum {
		return nil, 0, f.Damaged()
	}
	return body, checksum, nil
}

// Damaged returns the error for a file whose contents make no sense.
func (f Format) Damaged() error {
	return fmt.Errorf("the %s file is damaged or cut short: copy or build it again", f.Name)
}
