// Command hybridseg finds what people are talking about in a stream of posts.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"hybridseg/access"
	"hybridseg/internal/heaplimit"
	"hybridseg/ner"
)

// commands lists the subcommands, a file each. A command's Run method may ask for a
// context.Context, which ends at an interrupt, and a *console.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Demo    demoCommand    `cmd:"" help:"See it work: send posts through an embedded Kafka and Redis, and show the trends."`
	Run     runCommand     `cmd:"" help:"Consume posts from Kafka, and publish each window's entities."`
	Produce produceCommand `cmd:"" help:"Send a file of posts, or a live stream, to the input topic."`
	Scan    scanCommand    `cmd:"" help:"Find the windows and records that run would, from a file, with no servers."`
	Tag     tagCommand     `cmd:"" help:"Treat a file as one window, and show each post's segments and entities."`
	Tail    tailCommand    `cmd:"" help:"Follow the entities topic, as a table or as records."`
	Train   trainCommand   `cmd:"" help:"Fit a tagger to labelled posts."`
	Eval    evalCommand    `cmd:"" help:"Score entities and segments against labelled posts."`
	Lexicon lexiconCommand `cmd:"" help:"Build or inspect a global context."`
	KB      kbCommand      `cmd:"" name:"kb" help:"Build or inspect a knowledge base."`
	Status  statusCommand  `cmd:"" help:"Show a group's partitions and open windows, and what the next window is waiting for."`
	Reset   resetCommand   `cmd:"" help:"Start a group afresh, for a replay or for new settings."`
}

// A console is where a command reads and writes: results to out, logs and progress to err.
type console struct {
	in       io.Reader
	out, err io.Writer
	log      *slog.Logger
}

// A usageError is a mistake in how the command was called.
type usageError struct{ error }

func main() {
	heaplimit.Manage()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt kills
	os.Exit(execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// version is the tag or commit that the Go tool recorded in the build.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return "hybridseg " + build.Main.Version
	}
	return "hybridseg"
}

// execute runs one command line and returns its exit status.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	parser := kong.Must(&commands{},
		kong.Name("hybridseg"),
		kong.Description("Finds what people are talking about in a stream of posts."),
		kong.Vars{"version": version(), "recognizers": strings.Join(ner.Recognizers, ",")},
		kong.Writers(stdout, stderr),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(&console{stdin, stdout, stderr, slog.New(slog.NewTextHandler(stderr, nil))}),
	)
	command, err := parser.Parse(args)
	if err != nil {
		err = usageError{errors.New(access.HideCredentials(err.Error()))} // the parser quotes what it cannot place
	} else {
		err = command.Run()
	}
	if err == nil {
		return 0
	}
	if errors.As(err, &usageError{}) {
		fmt.Fprintf(stderr, "hybridseg: %v\nSee 'hybridseg --help'.\n", err)
		return 2
	}
	fmt.Fprintf(stderr, "hybridseg: %v\n", err)
	return 1
}
