// Package postfile reads files of posts: JSON, CSV, a workbook, Parquet, plain text or an account's
// archive, compressed or not, from a path or a pipe. A [File] finds the format, cuts the input into records for package
// post to decode, and gives the posts in input or time order.
package postfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"hybridseg/stream/post"
)

// A File is a file of posts, or a pipe.
type File struct {
	Name   string    // a path; its extension is a hint of the format
	Reader io.Reader // if not nil, it is read, once, in place of the path
	post.Decoder

	Encoding       string // a name such as windows-1252; empty is UTF-8, and a byte-order mark overrides it
	NeedTimes      bool   // reject posts that have no time
	DeletesSuffice bool   // input with retractions and no post is no error
	SortLimit      int    // the most posts that are sorted in memory; 0 is defaultSortLimit

	OnReject   func(line int, r *post.Rejection)     // may be nil
	OnProgress func(stage string, done, total int64) // may be nil; total is 0 if unknown
	// OnColumns is told, for each table, which columns its first posts were read from. It may be nil.
	OnColumns func(sheet string, used post.Columns)
}

// A Summary counts what a file held.
type Summary struct {
	Posts    int
	Skipped  int // retractions, other notices, and posts that are not public
	Rejected int
}

// Each calls use with each post in input order, as soon as it has been read, until use fails.
// A bad record goes to OnReject and stops nothing. A file with no usable post is an error.
//
// Retractions come among the posts. One with no time has that of the newest post before it, if there
// is any. One that is dated over a minute from that post comes twice, with each of the two times.
func (f File) Each(ctx context.Context, use func(post.Post) error) (Summary, error) {
	in, err := f.open(ctx)
	if err != nil {
		return Summary{}, err
	}
	defer release(in)
	return f.read(ctx, "reading", in, &dater{use: use, now: in.now})
}

// read makes one pass over the input.
func (f File) read(ctx context.Context, stage string, in source, out *dater) (Summary, error) {
	raw, err := in.start()
	if err != nil {
		return Summary{}, fmt.Errorf("%s: %w", f.Name, err)
	}
	records, opened, err := f.records(raw, func(done int64) { f.progress(stage, done, in.size) })
	if err != nil {
		return Summary{}, f.explain(err)
	}
	defer release(opened)

	t := tally{file: f}
	for ctx.Err() == nil {
		line, d, err := records.next()
		switch {
		case errors.Is(err, io.EOF):
			return t.Summary, cmp.Or(t.verdict(), out.flush())
		case err != nil && line == 0:
			return t.Summary, f.explain(err)
		case err != nil:
			return t.Summary, f.explain(fmt.Errorf("line %d: %w", line, err))
		}
		in.notes.complete(d.posts)
		if err := t.add(line, d, out.add); err != nil {
			return t.Summary, err
		}
	}
	return t.Summary, ctx.Err()
}

func (f File) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%s: %w: the compressed file is cut short; to read what is there, decompress it into a pipe", f.Name, err)
	}
	return fmt.Errorf("%s: %w", f.Name, err)
}

func (f File) progress(stage string, done, total int64) {
	if f.OnProgress != nil {
		f.OnProgress(stage, done, total)
	}
}

// A recordReader cuts a file into records. next returns what one holds, until the next call,
// and the line on which it starts; or io.EOF.
type recordReader interface {
	next() (line int, d decoded, err error)
}

// A decoded record is what one held.
type decoded struct {
	posts     []post.Post
	rejection *post.Rejection
}

func reject(reason post.Reason, detail string) *post.Rejection {
	return &post.Rejection{Reason: reason, Detail: detail}
}

// A tally keeps the account of one pass over a file.
type tally struct {
	Summary
	file       File
	line       int
	undated    int
	retracted  bool
	firstFault string
}

func (t *tally) add(line int, d decoded, use func(post.Post) error) error {
	t.line = line
	if d.rejection != nil {
		t.reject(d.rejection)
	} else if len(d.posts) == 0 {
		t.Skipped++
	}
	for _, p := range d.posts {
		switch {
		case p.Retracts != post.Nothing:
			t.Skipped, t.retracted = t.Skipped+1, true
		case t.file.NeedTimes && p.Time.IsZero():
			t.undated++
			t.reject(reject(post.Undated, "the post has no time"))
			continue
		default:
			t.Posts++
		}
		if err := use(p); err != nil {
			return err
		}
	}
	return nil
}

func (t *tally) reject(r *post.Rejection) {
	if t.Rejected == 0 {
		t.firstFault = fmt.Sprintf("line %d: %s", t.line, r)
	}
	t.Rejected += 1 + r.Others
	if t.file.OnReject != nil {
		t.file.OnReject(t.line, r)
	}
}

// verdict returns an error if there was no usable post.
func (t *tally) verdict() error {
	switch {
	case t.Posts > 0, t.retracted && t.file.DeletesSuffice:
		return nil
	case t.undated > 0:
		return fmt.Errorf("%s: no post has a time, which windows need: "+
			"name its column with --time-column, or use 'hybridseg tag', which needs none", t.file.Name)
	case t.Skipped > 0:
		t.firstFault = cmp.Or(t.firstFault, "only blank lines, notices and posts that are not public")
	}
	return fmt.Errorf(`%s: no usable post (%s); expected JSON such as {"text": "..."}, `+
		"a table with a text column, or plain text with --format text", t.file.Name, cmp.Or(t.firstFault, "it has no records"))
}
