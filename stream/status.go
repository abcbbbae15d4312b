package stream

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"hybridseg/access"
	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/state"
)

// statusWindows is the most open windows that a Status lists.
const statusWindows = 50

// A Status is where a group stands.
type Status struct {
	Group      string            `json:"group"`
	InputTopic string            `json:"input_topic"`
	Window     string            `json:"window"`
	Slide      string            `json:"slide"`
	Model      string            `json:"model"`
	Published  time.Time         `json:"last_publication,omitzero"`
	Partitions []PartitionStatus `json:"partitions"`
	Windows    []WindowStatus    `json:"open_windows"` // the oldest 50 that have posts
	WaitingFor []string          `json:"waiting_for"`  // what keeps the next window from being published
}

// A PartitionStatus is where one partition stands.
type PartitionStatus struct {
	Partition int       `json:"partition"`
	Owner     string    `json:"owner"` // empty if no live consumer reads it
	Offset    int64     `json:"offset"`
	Lag       int64     `json:"lag"`
	Watermark time.Time `json:"watermark,omitzero"`
	Held      int       `json:"held"` // posts that may yet prove to be strays
}

// A WindowStatus describes a window that has not been published as final.
type WindowStatus struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
	Posts int       `json:"posts"` // stored in its panes, copies included
	State string    `json:"state"` // open, provisional or closing
}

// ReadStatus returns a group's status. It changes nothing, and needs no consumer to be running.
func ReadStatus(ctx context.Context, k *access.Kafka, r *access.Redis, group string) (*Status, error) {
	stored, err := store.New(r, group)
	if err != nil {
		return nil, err
	}
	snapshot, err := stored.Read(ctx)
	if errors.Is(err, store.ErrEmpty) {
		return nil, fmt.Errorf("%w for group %s: no consumer has run with this --group and --redis", err, group)
	}
	if err != nil {
		return nil, err
	}
	v, err := state.NewView(snapshot)
	if err != nil {
		return nil, err
	}
	ends, err := broker.Offsets(ctx, k, v.Settings.InputTopic, broker.End)
	if err != nil {
		return nil, err
	}
	for id, end := range ends {
		if id == len(v.Partitions) {
			v.Partitions = append(v.Partitions, state.PartitionView{ID: id})
		}
		v.Partitions[id].Lag = max(0, end-v.Partitions[id].Next)
	}
	return statusOf(v, group), nil
}

func statusOf(v *state.View, group string) *Status {
	s := &Status{
		Group: group, InputTopic: v.Settings.InputTopic, Model: v.Settings.Model, Published: v.Progress.Published.UTC(),
		Window: state.Short(v.Windows.Length), Slide: state.Short(v.Windows.Slide), Windows: []WindowStatus{}, WaitingFor: waitingFor(v),
	}
	for _, p := range v.Partitions {
		row := PartitionStatus{Partition: p.ID, Offset: p.Next, Lag: p.Lag, Watermark: p.Watermark.UTC(), Held: len(p.Tracker.Held)}
		if p.Owned {
			row.Owner = p.Owner
		}
		s.Partitions = append(s.Partitions, row)
	}
	for window := v.Next; window != state.Never && len(s.Windows) < statusWindows; window = v.FirstWanted(window + 1) {
		row := WindowStatus{Start: v.Windows.Start(window), End: v.Windows.End(window), State: "open"}
		row.Posts = v.PostsIn(window)
		if _, published := v.Progress.Provisional[window]; window < v.Open {
			row.State = "closing"
		} else if published {
			row.State = "provisional"
		}
		s.Windows = append(s.Windows, row)
	}
	return s
}

func waitingFor(v *state.View) []string {
	if v.Next == state.Never {
		return []string{"posts"}
	}
	end := v.Windows.End(v.Next)
	behind := v.Behind(v.Next)
	switch {
	case v.Next >= v.Open && len(behind) > 0:
	case v.Trouble != "":
		return []string{"a publication that has failed: " + v.Trouble}
	case v.Closer != "":
		return []string{v.Closer + " to finish publishing"}
	default:
		return []string{"a consumer to publish it"}
	}
	var reasons, caughtUp []string
	for _, id := range behind {
		switch p := v.Partitions[id]; {
		case !p.Owned && p.Trouble != "":
			reasons = append(reasons, fmt.Sprintf("partition %d, whose reader has failed: %s", id, p.Trouble))
		case !p.Owned:
			reasons = append(reasons, fmt.Sprintf("partition %d, which has no owner", id))
		case p.Lag > 0:
			reasons = append(reasons, fmt.Sprintf("partition %d, which has a backlog of %d", id, p.Lag))
		default:
			caughtUp = append(caughtUp, fmt.Sprint(id))
		}
	}
	switch {
	case len(behind) == len(v.Partitions):
		reasons = append(reasons, "newer posts: no partition's watermark has reached "+end.Format(time.RFC3339))
	case len(caughtUp) > 0:
		reasons = append(reasons, fmt.Sprintf("partition %s to reach %s, or to stay silent for --idle", strings.Join(caughtUp, ", "), end.Format(time.RFC3339)))
	}
	return reasons
}
