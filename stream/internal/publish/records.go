package publish

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"iter"
	"strings"

	"hybridseg/stream/internal/archive"
	"hybridseg/stream/internal/history"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/trend"
)

// A record that its topic would refuse is cut here, since it would stop the whole group.

// AddEntities adds a window's entity records.
func (p *Publication) AddEntities(ctx context.Context, t *task.Task, records []trend.Record) error {
	limit, err := t.Limit(ctx, t.Topics.Output)
	if err != nil {
		return err
	}
	var value []byte
	var encoder trend.RecordEncoder
	for _, record := range records {
		for value = encoder.Append(value[:0], &record); len(record.Key)+len(value) > limit && shorten(&record); {
			value = encoder.Append(value[:0], &record)
		}
		p.add(toOutput, record.Key, value)
	}
	p.Entities = len(records)
	return nil
}

// shorten drops a record's lists or, once they are gone, half of its name. It reports whether it could.
func shorten(r *trend.Record) bool {
	const shortName = 32
	half := func(s string) string { return strings.ToValidUTF8(s[:len(s)/2], "") }
	switch {
	case len(r.Aliases)+len(r.Related)+len(r.SampleIDs) > 0:
		r.Aliases, r.Related, r.SampleIDs = []string{}, []string{}, []string{}
	case len(r.Name) > shortName:
		r.Name = half(r.Name)
	case len(r.Key) > 2*shortName: // it must still differ from the window's other keys
		r.Key = fmt.Sprintf("%s %.4x", half(r.Key), sha256.Sum256([]byte(r.Key)))
	default:
		return false
	}
	return true
}

// AddMentions adds the records of the mentions topic, less any that it would refuse.
func (p *Publication) AddMentions(ctx context.Context, t *task.Task, records iter.Seq[trend.PostRecord]) error {
	limit, err := t.Limit(ctx, t.Topics.Mentions)
	if err != nil {
		return err
	}
	for record := range records {
		value, err := json.Marshal(record)
		if err != nil {
			return err
		}
		key := mentionKey(record.ID, value)
		if len(key)+len(value) > limit {
			t.Log.Warn("a post's mentions are too large for the topic", "topic", t.Topics.Mentions, "id", record.ID, "bytes", len(value))
			p.DroppedMentions++
			continue
		}
		p.add(toMentions, key, value)
	}
	return nil
}

// mentionKey gives a post with no id a key too, which compaction and tombstones need.
func mentionKey(id string, value []byte) string {
	if id != "" {
		return id
	}
	return fmt.Sprintf("sha256:%.16x", sha256.Sum256(value))
}

// AddSummary adds the window's record. It follows the others, so that whoever sees it can find them.
func (p *Publication) AddSummary(ctx context.Context, t *task.Task, summary trend.Summary) error {
	limit, err := t.Limit(ctx, t.Topics.Windows)
	if err != nil {
		return err
	}
	for {
		value, err := json.Marshal(summary)
		if err == nil && len(t.Group)+len(value) > limit && halve(&summary) {
			continue
		}
		// One key keeps the summaries in order even if someone has given their topic more partitions.
		p.add(toWindows, t.Group, value)
		p.Stories = map[string]int{}
		for _, s := range summary.Stories {
			p.Stories[s.Status]++
		}
		return err
	}
}

// halve drops half of a summary's entities, which are on another topic too, or else of its stories. It reports whether it could.
func halve(s *trend.Summary) bool {
	switch {
	case len(s.Top) > 0:
		s.Top = s.Top[:len(s.Top)/2]
	case len(s.Stories) > 0:
		s.Stories = s.Stories[:len(s.Stories)/2]
	default:
		return false
	}
	return true
}

// ChangeTimeline adds a change of the group's timeline.
func (p *Publication) ChangeTimeline(change archive.Change) {
	p.Confirmation.Timeline = change.TimelineChange
	for _, record := range change.Records {
		p.add(toState, string(record.Key), record.Value)
	}
}

// AddHistory adds a copy of the group's history in place of the one with the old keys, and returns
// its keys. It comes last, since it says that the window has been published.
func (p *Publication) AddHistory(ctx context.Context, t *task.Task, h *history.History, old []string) ([]string, error) {
	records, keys, err := h.Records(ctx, t)
	for _, record := range records {
		p.add(toState, string(record.Key), record.Value)
	}
	for _, key := range old {
		p.add(toStateLast, key, nil)
	}
	return keys, err
}
