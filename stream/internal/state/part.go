package state

import (
	"fmt"
	"strings"

	"hybridseg/store"
)

const partPrefix = "+" // which no other chunk's name has

// PartID names one of the shares of a judged cohort. key stands for all that they were judged from.
func PartID(pane int64, key string, share, shares int) store.ChunkID {
	return store.ChunkID{Pane: pane, Name: fmt.Sprintf("%s%s %d %d", partPrefix, key, share, shares)}
}

// ParsePartID undoes PartID.
func ParsePartID(id store.ChunkID) (key string, share, shares int, isPart bool) {
	name, isPart := strings.CutPrefix(id.Name, partPrefix)
	if isPart {
		_, err := fmt.Sscan(name, &key, &share, &shares)
		isPart = err == nil
	}
	return key, share, shares, isPart
}
