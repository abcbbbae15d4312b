package trend

import (
	"time"

	"hybridseg/stream/story"
)

// SchemaVersion is the value of the schema-version header. Added fields do not change it.
const SchemaVersion = "1"

// SummaryTop is the most records that a Summary holds.
const SummaryTop = 50

// A Record is one entity of one window: the value on the output topic.
type Record struct {
	WindowStart    time.Time      `json:"window_start"`
	WindowEnd      time.Time      `json:"window_end"`
	Final          bool           `json:"final"`
	ID             string         `json:"id"`
	FormerIDs      []string       `json:"former_ids,omitempty"`
	Key            string         `json:"key"`
	Name           string         `json:"name"`
	Type           string         `json:"type"`
	Subtype        string         `json:"subtype,omitempty"`
	Wikipedia      string         `json:"wikipedia,omitempty"`
	Wikidata       string         `json:"wikidata,omitempty"`
	Description    string         `json:"description,omitempty"`
	Confidence     float64        `json:"confidence"`
	Posts          int            `json:"posts"`
	Reposts        int            `json:"reposts"`
	Authors        int            `json:"authors"`
	Languages      map[string]int `json:"languages,omitempty"`
	Voices         float64        `json:"voices"`
	Expected       float64        `json:"expected"`
	Score          float64        `json:"score"`
	Rank           int            `json:"rank"`
	Sensitive      bool           `json:"sensitive,omitempty"`
	TrendingSince  time.Time      `json:"trending_since,omitzero"`
	Warming        bool           `json:"warming,omitempty"`
	Aliases        []string       `json:"aliases"`
	Related        []string       `json:"related"`
	SampleIDs      []string       `json:"sample_ids"`
	WindowPosts    int            `json:"window_posts"`
	WindowEntities int            `json:"window_entities"`
}

// A Summary is one window at a glance: the value on the windows topic.
type Summary struct {
	WindowStart    time.Time     `json:"window_start"`
	WindowEnd      time.Time     `json:"window_end"`
	Final          bool          `json:"final"`
	Warming        bool          `json:"warming,omitempty"`
	WindowPosts    int           `json:"window_posts"`
	WindowAuthors  int           `json:"window_authors"`
	WindowEntities int           `json:"window_entities"`
	Top            []Record      `json:"top"`
	Stories        []story.Story `json:"stories"`
}

// A Report is all that is published for a window.
type Report struct {
	Summary Summary
	Records []Record // in rank order
}
