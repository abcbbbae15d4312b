package timeline

import "time"

const (
	// Span is how far back a timeline reaches.
	Span = 24 * time.Hour
	// MostWindows bounds a timeline whose slide is short. Its older windows are thinned to one a minute.
	MostWindows = 1800
	thinnedStep = time.Minute
)

// Expired returns the windows that a timeline lets go, out of those with some ends, which are in
// order. now is the end of the last final window. The newest few stay, however old they are.
func Expired(ends []time.Time, now time.Time, few int) (expired []time.Time) {
	for i, end := range ends[:max(0, len(ends)-few)] {
		crowded := len(ends)-len(expired) > MostWindows && i > 0 && end.Truncate(thinnedStep).Equal(ends[i-1].Truncate(thinnedStep))
		if crowded || now.Sub(end) > Span {
			expired = append(expired, end)
		}
	}
	return expired
}
