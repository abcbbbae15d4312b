package trend

import "hybridseg/internal/strictmath"

const (
	// Talk swings more than a Poisson count does, so a rise within this margin is no burst.
	marginFactor, marginVoices = 1.5, 1
	// With fewVoices, a name's rise counts half.
	fewVoices = 3
)

// A standing says how sure it is that a name is one thing.
type standing struct {
	strangers float64 // voices that may be of others so called
	weight    float64 // of its rise
}

var (
	known   = standing{weight: 1}
	unknown = standing{weight: 0.5}
	vague   = standing{strangers: 3, weight: 0.25} // a lone first name, or everyday words
)

// score holds back doubtful names, as a wrong row costs a feed more than a missing one.
func score(voices, expected, confidence float64, s standing) float64 {
	return confidence * confidence * (burst(voices, expected+s.strangers) + float64(s.weight*rise(voices, expected)))
}

// burst is the log-likelihood ratio of a Poisson rate of voices against the most that is usual.
func burst(voices, expected float64) float64 {
	usual := float64(marginFactor*expected) + marginVoices
	if voices <= usual {
		return 0
	}
	return float64(voices*strictmath.Log(voices/usual)) - (voices - usual)
}

// rise is under 1, and orders the names that are not bursting. Without it they would tie, and a
// tie goes to whichever advert has the most accounts.
func rise(voices, expected float64) float64 {
	return min(1, voices/(2*expected)) * voices * voices / (float64(voices*voices) + fewVoices*fewVoices)
}
