package trend

import (
	"encoding/json"
	"math"
	"time"
)

// A Baseline remembers how much each name is usually talked about. The zero value knows nothing.
type Baseline struct {
	state struct {
		Through time.Time
		Authors float64
		Names   map[string]float64
	}
}

// Advance learns from a final window, after it has been reported. Windows come in order;
// empty ones may be left out, and one that is not newer than the last is ignored.
func (b *Baseline) Advance(c *Count) {
	s := &b.state
	if c.Posts == 0 || !c.paneEnd.After(s.Through) {
		return
	}
	decay := math.Exp2(-c.paneEnd.Sub(s.Through).Hours())
	names := map[string]float64{}
	for key, weight := range s.Names {
		if weight*decay > 0.1 {
			names[key] = weight * decay
		}
	}
	for _, t := range c.entities {
		names[t.Key] += t.paneAuthors
	}
	s.Through, s.Authors, s.Names = c.paneEnd, s.Authors*decay+c.paneAuthors, names
}

func (b *Baseline) share(key string) float64 { return b.state.Names[key] / max(b.state.Authors, 1) }

func (b *Baseline) warming(*Count) bool { return b.state.Authors == 0 }

// MarshalBinary returns the form that UnmarshalBinary reads. Equal baselines give equal bytes.
func (b *Baseline) MarshalBinary() ([]byte, error) { return json.Marshal(b.state) }

// UnmarshalBinary replaces the baseline with a stored one. No data is an empty baseline.
func (b *Baseline) UnmarshalBinary(data []byte) error {
	*b = Baseline{}
	if len(data) == 0 {
		return nil
	}
	return json.Unmarshal(data, &b.state)
}
