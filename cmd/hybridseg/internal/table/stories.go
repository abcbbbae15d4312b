package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"hybridseg/stream/story"
	"hybridseg/stream/trend"
)

// storiesAboveNames is the most that share a screen with the names.
const storiesAboveNames = 5

// SelectStories returns those of a window's stories that the options show.
func (o Options) SelectStories(stories []story.Story) []story.Story {
	if weak := slices.IndexFunc(stories, func(s story.Story) bool { return s.Score < o.MinScore }); weak >= 0 {
		stories = stories[:weak]
	}
	if o.Top > 0 {
		return stories[:min(o.Top, len(stories))]
	}
	return stories
}

// storyLines lays stories out. What room is left goes to the members that are not in the title.
func storyLines(stories []story.Story, width int) []string {
	const numbersWidth, narrowest, widest, leastAlso = 30, 14, 44, 8
	if len(stories) == 0 {
		return []string{"No stories: nothing is bursting."}
	}
	titleWidth := min(max(width-numbersWidth-1, narrowest), widest)
	for _, s := range stories {
		titleWidth = max(titleWidth, min(width-numbersWidth-1, runewidth.StringWidth(s.Title)))
	}
	line := func(rank, title, status, since, authors, also string) string {
		text := fmt.Sprintf("%4s  %s  %s  %5s %7s", rank, cell(title, titleWidth), cell(status, len("steady")), since, authors)
		if room := width - numbersWidth - titleWidth - 2; room >= leastAlso {
			text += "  " + cell(also, room)
		}
		return strings.TrimRight(text, " ")
	}
	lines := []string{line("RANK", "STORY", "STATUS", "SINCE", "AUTHORS", "ALSO")}
	for _, s := range stories {
		var also []string
		for _, m := range s.Members {
			if !strings.Contains(", "+s.Title+", ", ", "+m.Name+", ") {
				also = append(also, m.Name)
			}
		}
		lines = append(lines, line(strconv.Itoa(s.Rank), s.Title, s.Status, s.StartedAt.UTC().Format("15:04"), strconv.Itoa(s.Authors), strings.Join(also, ", ")))
	}
	return lines
}

func plainStories(window trend.Summary, stories []story.Story) string {
	var b strings.Builder
	for _, s := range stories {
		fmt.Fprintf(&b, "%s\t%d\t%s\t%s\t%d\t%s\t%s\t%s\n", window.WindowEnd.Format(time.RFC3339Nano),
			s.Rank, Safe(s.Title), Safe(s.Status), s.Authors, s.StartedAt.Format(time.RFC3339), state(window), Safe(s.ID))
	}
	return b.String()
}
