package window

import (
	"slices"

	"hybridseg/stream/internal/state"
)

// A duty is what a closer should do next.
type duty struct {
	kind   dutyKind
	window int64
	// silent lists the partitions that the duty takes to have nothing unread. Kafka must confirm it.
	silent []int
}

type dutyKind int

const (
	wait dutyKind = iota
	resend
	closeFinal
	closeProvisional
	finish // the input has ended, and every window is closed
)

func dutyIn(v *state.View) duty {
	switch {
	case v.Outbox:
		return duty{kind: resend}
	case v.Next < v.Open:
		return duty{closeFinal, v.Next, nil}
	case v.Next != state.Never && !v.Watermark().Before(v.Windows.End(v.Next)):
		return duty{closeFinal, v.Next, v.Behind(v.Next)}
	case !v.Quiet:
		return duty{}
	}
	strays, newest := v.Settle()
	first := v.FirstWanted(v.Floor)
	switch {
	case len(strays) > 0: // their owners are about to reject them
		return duty{}
	case v.Ended && first == state.Never:
		return duty{finish, 0, v.EveryPartition()}
	case v.Ended:
		return duty{closeFinal, v.Next, v.EveryPartition()}
	}
	for window := first; window != state.Never; window = v.FirstWanted(window + 1) {
		last, published := v.Progress.Provisional[window]
		if v.Stored(window) != last.Stored && (published || window <= v.Windows.First(newest)) {
			return duty{closeProvisional, window, v.EveryPartition()}
		}
	}
	return duty{}
}

// turn names the consumer that should close the next window, if any owns a partition. In a free
// race, whoever closed one window of a backlog would win them all. A turn is a run of windows, so
// that most parts are never loaded by another consumer.
func turn(v *state.View) string {
	all := owners(v)
	if len(all) == 0 {
		return ""
	}
	return all[uint64(v.Next/(2*v.Windows.Panes()))%uint64(len(all))]
}

// owners returns the consumers that own a partition, sorted.
func owners(v *state.View) (names []string) {
	for _, p := range v.Partitions {
		if p.Owned {
			names = append(names, p.Owner)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
