package stream

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"iter"
	"maps"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/trend"
)

// A publication is one revision of a window, and all that follows from sending it.
type publication struct {
	Final     bool
	Unchanged bool // it equals the window's last provisional revision, so nothing is sent
	Revision  int64
	Entities  records
	Mentions  records
	Summary   []byte

	Confirmation store.Confirmation

	Posts, Rounds   int
	Outcome         outcome // beyond what earlier revisions accounted for
	DroppedMentions int
}

// records is a run of Kafka records, each a key and a value after their lengths as uint32.
type records []byte

func (r records) add(key string, value []byte) records {
	r = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(r, uint32(len(key))), uint32(len(value)))
	return append(append(r, key...), value...)
}

// all yields nil for an empty key.
func (r records) all() iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		for reader := (chunkReader{rest: r}); len(reader.rest) > 0; {
			keySize, valueSize := reader.uint32(), reader.uint32()
			key, value := reader.bytes(keySize), reader.bytes(valueSize)
			if keySize == 0 {
				key = nil
			}
			if reader.cut || !yield(key, value) {
				return
			}
		}
	}
}

// encode returns the outbox's content: the entities, a gob of the rest, and the entities' size as
// a uint64. They are nearly all of it, and gob would copy them several times.
func (p *publication) encode() ([]byte, error) {
	encoded, rest := bytes.NewBuffer(p.Entities), *p
	rest.Entities = nil
	err := gob.NewEncoder(encoded).Encode(&rest)
	return binary.LittleEndian.AppendUint64(encoded.Bytes(), uint64(len(p.Entities))), err
}

func decodePublication(encoded []byte) (*publication, error) {
	end := len(encoded) - 8
	if end < 0 || binary.LittleEndian.Uint64(encoded[end:]) > uint64(end) {
		return nil, fmt.Errorf("%w: the outbox is cut short", store.ErrUnreadable)
	}
	size := binary.LittleEndian.Uint64(encoded[end:])
	var p publication
	if err := gob.NewDecoder(bytes.NewReader(encoded[size:end])).Decode(&p); err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrUnreadable, err)
	}
	p.Entities = encoded[:size]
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
	count := c.counter.Count(window, posts)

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
	const usualBytes = 480 // of a record, and of its share of what encode adds
	p.Entities = make(records, 0, usualBytes*len(report.Records))
	var value []byte
	var encoder trend.RecordEncoder
	for _, record := range report.Records {
		if value = encoder.Append(value[:0], &record); len(record.Key)+len(value) > broker.MaxRecordBytes {
			record.Aliases, record.Related, record.SampleIDs = nil, nil, nil
			value = encoder.Append(value[:0], &record)
		}
		p.Entities = p.Entities.add(record.Key, value)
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
		p.Mentions = p.Mentions.add(record.ID, value)
	}
	return nil
}

func (p *publication) digest() string {
	hash := sha256.New()
	hash.Write(p.Summary)
	hash.Write(p.Entities)
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
