package state

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"
)

// ErrSettings means that a group's state was made with settings that the consumer cannot carry on from.
var ErrSettings = errors.New("this group's state in Redis was made with other settings")

// RebuildAdvice says how to get past a state that cannot be used.
const RebuildAdvice = "stop the group's consumers and run 'hybridseg reset --rebuild', after which open windows are read again from Kafka"

// Settings give the stored posts their meaning, so all of a group's working consumers agree on them.
// The others, such as the grace or the mute list, may differ from one consumer to the next.
type Settings struct {
	InputTopic string  `json:"InputTopic"`
	Windows    Windows `json:"Windows"`

	Release string `json:"Release,omitempty"`
	Model   string `json:"Model"`
	Langs   string `json:"Langs"`

	// Superseded lists the versions that the group had before, the latest last.
	Superseded []string `json:"Superseded,omitempty"`
}

// Windows is the stored form of trend.Windows.
type Windows struct {
	Length time.Duration `json:"Length"`
	Slide  time.Duration `json:"Slide"`
}

// Version identifies the settings that a group changes by itself.
func (s Settings) Version() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", s.Release, s.Model, s.Langs)))
}

// CanFollow returns an error if the stored settings describe another feed than s does. That is more
// often a mistaken --group than an upgrade, so it takes an operator's word.
func (s Settings) CanFollow(stored Settings) error {
	var differences []string
	differ := func(flag, was, is string) {
		if was != is {
			differences = append(differences, fmt.Sprintf("%s was %q and is now %q", flag, was, is))
		}
	}
	differ("--input-topic", stored.InputTopic, s.InputTopic)
	differ("--window", Short(stored.Windows.Length), Short(s.Windows.Length))
	differ("--slide", Short(stored.Windows.Slide), Short(s.Windows.Slide))
	if differences == nil {
		return nil
	}
	return fmt.Errorf("%w: %s. Go back to those, choose another --group, or %s", ErrSettings, strings.Join(differences, "; "), RebuildAdvice)
}

// Short writes a duration as people do: 5m, not 5m0s.
func Short(d time.Duration) string {
	text := d.String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}
