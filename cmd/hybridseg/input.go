package main

import (
	"context"
	"fmt"
	"strings"

	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
)

// formatFlags say how records are read, from a topic or a file.
type formatFlags struct {
	Format       string `group:"Input" enum:"auto,json,csv,tsv,text" default:"auto" env:"HYBRIDSEG_FORMAT" help:"Format of the input: ${enum}. A topic holds JSON or text."`
	DateOrder    string `group:"Input" enum:",dmy,mdy" default:"" placeholder:"dmy|mdy" env:"HYBRIDSEG_DATE_ORDER" help:"Whether 03/01/2024 has its day or its month first."`
	TextColumn   string `group:"Input" placeholder:"NAME" env:"HYBRIDSEG_TEXT_COLUMN" help:"Column or JSON key of the text, if it has an unusual name; or the column's number, from 1."`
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
	isTable := false
	file.OnColumns = func(sheet string, used post.Columns) {
		isTable = true
		fmt.Fprintf(log, "%s: %s\n", file.Name, describeColumns(sheet, used))
	}

	each := file.EachInTimeOrder
	switch in {
	case inputOrder:
		each = file.Each
	case liveOrder:
		each = file.EachAsItComes
	case timeOrder, timeOrderDated:
	}
	var authored, dated bool
	summary, err := each(ctx, func(p post.Post) error {
		if p.Retracts == post.Nothing {
			authored, dated = authored || p.Author != "", dated || !p.Time.IsZero()
		}
		return use(p)
	})
	if err == nil && !isTable && dated && !authored {
		fmt.Fprintf(log, "%s: no post has an author, so each counts as another person (--author-column)\n", file.Name)
	} else if err == nil && !isTable && authored && !dated {
		fmt.Fprintf(log, "%s: no post has a time (--time-column)\n", file.Name)
	}
	return summary, err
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

// describeColumns says what was read from where, since a column that was missed changes every count.
func describeColumns(sheet string, used post.Columns) string {
	if sheet != "" {
		sheet = fmt.Sprintf("sheet %q: ", sheet)
	}
	if used == (post.Columns{}) {
		return sheet + "no posts"
	}
	var found, missing []string
	for _, field := range [][2]string{{"text", used.Text}, {"id", used.ID}, {"time", used.Time}, {"author", used.Author}, {"lang", used.Lang}} {
		if name, column := field[0], field[1]; column != "" {
			found = append(found, name+" from "+column)
		} else if name != "lang" {
			missing = append(missing, fmt.Sprintf("; no %s (--%[1]s-column)", name))
		}
	}
	return sheet + strings.Join(found, ", ") + strings.Join(missing, "")
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
