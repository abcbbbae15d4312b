package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/ner"
	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
	"hybridseg/stream/trend"
)

type tagCommand struct {
	File    string `arg:"" help:"File of posts, or - for standard input."`
	JSON    bool   `xor:"output" help:"Write a line of JSON for each post."`
	Explain bool   `help:"Say why each segment was chosen, and what the recogniser made of it."`
	corpusOutput
	Syntax bool `help:"Also show parts of speech, chunks, and whether capitals are informative."`
	trendFlags
	inputFlags
}

// tagBatch is how many posts one goroutine analyses or formats.
const tagBatch = 256

// A taggedPost is a post with its place in the window.
type taggedPost struct {
	post.Post
	analysis *ner.Analysis // nil if --lang or --mute leaves it out
	index    int
}

func (c *tagCommand) Run(ctx context.Context, con *console) error {
	engine, err := c.engine(con)
	if err != nil {
		return err
	}
	parse, err := c.parser(engine.Pipeline)
	if err != nil {
		return err
	}
	meter := progress.New(con.err)
	defer meter.Clear()
	batches, summary, err := c.analyze(ctx, con, meter, engine)
	if err != nil {
		return err
	}

	window := make([]*ner.Analysis, 0, summary.Posts)
	for _, batch := range batches {
		for i := range batch {
			if p := &batch[i]; p.analysis != nil {
				p.index, window = len(window), append(window, p.analysis)
			}
		}
	}
	meter.Show("finding entities", 0, 0)
	format := tagFormat{mute: engine.Mute.Current(), json: c.JSON, parse: parse}
	format.result, format.explainer = c.recognize(engine.Pipeline, window)
	format.corpus = c.inTagSetOf(engine.Pipeline, c.Model)

	if err := writeTagged(ctx, meter.Above(c.output(con)), meter, batches, format); err != nil {
		return err
	}
	fmt.Fprintln(meter.Above(con.err), describeInput(c.File, summary))
	return nil
}

func (c *tagCommand) output(con *console) io.Writer {
	if c.JSON && table.IsTerminal(con.out) {
		return safeJSONWriter{con.out}
	}
	return con.out
}

// analyze reads the posts, and analyses them on all cores while it does.
func (c *tagCommand) analyze(
	ctx context.Context, con *console, meter *progress.Meter, engine *trend.Engine,
) ([][]taggedPost, postfile.Summary, error) {
	var workers errgroup.Group
	workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	mute := engine.Mute.Current()
	var batches [][]taggedPost
	start := func(batch []taggedPost) {
		batches = append(batches, batch)
		workers.Go(func() error {
			for i := range batch {
				if p := &batch[i]; engine.Keeps(p.Post) && !mute.Author(p.Author) {
					p.analysis = engine.Pipeline.Analyze(p.Text, p.Lang)
					p.Text = p.analysis.Text() // one copy is enough
				}
			}
			return nil
		})
	}

	var batch []taggedPost
	summary, err := c.read(ctx, con, meter, c.File, inputOrder, func(p post.Post) error {
		if p.Retracts != post.Nothing { // tag shows how every post of a file is read
			return nil
		}
		p = c.identify(p, len(batches)*tagBatch+len(batch)+1)
		if batch = append(batch, taggedPost{Post: p}); len(batch) == tagBatch {
			start(batch)
			batch = make([]taggedPost, 0, tagBatch)
		}
		return nil
	})
	start(batch)
	_ = workers.Wait() // none fails
	return batches, summary, err
}

// writeTagged formats a few batches at a time, on all cores, and writes them in order.
func writeTagged(ctx context.Context, out io.Writer, meter *progress.Meter, batches [][]taggedPost, format tagFormat) error {
	buffers := make([][]byte, 4*runtime.GOMAXPROCS(0))
	done := 0
	for round := range slices.Chunk(batches, len(buffers)) {
		var workers sync.WaitGroup
		for i, batch := range round {
			workers.Go(func() { buffers[i] = format.appendAll(buffers[i][:0], batch) })
		}
		workers.Wait()
		for _, buffer := range buffers[:len(round)] {
			if _, err := out.Write(buffer); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		done += len(round)
		meter.Show("writing", int64(done), int64(len(batches)))
	}
	return nil
}
