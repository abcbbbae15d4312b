package wikimedia

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"math/bits"

	"hybridseg/segment/lexicon"
)

// views is a count-min sketch of how often each title is read. It is of a fixed size, at the price of
// counting a few rare titles too high. Its zero value has none.
type views []uint32

func newViews(things int) views {
	const countersPerThing, least = 32, 1 << 22
	return make(views, max(least, countersPerThing*things))
}

func (v views) counters(title string) (first, second *uint32) {
	h := lexicon.HashWord(title)
	a, _ := bits.Mul64(uint64(h), uint64(len(v)))
	b, _ := bits.Mul64(uint64(h.Then(h)), uint64(len(v)))
	return &v[a], &v[b]
}

func (v views) add(title string, count uint32) {
	first, second := v.counters(title)
	total := uint32(min(uint64(min(*first, *second))+uint64(count), math.MaxUint32))
	*first, *second = max(*first, total), max(*second, total)
}

func (v views) of(title string) float64 {
	if v == nil {
		return 0
	}
	first, second := v.counters(title)
	return float64(min(*first, *second))
}

// readViews takes the daily and monthly files, and the hourly ones. In each a line starts with the
// site and the title, and has the count last but one.
func (c *catalog) readViews(in *bufio.Reader) error {
	if c.views == nil {
		c.views = newViews(c.limit)
	}
	sites, found := map[string]bool{c.wiki + ".wikipedia": true, c.wiki: true, c.wiki + ".m": true}, false
	err := eachLine(in, 1<<20, func(line []byte) error {
		if site, _, _ := bytes.Cut(line, []byte(" ")); sites[string(site)] {
			if fields := bytes.Split(line, []byte(" ")); len(fields) >= 4 {
				c.views.add(titleOf(fields[1]), number(fields[len(fields)-2]))
				found = true
			}
		}
		return nil
	})
	if err == nil && !found {
		return fmt.Errorf("it has no views of %s.wikipedia", c.wiki)
	}
	return err
}
