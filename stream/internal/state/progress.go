package state

import "time"

// Progress is what the group's publications so far mean for the next.
type Progress struct {
	// Lineage names the group's life since it was new or reset, so that no later one takes up its history.
	Lineage   string    `json:"Lineage,omitempty"`
	Revision  int64     `json:"Revision"`
	Published time.Time `json:"Published"`
	// Trailing says that the last final window had posts, so the next is published even if it has none.
	Trailing    bool                  `json:"Trailing"`
	Provisional map[int64]Provisional `json:"Provisional,omitempty"`
	// Saved holds the keys of the group's history on the state topic, which the next one deletes.
	Saved []string `json:"Saved,omitempty"`
}

// A Provisional is the last publication of a window that is still open.
type Provisional struct {
	Stored  int     `json:"Stored"` // what [View.Stored] said of the window
	Digest  string  `json:"Digest"`
	Outcome Outcome `json:"Outcome"` // already added to the counters
}

// An Outcome divides the posts for which a window is the first.
type Outcome struct {
	Counted   int `json:"Counted"`
	Duplicate int `json:"Duplicate"`
}
