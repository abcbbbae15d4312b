package stream

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"hybridseg/internal/access"
	"hybridseg/store"
	"hybridseg/stream/broker"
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
	state, err := store.New(r, group)
	if err != nil {
		return nil, err
	}
	snapshot, err := state.Read(ctx)
	if errors.Is(err, store.ErrEmpty) {
		return nil, fmt.Errorf("%w for group %s: no consumer has run with this --group and --redis", err, group)
	}
	if err != nil {
		return nil, err
	}
	v, err := newView(snapshot)
	if err != nil {
		return nil, err
	}
	ends, err := broker.Offsets(ctx, k, v.settings.InputTopic, broker.End)
	if err != nil {
		return nil, err
	}
	for id, end := range ends {
		if id == len(v.partitions) {
			v.partitions = append(v.partitions, partitionView{id: id})
		}
		v.partitions[id].Lag = max(0, end-v.partitions[id].next)
	}
	return v.status(group), nil
}

func (v *view) status(group string) *Status {
	s := &Status{
		Group: group, InputTopic: v.settings.InputTopic, Model: v.settings.Model, Published: v.progress.Published.UTC(),
		Window: short(v.windows.Length), Slide: short(v.windows.Slide), Windows: []WindowStatus{}, WaitingFor: v.waitingFor(),
	}
	for _, p := range v.partitions {
		row := PartitionStatus{Partition: p.id, Offset: p.next, Lag: p.Lag, Watermark: p.Watermark.UTC(), Held: len(p.Tracker.Held)}
		if p.owned {
			row.Owner = p.Owner
		}
		s.Partitions = append(s.Partitions, row)
	}
	for window := v.next; window != never && len(s.Windows) < statusWindows; window = v.firstWanted(window + 1) {
		row := WindowStatus{Start: v.windows.Start(window), End: v.windows.End(window), State: "open"}
		_, row.Posts = v.panesOf(window)
		if _, published := v.progress.Provisional[window]; window < v.Open {
			row.State = "closing"
		} else if published {
			row.State = "provisional"
		}
		s.Windows = append(s.Windows, row)
	}
	return s
}

func (v *view) waitingFor() []string {
	if v.next == never {
		return []string{"posts"}
	}
	end := v.windows.End(v.next)
	behind := v.behind(v.next)
	switch {
	case v.next >= v.Open && len(behind) > 0:
	case v.Closer != "":
		return []string{v.Closer + " to finish publishing"}
	default:
		return []string{"a consumer to publish it"}
	}
	var reasons, caughtUp []string
	for _, id := range behind {
		switch p := v.partitions[id]; {
		case !p.owned:
			reasons = append(reasons, fmt.Sprintf("partition %d, which has no owner", id))
		case p.Lag > 0:
			reasons = append(reasons, fmt.Sprintf("partition %d, which has a backlog of %d", id, p.Lag))
		default:
			caughtUp = append(caughtUp, fmt.Sprint(id))
		}
	}
	switch {
	case len(behind) == len(v.partitions):
		reasons = append(reasons, "newer posts: no partition's watermark has reached "+end.Format(time.RFC3339))
	case len(caughtUp) > 0:
		reasons = append(reasons, fmt.Sprintf("partition %s to reach %s, or to stay silent for --idle", strings.Join(caughtUp, ", "), end.Format(time.RFC3339)))
	}
	return reasons
}
