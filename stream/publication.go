package stream

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/trend"
)

// A publication is one revision of a window, and all that follows from sending it. The outbox
// holds it as gobs.
type publication struct {
	Final     bool
	Unchanged bool // it equals the window's last provisional revision, so nothing is sent
	Revision  int64
	Entities  []keyed
	Mentions  []keyed
	Summary   []byte

	Confirmation store.Confirmation

	Posts, Rounds   int
	Outcome         outcome // beyond what earlier revisions accounted for
	DroppedMentions int
}

type keyed struct{ Key, Value []byte }

// encode writes the records a few at a time after the rest, since gob copies a whole value several times.
func (p *publication) encode() ([]byte, error) {
	const recordsPerValue = 256
	size := 0
	for _, r := range p.Entities {
		size += len(r.Key) + len(r.Value)
	}
	encoded, rest := bytes.NewBuffer(make([]byte, 0, size+size/16+2*len(p.Summary)+len(p.Confirmation.Baseline))), *p
	rest.Entities = nil
	encoder := gob.NewEncoder(encoded)
	err := encoder.Encode(&rest)
	for records := range slices.Chunk(p.Entities, recordsPerValue) {
		err = cmp.Or(err, encoder.Encode(records))
	}
	return encoded.Bytes(), err
}

func decodePublication(encoded []byte) (*publication, error) {
	var p publication
	unread := bytes.NewReader(encoded)
	decoder := gob.NewDecoder(unread)
	err := decoder.Decode(&p)
	for err == nil && unread.Len() > 0 {
		var records []keyed
		err = decoder.Decode(&records)
		p.Entities = append(p.Entities, records...)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrUnreadable, err)
	}
	return &p, nil
}

// compute recognises and ranks a window.
func (c *closer) compute(ctx context.Context, lease *store.Lease, v *view, window int64, final bool) (*publication, error) {
	panes, stored := v.panesOf(window)
	chunks, err := c.load(ctx, v.Epoch, panes)
	if err != nil {
		return nil, err
	}
	var baseline trend.Baseline
	data, err := lease.Baseline(ctx)
	if err != nil {
		return nil, err
	}
	if err := baseline.UnmarshalBinary(data); err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrUnreadable, err)
	}
	c.reloadMute()
	posts, settled := members(chunks, window)
	count := c.Engine.Count(window, posts)

	p := &publication{
		Final: final, Revision: max(v.Now.UnixMicro(), v.progress.Revision+1), Posts: count.Posts, Rounds: count.Rounds,
		Confirmation: store.Confirmation{Window: window, Floor: v.Floor, History: c.History},
	}
	if err := p.addReport(c.Engine.Report(count, &baseline, final)); err != nil {
		return nil, err
	}
	last := v.progress.Provisional[window]
	p.Outcome = outcome{max(0, settled.Counted-last.Outcome.Counted), max(0, settled.Duplicate-last.Outcome.Duplicate)}

	after := progress{Revision: p.Revision, Published: v.Now, Trailing: v.progress.Trailing, Provisional: map[int64]provisional{}}
	maps.Copy(after.Provisional, v.progress.Provisional)
	delete(after.Provisional, window)
	switch {
	case final:
		after.Trailing = len(posts) > 0
		p.Confirmation.Floor, p.Confirmation.Retire = window+1, v.panesBefore(window+1)
		baseline.Advance(count)
		if p.Confirmation.Baseline, err = baseline.MarshalBinary(); err == nil && c.MentionsTopic != "" {
			err = c.addMentions(p, count)
		}
		if err != nil {
			return nil, err
		}
	case stored > 0:
		digest := p.digest()
		after.Provisional[window], p.Unchanged = provisional{stored, digest, settled}, digest == last.Digest
	default: // its only posts have proved to be strays
		p.Confirmation.Summary = nil
	}
	p.Confirmation.Progress, err = json.Marshal(after)
	return p, err
}

// addReport shortens the lists of a record that Kafka would refuse, since that would stop the whole
// group. It takes posts that were made for the purpose.
func (p *publication) addReport(report trend.Report) (err error) {
	p.Entities = make([]keyed, len(report.Records))
	var value []byte
	var encoder trend.RecordEncoder
	for i, record := range report.Records {
		if value = encoder.Append(value[:0], &record); len(record.Key)+len(value) > broker.MaxRecordBytes {
			record.Aliases, record.Related, record.SampleIDs = nil, nil, nil
			value = encoder.Append(value[:0], &record)
		}
		p.Entities[i] = keyed{[]byte(record.Key), bytes.Clone(value)}
	}
	for summary := report.Summary; ; summary.Top = summary.Top[:len(summary.Top)/2] {
		if p.Summary, err = json.Marshal(summary); len(p.Summary) <= broker.MaxRecordBytes {
			p.Confirmation.Summary = p.Summary
			return err
		}
	}
}

// addMentions leaves out a record that Kafka would refuse.
func (c *closer) addMentions(p *publication, count *trend.Count) error {
	for record := range count.PostRecords() {
		value, err := json.Marshal(record)
		if err != nil {
			return err
		}
		if len(record.ID)+len(value) > broker.MaxRecordBytes {
			c.Log.Warn("a post's mentions are too large for a Kafka record", "id", record.ID, "bytes", len(value))
			p.DroppedMentions++
			continue
		}
		mention := keyed{Value: value}
		if record.ID != "" {
			mention.Key = []byte(record.ID)
		}
		p.Mentions = append(p.Mentions, mention)
	}
	return nil
}

func (p *publication) digest() string {
	hash := sha256.New()
	hash.Write(p.Summary)
	for _, entity := range p.Entities {
		hash.Write(entity.Value)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
