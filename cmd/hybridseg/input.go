package main

import (
	"context"
	"fmt"

	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
)

// formatFlags say how records are read, from a topic or a file.
type formatFlags struct {
	Format       string `group:"Input" enum:"auto,json,csv,tsv,text" default:"auto" env:"HYBRIDSEG_FORMAT" help:"Format of the input: ${enum}. A topic holds JSON or text."`
	DateOrder    string `group:"Input" enum:",dmy,mdy" default:"" placeholder:"dmy|mdy" env:"HYBRIDSEG_DATE_ORDER" help:"Whether 03/01/2024 has its day or its month first."`
	TextColumn   string `group:"Input" placeholder:"NAME" env:"HYBRIDSEG_TEXT_COLUMN" help:"Column or JSON key of the text, if it has an unusual name."`
	IDColumn     string `group:"Input" placeholder:"NAME" env:"HYBRIDSEG_ID_COLUMN" name:"id-column" help:"Likewise for the post's id."`
	TimeColumn   string `group:"Input" placeholder:"NAME" env:"HYBRIDSEG_TIME_COLUMN" help:"Likewise for its time."`
	AuthorColumn string `group:"Input" placeholder:"NAME" env:"HYBRIDSEG_AUTHOR_COLUMN" help:"Likewise for its author."`
	LangColumn   string `group:"Input" placeholder:"NAME" env:"HYBRIDSEG_LANG_COLUMN" help:"Likewise for its language."`
}

func (f formatFlags) decoder() post.Decoder {
	formats := map[string]post.Format{"json": post.JSON, "csv": post.CSV, "tsv": post.CSV, "text": post.Text}
	return post.Decoder{
		Format:    formats[f.Format],
		DateOrder: post.DateOrder(f.DateOrder),
		Columns: post.Columns{
			ID: f.IDColumn, Time: f.TimeColumn, Author: f.AuthorColumn, Text: f.TextColumn, Lang: f.LangColumn,
		},
	}
}

// inputFlags say how a file is read, alike in every command that reads one.
type inputFlags struct {
	formatFlags
	Encoding  string `group:"Input" placeholder:"NAME" help:"Encoding of a file that is not UTF-8, such as windows-1252."`
	SortLimit uint   `group:"Input" default:"5000000" help:"Most posts to sort in memory, for input that is not in time order."`
}

// An order is the order in which a command wants a file's posts.
type order int

const (
	inputOrder     order = iota
	liveOrder            // as they come, but with what is newest first turned round
	timeOrder            // undated posts come last
	timeOrderDated       // undated posts are rejected
)

// reportsPerReason keeps a file that is wrong throughout from flooding the terminal.
const reportsPerReason = 100

// read calls use with each post of the file at path, or of standard input for "-". It reports
// bad lines and shows progress.
func (f inputFlags) read(
	ctx context.Context, con *console, meter *progress.Meter, path string, in order, use func(post.Post) error,
) (postfile.Summary, error) {
	file := postfile.File{
		Name:           inputName(path),
		Decoder:        f.decoder(),
		Encoding:       f.Encoding,
		NeedTimes:      in == timeOrderDated,
		DeletesSuffice: in == liveOrder || in == timeOrder, // produce passes them on
		SortLimit:      int(f.SortLimit),
		OnProgress: func(stage string, done, total int64) {
			if total == 0 {
				stage = "bytes read"
			}
			meter.Show(stage, done, total)
		},
	}
	if path == "-" {
		file.Reader = con.in
	}
	reports, log := map[post.Reason]int{}, meter.Above(con.err)
	file.OnReject = func(line int, r *post.Rejection) {
		if reports[r.Reason]++; reports[r.Reason] <= reportsPerReason {
			fmt.Fprintf(log, "%s:%d: %s\n", file.Name, line, r)
		} else if reports[r.Reason] == reportsPerReason+1 {
			fmt.Fprintf(log, "%s:%d: more lines like these (%s) are only counted\n", file.Name, line, r.Reason)
		}
	}
	switch in {
	case inputOrder:
		return file.Each(ctx, use)
	case liveOrder:
		return file.EachAsItComes(ctx, use)
	default:
		return file.EachInTimeOrder(ctx, use)
	}
}

func inputName(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

func describeInput(path string, s postfile.Summary) string {
	return fmt.Sprintf("%s: %s read, %d skipped, %d rejected", inputName(path), counted(s.Posts, "post"), s.Skipped, s.Rejected)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
