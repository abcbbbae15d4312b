package store

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Snapshot is a group's state at one instant, apart from its bulk data.
type Snapshot struct {
	Now      time.Time // by Redis's clock, as are all times here
	Format   int
	Epoch    string // differs each time the state is created
	Settings []byte
	Beat     string // differs after each [Store.Beat]

	Floor    int64  // the oldest window that has not been published as final
	Open     int64  // the oldest window that posts may still join; at least Floor
	Step     string // differs after each publication
	Progress []byte // the caller's document, written with each publication
	Outbox   bool   // a publication is waiting to be confirmed
	Leased   bool   // a lease has not been ended, though it may have run out
	Closer   string // the consumer whose lease is running, if any
	Trouble  string // why the last lease ended with no publication
	Job      []byte // what the closer asks help with, if anything
	Taken    int    // how many of its shares have been taken

	Partitions map[int]Partition
}

// A Partition is how far one partition has been stored.
type Partition struct {
	Version string // differs after each write; empty before the first
	Next    int64  // the offset to read next
	Posts   int64  // how many have been read; it stands still while the partition is silent
	Written time.Time
	State   []byte // the caller's document
}

// Read returns the present state, or [ErrEmpty].
func (s *Store) Read(ctx context.Context) (*Snapshot, error) {
	reply, err := s.run(ctx, "read", nil)
	if err != nil {
		return nil, err
	}
	if len(reply) == 2 {
		return nil, ErrEmpty
	}
	f := fields{text: map[string]string{}}
	for i := 0; i < len(reply); i += 2 {
		f.text[reply[i]] = reply[i+1]
	}
	format, _ := strconv.Atoi(f.text["format"])
	if format < 1 || format > Format {
		return nil, fmt.Errorf("%w: it has format %q, and this release reads up to format %d", ErrUnreadable, f.text["format"], Format)
	}
	snapshot := &Snapshot{
		Now: f.time("now"), Format: format, Epoch: f.text["epoch"], Settings: []byte(f.text["settings"]), Beat: f.text["beat"],
		Floor: f.number("floor"), Open: f.number("open"), Step: f.text["step"], Progress: []byte(f.text["progress"]),
		Outbox: f.text["outbox"] != "", Leased: f.text["lease"] != "", Trouble: f.text["trouble"], Partitions: map[int]Partition{},
	}
	if snapshot.Leased && f.time("lease_until").After(snapshot.Now) {
		snapshot.Closer = f.text["closer"]
	}
	if job := f.text["job"]; job != "" {
		snapshot.Job, snapshot.Taken = []byte(job), int(f.number("taken"))
	}
	for name, version := range f.text {
		if id, ok := strings.CutPrefix(name, "version:"); ok {
			snapshot.Partitions[int(f.parse(id))] = Partition{
				Version: version, Next: f.number("next:" + id), Posts: f.number("posts:" + id),
				Written: f.time("written:" + id), State: []byte(f.text["state:"+id]),
			}
		}
	}
	return snapshot, f.err
}

// A Start is the first state of an epoch.
type Start struct {
	Settings, Progress []byte
	Baseline           Packed
	Floor              int64
	Partitions         map[int]Partition // only their Next and State count
}

// Create begins an epoch. It fails with [ErrStale] if there is a state already.
func (s *Store) Create(ctx context.Context, start Start) error { return s.begin(ctx, "", nil, start) }

// Replace begins an epoch in place of a snapshot's and its panes, and keeps only its timeline. It fails
// with [ErrStale] if there has been a publication since, or one is in the outbox.
func (s *Store) Replace(ctx context.Context, seen *Snapshot, panes []int64, start Start) error {
	if err := s.begin(ctx, seen.Step, s.paneKeys(seen.Epoch, panes), start); err != nil {
		return err
	}
	return s.server.deleteAll(ctx, s.panePrefix(seen.Epoch)) // any that have been added since
}

// Adopt gives a snapshot's epoch other settings, and keeps its panes. No earlier owner or closer can
// write afterwards. It fails as Replace does.
func (s *Store) Adopt(ctx context.Context, seen *Snapshot, settings, progress []byte) error {
	_, err := s.run(ctx, "adopt", nil, seen.Step, NewID(), Format, settings, progress)
	return err
}

func (s *Store) begin(ctx context.Context, replacedStep string, replacedPanes []string, start Start) error {
	args := []any{
		replacedStep, []byte(start.Baseline), "format", Format, "epoch", NewID(), "settings", start.Settings,
		"floor", start.Floor, "open", start.Floor, "step", NewID(), "progress", start.Progress,
	}
	for number, p := range start.Partitions {
		id := strconv.Itoa(number)
		args = append(args, "version:"+id, NewID(), "next:"+id, p.Next, "posts:"+id, 0, "written:"+id, 0, "state:"+id, p.State)
	}
	_, err := s.run(ctx, "create", append(s.keys(outboxKey, format1OutboxKey, "baseline"), replacedPanes...), args...)
	return err
}

// Beat shows that a consumer is working in an epoch.
func (s *Store) Beat(ctx context.Context, epoch string) error {
	_, err := s.run(ctx, "beat", nil, epoch)
	return err
}

// fields reads a hash, and remembers what was wrong with it.
type fields struct {
	text map[string]string
	err  error
}

func (f *fields) number(name string) int64 { return f.parse(f.text[name]) }

func (f *fields) time(name string) time.Time { return time.UnixMicro(f.number(name)) }

func (f *fields) parse(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil && f.err == nil {
		f.err = errors.Join(ErrUnreadable, err)
	}
	return n
}
