package stream

import (
	"context"
	"fmt"
	"strings"
	"time"

	"hybridseg/stream/broker"
)

// A Start places a new group. The zero value is the earliest record.
type Start struct {
	Latest bool
	Back   time.Duration // with Latest, how long before the present, by the records' Kafka timestamps
}

// UnmarshalText reads "earliest", "latest" or a duration.
func (s *Start) UnmarshalText(text []byte) error {
	switch word := strings.ToLower(strings.TrimSpace(string(text))); word {
	case "earliest", "latest":
		*s = Start{Latest: word == "latest"}
	default:
		back, err := time.ParseDuration(word)
		if err != nil {
			return fmt.Errorf("%q is not earliest, latest or a duration such as 90m", text)
		}
		*s = Start{Latest: true, Back: back.Abs()}
	}
	return nil
}

// begin returns the offsets at which a new group begins.
func (c *Config) begin(ctx context.Context) ([]int64, error) {
	if !c.Start.Latest {
		return broker.Offsets(ctx, c.Kafka, c.InputTopic, broker.Start)
	}
	offsets, err := broker.Offsets(ctx, c.Kafka, c.InputTopic, broker.Stable)
	if err != nil || c.Start.Back == 0 {
		return offsets, err
	}
	since, err := broker.Offsets(ctx, c.Kafka, c.InputTopic, broker.Since(time.Now().Add(-c.Start.Back)))
	for id, offset := range since {
		if offset >= 0 && id < len(offsets) {
			offsets[id] = offset
		}
	}
	return offsets, err
}
