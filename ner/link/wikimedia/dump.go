package wikimedia

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"hybridseg/internal/decompress"
)

// A dumpKind is the name of a table, or one of the last two.
type dumpKind string

const (
	pageTable        dumpKind = "page"
	redirectTable    dumpKind = "redirect"
	propsTable       dumpKind = "page_props"
	pageViews        dumpKind = "page views"
	wikidataEntities dumpKind = "Wikidata entities"
)

const bufferSize = 64 << 10

var errCutShort = errors.New("the dump is cut short: download it again")

// A reader takes a dump's plain bytes.
type reader func(*bufio.Reader) error

// sortDumps groups files by what they start with.
func sortDumps(paths []string) (map[dumpKind][]string, error) {
	dumps := map[dumpKind][]string{}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		err := readDump(context.Background(), path, nil, func(in *bufio.Reader) error {
			start, err := in.Peek(bufferSize)
			if err != nil && !errors.Is(err, io.EOF) {
				return err
			}
			kind, err := kindOf(start)
			dumps[kind] = append(dumps[kind], path)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return dumps, nil
}

var (
	tableStart  = regexp.MustCompile("(?m)^CREATE TABLE `(\\w+)`")
	entityStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)
	viewsStart  = regexp.MustCompile(`(?m)^[a-z][\w.-]* \S+ (\S+ ){0,2}\d+ \S+\r?$`)
)

func kindOf(start []byte) (dumpKind, error) {
	const expected = "expected page.sql, redirect.sql, page_props.sql, page views or Wikidata's JSON"
	switch table := tableStart.FindSubmatch(start); {
	case table != nil:
		if kind := dumpKind(table[1]); kind == pageTable || kind == redirectTable || kind == propsTable {
			return kind, nil
		}
		return "", fmt.Errorf("it holds the table %q; %s", table[1], expected)
	case entityStart.Match(start):
		return wikidataEntities, nil
	case bytes.HasPrefix(bytes.TrimSpace(start), []byte("<")):
		return "", fmt.Errorf("it is XML or a web page; %s", expected)
	case viewsStart.Match(start):
		return pageViews, nil
	case len(start) == 0:
		return "", errors.New("the file is empty")
	}
	return "", fmt.Errorf("not one of Wikimedia's dumps; %s", expected)
}

func readDump(ctx context.Context, path string, onProgress func(path string, read, size int64), read reader) error {
	info, err := os.Stat(path)
	if err != nil {
		return errors.Unwrap(err) // the caller names the path
	}
	if !info.Mode().IsRegular() {
		return errors.New("not a file: a dump is read more than once, so a pipe or a folder will not do")
	}
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer file.Close() //nolint:errcheck // only read

	var done int64
	plain, err := decompress.NewReader(watched{file, func(n int) error {
		if done += int64(n); onProgress != nil {
			onProgress(path, done, info.Size())
		}
		return ctx.Err()
	}})
	if err == nil {
		defer plain.Close() //nolint:errcheck // only read
		err = read(bufio.NewReaderSize(plain, bufferSize))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	return err
}

// A watched reader reports each read, and stops at the report's error.
type watched struct {
	io.Reader
	report func(n int) error
}

func (w watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if stop := w.report(n); stop != nil {
		return 0, stop
	}
	return n, err
}

// eachLine visits the lines of a dump, which may have at most so many bytes.
func eachLine(in io.Reader, longest int, visit func(line []byte) error) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, longest)
	for number := 1; lines.Scan(); number++ {
		if err := visit(bytes.TrimSpace(lines.Bytes())); err != nil && lines.Err() == nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line is over %d MiB, which no such dump has", longest>>20)
	}
	return lines.Err()
}
