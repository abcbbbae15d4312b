package web

import (
	"encoding/json"

	"hybridseg/stream/timeline"
)

// History is how many windows /api/trends has.
const History = 60

func trends(r request) (any, error) {
	answer := struct {
		Latest  json.RawMessage   `json:"latest"`
		Windows []json.RawMessage `json:"windows"`
	}{Windows: []json.RawMessage{}}
	for _, w := range r.Timeline.Last(History).After(r.after) {
		record, err := r.recordOf(w)
		if err != nil {
			return nil, err
		}
		answer.Windows = append(answer.Windows, record)
	}
	var err error
	if latest := r.Timeline.Latest(); latest != nil {
		answer.Latest, err = r.recordOf(latest)
	}
	return answer, err
}

// recordOf returns a window's record, less what the query leaves out.
func (q query) recordOf(w *timeline.Window) (json.RawMessage, error) {
	if !q.filters() {
		return w.Record()
	}
	summary, err := w.Summary()
	if err != nil {
		return nil, err
	}
	return json.Marshal(q.filter(summary))
}
