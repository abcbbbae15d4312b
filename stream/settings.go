package stream

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"hybridseg/stream/trend"
)

// ErrSettings means that a group's state was made with settings other than the consumer's.
var ErrSettings = errors.New("this group's state in Redis was made with other settings")

// settings give the stored posts their meaning, so all of a group's consumers must agree on them.
// The others, such as the grace or the mute list, may change from one consumer to the next.
type settings struct {
	InputTopic string
	Windows    trend.Windows
	Model      string
	Langs      string
}

func (c *Config) settings() settings {
	langs := slices.Compact(slices.Sorted(slices.Values(c.Engine.Langs)))
	return settings{c.InputTopic, c.Engine.Windows, c.Engine.Pipeline.Fingerprint(), strings.Join(langs, ",")}
}

// check says how the stored settings differ from s, and what can be done about it.
func (s settings) check(stored settings) error {
	var differences []string
	differ := func(flag string, was, is any) {
		if was != is {
			differences = append(differences, fmt.Sprintf("%s was %q and is now %q", flag, was, is))
		}
	}
	differ("--input-topic", stored.InputTopic, s.InputTopic)
	differ("--window", short(stored.Windows.Length), short(s.Windows.Length))
	differ("--slide", short(stored.Windows.Slide), short(s.Windows.Slide))
	differ("--lang", stored.Langs, s.Langs)
	differ("the model (the release, --segmenter, --recognizer or --names)", stored.Model, s.Model)
	if differences == nil {
		return nil
	}
	return fmt.Errorf("%w: %s. Go back to those, choose another --group, or %s", ErrSettings, strings.Join(differences, "; "), rebuildAdvice)
}

const rebuildAdvice = "stop the group's consumers and run 'hybridseg reset --rebuild', after which open windows are read again from Kafka"

// short writes a duration as people do: 5m, not 5m0s.
func short(d time.Duration) string {
	text := d.String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}
