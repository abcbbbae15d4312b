package trend

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// baselineFormat is a stored baseline's first byte. After it come since, through and voices; a
// count of names, then each one's key and voices; and a count of ties, then each one's alias,
// key, type and time. Every number is a uvarint (a float's is its bits), a text has its length
// before it, and entries are sorted.
const baselineFormat = 1

var errDamagedBaseline = errors.New("the stored baseline is damaged")

// MarshalBinary returns the form that UnmarshalBinary reads. Equal baselines give equal bytes.
func (b *Baseline) MarshalBinary() ([]byte, error) {
	data := []byte{baselineFormat}
	number := func(n uint64) { data = binary.AppendUvarint(data, n) }
	text := func(s string) { data = append(binary.AppendUvarint(data, uint64(len(s))), s...) }
	number(uint64(b.since))
	number(uint64(b.through))
	number(math.Float64bits(b.voices))
	number(uint64(len(b.names)))
	for _, key := range slices.Sorted(maps.Keys(b.names)) {
		text(key)
		number(math.Float64bits(b.names[key]))
	}
	number(uint64(len(b.ties)))
	for _, alias := range slices.Sorted(maps.Keys(b.ties)) {
		t := b.ties[alias]
		text(alias)
		text(t.key)
		text(t.entityType)
		number(uint64(t.seen))
	}
	return data, nil
}

// UnmarshalBinary replaces the baseline with a stored one. No data is an empty baseline.
func (b *Baseline) UnmarshalBinary(data []byte) error {
	if len(data) == 0 {
		*b = Baseline{}
		return nil
	}
	if data[0] != baselineFormat {
		return fmt.Errorf("the stored baseline has format %d and this release reads %d: upgrade this consumer", data[0], baselineFormat)
	}
	d := decoder{data: data[1:]}
	read := Baseline{int64(d.number()), int64(d.number()), d.voices(), map[string]float64{}, map[string]tie{}}
	for n := d.number(); n > 0 && !d.failed; n-- {
		key := d.text()
		read.names[key] = d.voices()
	}
	for n := d.number(); n > 0 && !d.failed; n-- {
		alias := d.text()
		read.ties[alias] = tie{d.text(), d.text(), int64(d.number())}
	}
	if d.failed || len(d.data) > 0 {
		return errDamagedBaseline
	}
	*b = read
	return nil
}

type decoder struct {
	data   []byte
	failed bool
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.data)
	d.data, d.failed = d.data[max(size, 0):], d.failed || size <= 0
	return n
}

func (d *decoder) voices() float64 {
	voices := math.Float64frombits(d.number())
	d.failed = d.failed || voices < 0 || math.IsNaN(voices) || math.IsInf(voices, 0)
	return voices
}

func (d *decoder) text() string {
	length := d.number()
	if length > uint64(len(d.data)) {
		d.failed = true
		return ""
	}
	text := string(d.data[:length])
	d.data = d.data[length:]
	return text
}
