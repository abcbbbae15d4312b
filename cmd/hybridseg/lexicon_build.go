package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/dustin/go-humanize"

	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/internal/atomicfile"
	"hybridseg/internal/heaplimit"
	"hybridseg/ner"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/lexicon/wiki"
)

type lexiconBuildCommand struct {
	Dump   string `arg:"" help:"A pages-articles dump: plain, gzip, bzip2 or zstd; or - for standard input."`
	Out    string `required:"" placeholder:"FILE" help:"Where to write the lexicon, for --lexicon."`
	Memory string `default:"1GiB" help:"Most memory that the process takes, whatever the dump's size. With less, more rare phrases are lost."`
	Over   string `xor:"under" placeholder:"FILE" help:"Add to this lexicon, not to the shipped one."`
	Alone  bool   `xor:"under" help:"Hold the dump's counts only. That suits taggers trained with it, but not the shipped ones."`
}

const (
	programMemory     = 96 << 20 // outside Go's heap: the code, and the shipped lexicon
	leastCountsMemory = 16 << 20
)

func (c *lexiconBuildCommand) Run(ctx context.Context, con *console) error {
	if err := checkOutput(c.Out, []string{c.Dump}); err != nil {
		return err
	}
	options, heap, err := c.options()
	if err != nil {
		return err
	}
	defer heaplimit.Fix(heap)()

	in := &dumpProgress{in: con.in, con: con, meter: progress.New(con.err), logged: time.Now()}
	defer in.meter.Clear()
	if c.Dump != "-" {
		file, err := os.Open(c.Dump)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // only read
		info, err := file.Stat()
		if err != nil {
			return err
		}
		in.in, in.size = file, info.Size()
	}
	options.OnPage = in.report

	var summary wiki.Summary
	err = atomicfile.Write(c.Out, func(out io.Writer) (err error) {
		if summary, err = wiki.Build(ctx, out, in, options); err != nil {
			return fmt.Errorf("%s: %w", inputName(c.Dump), err)
		}
		return nil
	})
	if err == nil {
		c.sumUp(in.meter.Above(con.err), summary)
	}
	return err
}

// options shares out the memory. It also returns the limit for the heap.
func (c *lexiconBuildCommand) options() (options wiki.Options, heap int64, err error) {
	budget, err := humanize.ParseBytes(c.Memory)
	if err != nil {
		return options, 0, usageError{fmt.Errorf("--memory %q: expected a size such as 512MiB or 4GB", c.Memory)}
	}
	fixed := int64(programMemory + wiki.PageMemory)
	switch {
	case c.Over != "":
		if options.Under, err = openFile("--over", c.Over, lexicon.Open); err == nil {
			fixed += int64(options.Under.Size())
		}
	case !c.Alone:
		options.Under, err = ner.ShippedLexicon()
	}
	if err != nil {
		return options, 0, err
	}
	total := int64(min(budget, 1<<50))
	if least := fixed + 2*leastCountsMemory; total < least {
		return options, 0, usageError{fmt.Errorf("--memory %s is too little: give at least %dMiB", c.Memory, (least-1)>>20+1)}
	}
	options.CountsMemory = (total - fixed) * 7 / 8 // the rest lets the collector keep up
	return options, total - programMemory, nil
}

func (c *lexiconBuildCommand) sumUp(w io.Writer, s wiki.Summary) {
	fmt.Fprintf(w, "%s: %s with %s, %s, %s skipped\n", inputName(c.Dump), counted(int(s.Articles), "article"),
		counted(int(s.Words), "word"), counted(int(s.Redirects), "redirect"), counted(int(s.OtherPages), "other page"))
	fmt.Fprintf(w, "%s: %s and %s\n", c.Out, counted(int(s.KeptWords), "word"), counted(int(s.KeptPhrases), "phrase"))
	if s.Forgotten > 0 {
		fmt.Fprintf(w, "To stay within --memory %s, some phrases were dropped when seen at most %s.\n", c.Memory, counted(s.Forgotten, "time"))
	}
}

// A dumpProgress reads a dump, and shows how far it has got: on a terminal, or else in the log.
type dumpProgress struct {
	in         io.Reader
	read, size int64 // size is 0 for a pipe
	con        *console
	meter      *progress.Meter
	logged     time.Time
}

func (p *dumpProgress) Read(b []byte) (int, error) {
	n, err := p.in.Read(b)
	p.read += int64(n)
	return n, err
}

func (p *dumpProgress) report(s wiki.Summary) {
	const logInterval = 30 * time.Second
	switch {
	case p.meter == nil && time.Since(p.logged) >= logInterval:
		p.logged = time.Now()
		p.con.log.Info("building the lexicon", "articles", s.Articles, "bytes_read", p.read, "bytes", p.size)
	case p.size > 0:
		p.meter.Show("reading the dump", p.read, p.size)
	default:
		p.meter.Show("articles read", s.Articles, 0)
	}
}
