package table

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"hybridseg/stream/trend"
)

const (
	home        = "\x1b[H"
	clearScreen = "\x1b[2J"
	clearLine   = "\x1b[K"
	clearBelow  = "\x1b[J"
)

// frame redraws the screen. It never fills a line or the last row, as the screen would scroll.
func (t *Table) frame(window trend.Summary, rows []trend.Record) string {
	width, height := t.size()
	var footer []string
	if t.footer != "" {
		footer = strings.Split("\n"+t.footer, "\n")
	}
	lines := t.lines(window, rows, width)
	lines = append(lines[:min(len(lines), max(height-1-len(footer), 1))], footer...)
	var b strings.Builder
	if !t.drawn {
		b.WriteString(clearScreen)
		t.drawn = true
	}
	b.WriteString(home)
	for _, line := range lines {
		b.WriteString(runewidth.Truncate(line, width-1, "") + clearLine + "\n")
	}
	return b.String() + clearBelow
}

// lines lays a window out, with its stories first. One that was put together from entity records has none.
func (t *Table) lines(window trend.Summary, rows []trend.Record, width int) []string {
	lines, stories := []string{heading(window), ""}, t.options.SelectStories(window.Stories)
	if t.options.Stories {
		return append(lines, storyLines(stories, width)...)
	}
	if window.Stories != nil && t.options.Type == "" {
		lines = append(append(lines, storyLines(stories[:min(len(stories), storiesAboveNames)], width)...), "")
	}
	return append(lines, t.nameLines(rows, width)...)
}

// nameLines lays entities out. On a narrow terminal names shrink first, then the type goes.
func (t *Table) nameLines(rows []trend.Record, width int) []string {
	const typeWidth, numbersWidth, narrowest, widest = 14, 24 + historyLength, 14, 32
	showType := width > numbersWidth+typeWidth+narrowest
	if showType {
		width -= typeWidth
	}
	nameWidth := min(max(width-numbersWidth-1, narrowest), widest)
	line := func(rank, name, entityType, authors, change, spark string) string {
		name = cell(name, nameWidth)
		if showType {
			name += "  " + cell(entityType, typeWidth-2)
		}
		return fmt.Sprintf("%4s  %s %7s %7s  %s", rank, name, authors, change, spark)
	}
	if len(rows) == 0 {
		return []string{"No names in this window."}
	}
	lines := []string{line("RANK", "NAME", "TYPE", "AUTHORS", "CHANGE", "HISTORY")}
	for _, r := range rows {
		lines = append(lines, line(strconv.Itoa(r.Rank), r.Name, r.Type, strconv.Itoa(r.Authors),
			change(t.history.trail(r)), sparkline(t.history.trail(r))))
	}
	return lines
}

func cell(text string, width int) string {
	return runewidth.FillRight(runewidth.Truncate(Safe(text), width, "…"), width)
}

// heading puts the count last, as it matters least if the line is cut.
func heading(window trend.Summary) string {
	text := window.WindowStart.UTC().Format(time.DateTime) + " to " + window.WindowEnd.UTC().Format(time.TimeOnly) + " UTC"
	if s := state(window); s != "final" {
		text += "  " + s
	}
	return fmt.Sprintf("%s  posts: %d", text, window.WindowPosts)
}
