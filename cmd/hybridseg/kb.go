package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/internal/atomicfile"
	"hybridseg/ner/link"
	"hybridseg/ner/link/wikimedia"
)

type kbCommand struct {
	Build kbBuildCommand `cmd:"" help:"Make a knowledge base from Wikimedia's dumps."`
	Show  kbShowCommand  `cmd:"" help:"Print the things that a name may stand for."`
}

type kbBuildCommand struct {
	Dumps  []string `arg:"" help:"In any order: page.sql, redirect.sql, page_props.sql, page views, and Wikidata's JSON. Plain, gzip, bzip2 or zstd."`
	Out    string   `required:"" placeholder:"FILE" help:"Where to write the knowledge base, for --kb."`
	Things int      `default:"500000" help:"How many of the most read articles to keep. Memory grows with this, and not with the dumps."`
	Wiki   string   `placeholder:"CODE" help:"The Wikipedia whose titles to use: by default the one in the SQL dumps' names, or else en."`
}

func (c *kbBuildCommand) Run(ctx context.Context, con *console) error {
	const logInterval = 30 * time.Second
	if c.Things < 1 || c.Things > link.MostThings {
		return usageError{fmt.Errorf("--things %d: choose from 1 to %d", c.Things, link.MostThings)}
	}
	if err := checkOutput(c.Out, c.Dumps); err != nil {
		return err
	}
	meter, logged := progress.New(con.err), time.Time{}
	defer meter.Clear()
	options := wikimedia.Options{Wiki: strings.TrimSuffix(strings.ToLower(c.Wiki), "wiki"), Things: c.Things}
	options.OnProgress = func(path string, read, size int64) {
		if meter.Show("reading "+filepath.Base(path), read, size); meter == nil && time.Since(logged) >= logInterval {
			logged = time.Now()
			con.log.Info("building the knowledge base", "dump", path, "bytes_read", read, "bytes", size)
		}
	}
	file, s, err := wikimedia.Build(ctx, c.Dumps, options)
	if err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(c.Out, file); err != nil {
		return err
	}
	fmt.Fprintf(meter.Above(con.err), "%s: %d of %s of %s.wikipedia, with %s and %s\n",
		c.Out, s.Things, counted(s.Articles, "article"), s.Wiki, counted(s.Redirects, "redirect"), counted(s.Items, "QID"))
	return nil
}

type kbShowCommand struct {
	Name []string `arg:"" help:"A name, in any case."`
	Lang string   `placeholder:"CODE" help:"Also show what it means only in this language, such as fr."`
	kbFlag
}

func (c *kbShowCommand) Run(con *console) error {
	base, err := c.knowledgeBase()
	if err != nil {
		return err
	}
	name := strings.Join(c.Name, " ")
	senses := base.AppendSenses(nil, link.Hash(name), strings.ToLower(c.Lang))
	if len(senses) == 0 {
		_, err := fmt.Fprintf(con.out, "%s: unknown\n", table.Safe(name))
		return err
	}
	out := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "PRIOR\tTITLE\tKIND\tQID\tNAMED BY\tDESCRIPTION")
	for _, s := range senses {
		t := base.Thing(s.Thing)
		fmt.Fprintf(out, "%.2f\t%s\t%s\t%s\t%s\t%s\n", s.Prior, table.Safe(t.Title), t.Kind, t.Wikidata(), s.Sources, table.Safe(t.Description))
	}
	return out.Flush()
}
