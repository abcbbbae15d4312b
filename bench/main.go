// Command bench builds hybridseg and measures it beside its peers, in one run on the same posts.
// It prints the figures of docs/figures.md. It runs on Linux, from this folder.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Real   []string          `arg:"" type:"existingfile" help:"Files of real posts to recombine, in any format that hybridseg reads."`
	Stream string            `type:"existingfile" help:"A real stream, to be measured as it is."`
	Mix    map[string]string `placeholder:"LANG=FILE" help:"Real posts in ja, es, pt, fr and de, for the load in six languages."`
	Rows   []string          `enum:"${rows}" default:"${usual}" help:"What to measure, of ${rows}."`
	Seed   uint64            `default:"1" help:"Seed of the load."`

	Posts       int           `default:"200000" help:"Posts in the load, which covers twenty minutes."`
	PeerPosts   int           `default:"10000" help:"How many of them prose tags in a turn. spaCy tags half of that."`
	Turns       int           `default:"5" help:"How often each ratio is taken."`
	WindowPosts int           `default:"1700000" help:"Posts in the large window."`
	Rate        int           `default:"5700" help:"Posts a second in a live stream."`
	Live        time.Duration `default:"110s" help:"Length of the live stream in which delay is measured."`
	Phase       time.Duration `default:"3s" help:"Length of a turn beside readers, and of one without."`
	SoakRate    int           `default:"300" help:"Posts a second in the soak."`
	Soak        time.Duration `default:"30m" help:"Length of the soak."`
	DaysRate    int           `default:"2" help:"Posts a second in the days of event time."`
	DaysHours   int           `default:"48" help:"Their length in hours."`

	Python     string `help:"A Python that has spaCy."`
	SpacyModel string `default:"en_core_web_sm" help:"A spaCy model that this Python has."`
	Binary     string `type:"existingfile" help:"Measure this hybridseg in place of a new build."`
	Keep       string `type:"path" help:"Also write the load to this file, for profiling."`
}

// A measure adds some rows to the table.
type measure struct {
	name string
	take func(*bench, context.Context) error
}

var measures = []measure{
	{"spacy", (*bench).spacy},
	{"tag", (*bench).tag},
	{"stream", (*bench).realStream},
	{"scan", (*bench).scan},
	{"cores", (*bench).cores},
	{"run", (*bench).run},
	{"statuses", (*bench).statuses},
	{"mix", (*bench).mix},
	{"names", (*bench).names},
	{"consumers", (*bench).consumers},
	{"window", (*bench).window},
	{"delay", (*bench).delay},
	{"readers", (*bench).readers},
	{"soak", (*bench).soak}, // these two only when asked for
	{"days", (*bench).days},
}

// A bench is what the measures share.
type bench struct {
	options
	dir       string // scratch
	corpus    corpus
	loadFile  string
	peerTexts []string // a sample of the load
	servers   *servers
}

func main() {
	var names []string
	for _, m := range measures {
		names = append(names, m.name)
	}
	var b bench
	command := kong.Parse(&b.options, kong.Description("Measures hybridseg beside its peers, and prints a Markdown table."),
		kong.Vars{"rows": strings.Join(names, ","), "usual": strings.Join(names[:len(names)-2], ",")})
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := b.measureAll(ctx)
	stop()
	command.FatalIfErrorf(err)
}

// Validate is called by the parser of the command line.
func (o *options) Validate() error {
	if min(o.Turns, o.Posts, o.PeerPosts) < 1 {
		return errors.New("--turns, --posts and --peer-posts must be at least 1")
	}
	return nil
}

func (b *bench) measureAll(ctx context.Context) (err error) {
	if b.dir, err = os.MkdirTemp("", "hybridseg-bench"); err != nil {
		return err
	}
	defer b.cleanUp()
	if b.Binary == "" {
		b.Binary = filepath.Join(b.dir, "hybridseg")
		if _, err := timed(exec.CommandContext(ctx, "go", "build", "-C", "..", "-o", b.Binary, "./cmd/hybridseg")); err != nil {
			return err
		}
	}
	if b.corpus, err = readCorpus(ctx, b.Real); err != nil {
		return err
	}
	fmt.Printf("%s, %d cores, load average %s.\n\n| Work | Measured |\n|---|---|\n",
		runtime.Version(), runtime.NumCPU(), loadAverage())
	if err := b.prepareLoad(); err != nil {
		return err
	}
	for _, m := range measures {
		if slices.Contains(b.Rows, m.name) {
			if err := m.take(b, ctx); err != nil {
				return fmt.Errorf("%s: %w", m.name, err)
			}
		}
	}
	fmt.Printf("\nLoad average at the end: %s.\n", loadAverage())
	return nil
}

func (b *bench) cleanUp() {
	if b.servers != nil {
		b.servers.stop()
	}
	_ = os.RemoveAll(b.dir) // it is in the temporary folder
}
