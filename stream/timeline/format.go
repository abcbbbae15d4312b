package timeline

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/klauspost/compress/zstd"

	"hybridseg/internal/envelope"
	"hybridseg/internal/wire"
	"hybridseg/stream/trend"
)

// MaxBytes is the most that a packed window takes.
const MaxBytes = 64 << 10

var format = envelope.Format{Name: "window", Magic: "HSEGWNDW", Version: 1}

// Neither constructor can fail with these options.
var (
	encoder, _ = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<18))
	decoder, _ = zstd.NewReader(nil)
)

// Pack returns the stored form of a publication, which docs/state.md specifies. It leaves out
// sensitive records and, to fit in limit bytes, the lowest ranks.
func Pack(report trend.Report, revision int64, limit int) ([]byte, error) {
	summary, cutAuthors := &report.Summary, 0
	if len(report.Records) < summary.WindowEntities { // only the summary is known
		cutAuthors = summary.WindowAuthors
	}
	report.Records = trend.Shown(report.Records)
	for {
		extra, brief := others(report), *summary
		records, unlisted := counted(report.Records, slices.Concat(summary.Top, extra))
		brief.Top = records
		w := NewWindow(brief)
		w.Revision, w.Unlisted = revision, max(unlisted, cutAuthors)
		var body []byte
		for _, part := range []any{w, summary, extra} {
			text, err := json.Marshal(part)
			if err != nil {
				return nil, err
			}
			body = wire.AppendSized(body, encoder.EncodeAll(text, nil))
		}
		if envelope.HeaderSize+len(body) <= min(limit, MaxBytes) || len(report.Records)+len(summary.Stories) == 0 {
			return format.Seal(body), nil
		}
		half := len(records) / 2
		if half <= len(summary.Stories) {
			summary.Stories = summary.Stories[:len(summary.Stories)/2]
		}
		for _, r := range records[half:] {
			cutAuthors = max(cutAuthors, w.Unlisted, r.Authors)
		}
		report.Records, summary.Top = records[:half], summary.Top[:min(half, len(summary.Top))]
	}
}

// Unpack reads what Pack wrote. The window shares what memory it can with a neighbour, which may be nil.
func Unpack(packed []byte, neighbour *Window) (*Window, error) {
	body, _, err := format.Open(packed)
	if err != nil {
		return nil, err
	}
	r, w := wire.NewReader(body), &Window{}
	brief, err := decoder.DecodeAll(r.Sized(), nil)
	if err != nil {
		return nil, err
	}
	w.summary, w.others = slices.Clone(r.Sized()), slices.Clone(r.Sized())
	if err := json.Unmarshal(brief, w); err != nil {
		return nil, err
	}
	if r.Cut() || slices.ContainsFunc(w.Counts, func(c Count) bool { return c.Thing == nil }) {
		return nil, errors.New("a stored window is damaged")
	}
	w.Counts = slices.Clone(w.Counts) // without the room that decoding left
	for i := 0; neighbour != nil && i < len(w.Counts); i++ {
		if same := neighbour.ByID(w.Counts[i].ID); same != nil && same.equals(w.Counts[i].Thing) {
			w.Counts[i].Thing = same.Thing
		}
	}
	w.index()
	return w, nil
}

func (t *Thing) equals(other *Thing) bool {
	return t.ID == other.ID && t.Key == other.Key && t.Name == other.Name && t.Type == other.Type &&
		slices.Equal(t.FormerIDs, other.FormerIDs) && slices.Equal(t.Aliases, other.Aliases)
}

// Record returns an unpacked window's record on the windows topic.
func (w *Window) Record() (json.RawMessage, error) { return decoder.DecodeAll(w.summary, nil) }

// Summary returns that record, decoded. Its Top goes on to all the entity records that were kept.
func (w *Window) Summary() (summary trend.Summary, err error) {
	var extra []trend.Record
	record, err := w.Record()
	text, otherErr := decoder.DecodeAll(w.others, nil)
	if err := errors.Join(err, otherErr); err != nil {
		return summary, err
	}
	err = errors.Join(json.Unmarshal(record, &summary), json.Unmarshal(text, &extra))
	summary.Top = append(summary.Top, extra...)
	return summary, err
}
