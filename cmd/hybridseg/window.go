package main

import (
	"errors"
	"fmt"
	"time"

	"hybridseg/stream/trend"
)

// windowFlags shape the windows and their records, alike in run, scan and demo.
type windowFlags struct {
	Window     time.Duration `default:"5m" env:"HYBRIDSEG_WINDOW" help:"Length of a window."`
	Slide      time.Duration `default:"1m" env:"HYBRIDSEG_SLIDE" help:"Time between the starts of windows, at most --window."`
	Top        int           `env:"HYBRIDSEG_TOP" placeholder:"N" help:"Keep only each window's N highest entities and stories (default: all)."`
	MinAuthors int           `env:"HYBRIDSEG_MIN_AUTHORS" placeholder:"N" help:"Keep only entities with at least N authors."`
	MinScore   float64       `env:"HYBRIDSEG_MIN_SCORE" placeholder:"X" help:"Keep only entities and stories that score at least X. An entity that scores over 1 is bursting."`
	Unfiltered bool          `env:"HYBRIDSEG_UNFILTERED" help:"Count posts that are marked as sensitive, and show slurs and sexual terms."`
	trendFlags
}

// engine returns the engine that the flags describe.
func (f windowFlags) engine(con *console) (*trend.Engine, error) {
	windows := trend.Windows{Length: f.Window, Slide: f.Slide}
	if err := windows.Validate(); err != nil {
		return nil, usageError{fmt.Errorf("--window and --slide: %w", err)}
	}
	if f.Top < 0 || f.MinAuthors < 0 || !(f.MinScore >= 0) {
		return nil, usageError{errors.New("--top, --min-authors and --min-score cannot be negative")}
	}
	engine, err := f.trendFlags.engine(con)
	if err != nil {
		return nil, err
	}
	engine.Windows, engine.Top, engine.MinAuthors, engine.MinScore = windows, f.Top, f.MinAuthors, f.MinScore
	engine.Unfiltered = f.Unfiltered
	return engine, nil
}

// replayFlags are the windowFlags of scan and demo. run has a --grace of its own, which also waits for posts.
type replayFlags struct {
	windowFlags
	Grace time.Duration `default:"15s" env:"HYBRIDSEG_GRACE" help:"How long past a window's end a delete still takes its post from that window."`
}

func (f replayFlags) engine(con *console) (*trend.Engine, error) {
	if f.Grace < 0 {
		return nil, usageError{errors.New("--grace cannot be negative")}
	}
	return f.windowFlags.engine(con)
}
