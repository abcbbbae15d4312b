package web

import "time"

// leeway is how much later than a slide and the wait a window may come while the group still counts as live.
const leeway = 30 * time.Second

type statusView struct {
	State       string    `json:"state"`
	Now         time.Time `json:"now"`
	Version     string    `json:"version"`
	PublishedAt time.Time `json:"published_at,omitzero"`
	WindowEnd   time.Time `json:"window_end,omitzero"`
	Window      float64   `json:"window_seconds"`
	Slide       float64   `json:"slide_seconds"`
	Input       *Input    `json:"input,omitempty"`
}

func status(r request) (any, error) {
	windows, latest := r.Engine.Windows, r.Timeline.Latest()
	v := statusView{Now: r.Now.UTC(), Version: r.Step, Window: windows.Length.Seconds(), Slide: windows.Slide.Seconds()}
	if latest != nil {
		v.PublishedAt, v.WindowEnd = r.Published.UTC(), latest.End
	} else {
		v.Input = r.Input
	}
	switch due := windows.Slide + r.Wait + leeway; {
	case r.failed:
		v.State, v.Now = "unreadable", time.Now().UTC()
	case r.Stalled:
		v.State = "stalled"
	case latest == nil && r.HasPosts:
		v.State = "filling"
	case latest == nil:
		v.State = "empty"
	case r.Now.Sub(r.Published) > due:
		v.State = "silent"
	case r.Now.Sub(latest.End) > due+leeway:
		v.State = "behind"
	default:
		v.State = "live"
	}
	return v, nil
}
