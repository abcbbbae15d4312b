package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
	"hybridseg/stream/trend"
)

type tagLine struct {
	ID, Lang, Text     string
	EditOf             string    `json:"edit_of"`
	CreatedAt          time.Time `json:"created_at"`
	AuthorID           string    `json:"author_id"`
	Repost             bool
	Segments, Entities []trend.Mention
}

func (l tagLine) keys() []string {
	var keys []string
	for _, e := range l.Entities {
		keys = append(keys, e.Key)
	}
	return keys
}

// tagLines runs tag --json, and checks that each span is where its offsets say.
func tagLines(t *testing.T, stdin string, args ...string) []tagLine {
	t.Helper()
	lines := parseLines[tagLine](t, invoke(t, stdin, append([]string{"tag", "--json"}, args...)...).expect(t, 0).out)
	for _, line := range lines {
		if line.Segments == nil || line.Entities == nil {
			t.Errorf("%+v lacks an array", line)
		}
		text := []rune(line.Text)
		for _, span := range slices.Concat(line.Segments, line.Entities) {
			if span.Start >= span.End || span.End > len(text) || string(text[span.Start:span.End]) != span.Text {
				t.Errorf("%+v is not in %q", span, line.Text)
			}
		}
	}
	return lines
}

func TestTagReadsEveryExample(t *testing.T) {
	for _, example := range posttest.Examples(t) {
		var got []post.Post
		for _, l := range tagLines(t, "", inputFile(t, example.Name, string(example.Data))) {
			p := post.Post{ID: l.ID, Time: l.CreatedAt, Author: l.AuthorID, Text: l.Text, Lang: l.Lang, Repost: l.Repost}
			if l.EditOf != "" {
				p.ID, p.EditID = l.EditOf, l.ID
			}
			got = append(got, p)
		}
		for i := range example.Posts {
			example.Posts[i].LocalID = "" // tag does not show it
		}
		if !slices.Equal(got, example.Posts) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", example.Name, got, example.Posts)
		}
	}
}

func TestTagOffsetsCountCodePoints(t *testing.T) {
	line := tagLines(t, `{"text":"🎉 café &amp; then we flew to São Paulo and on to Lisbon"}`, "-")[0]
	var got []string
	for _, e := range line.Entities {
		got = append(got, fmt.Sprint(e.Text, " ", e.Start, "-", e.End))
	}
	if !slices.Contains(got, "São Paulo 25-34") || !slices.Contains(got, "Lisbon 45-51") {
		t.Errorf("got %q", got)
	}
}

func TestTagWritesALineForEachPostInInputOrder(t *testing.T) {
	var input strings.Builder
	var want []string
	for i := range 12 * tagBatch {
		text := []string{"", fmt.Sprint("day ", i, " in Lisbon"), " "}[i%3]
		input.WriteString(inputLine(-i/2, text)) // newest first, and each id twice
		want = append(want, text)
	}
	lines := tagLines(t, input.String(), "-")
	if !slices.EqualFunc(lines, want, func(l tagLine, text string) bool { return l.Text == text }) {
		t.Errorf("got %d lines for %d posts, or not in order", len(lines), len(want))
	}
}

func TestTagFindsNamesInTheWholeText(t *testing.T) {
	long := strings.Repeat("it was a long day and ", 13) + "we are now in Lisbon"
	lines := tagLines(t, `{"text":"RT @demo: flying to New Zea…","retweeted_status":{"full_text":"flying to New Zealand"}}`+"\n"+
		fmt.Sprintf(`{"data":{"text":%q,"note_tweet":{"text":%q}}}`, long[:280], long), "-")
	for i, want := range []string{"new zealand", "lisbon"} {
		if got := lines[i].keys(); !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTagTakesNoNameFromACutEnding(t *testing.T) {
	for _, line := range tagLines(t, `{"text":"RT @demo: from Lisbon we are flying to New Zea…"}
		{"text":"from Lisbon we are flying to New Zea… https://t.co/demo000001","truncated":true}`, "-") {
		if got := line.keys(); !slices.Equal(got, []string{"lisbon"}) {
			t.Errorf("%q gave %q", line.Text, got)
		}
	}
}

func TestTagKeepsTheLinesOfPostsThatAreLeftOut(t *testing.T) {
	const input = `{"text":"estamos em Lisboa","lang":"pt"}
		{"text":"we are in Lisbon","author_id":"spammer"}
		{"text":"we flew from Madrid to Lisbon","lang":"en"}`
	lines := tagLines(t, input, "--lang=en", "--mute", inputFile(t, "mute.txt", "@spammer\nMadrid\n"), "-")
	if len(lines) != 3 {
		t.Fatalf("got %+v", lines)
	}
	for i, want := range [][]string{nil, nil, {"lisbon"}} {
		if got := lines[i].keys(); !slices.Equal(got, want) {
			t.Errorf("post %d: got %q, want %q", i, got, want)
		}
	}
}

func TestTagShowsTextThatCannotCommandATerminal(t *testing.T) {
	out := invoke(t, "\x1b[2J we are in Lisbon\n", "tag", "--format=text", "-").expect(t, 0).out
	if strings.Contains(out, "\x1b") || !strings.Contains(out, "Lisbon (") {
		t.Errorf("got %q", out)
	}
}

func TestLangSaysWhichLanguagesHaveNoTagger(t *testing.T) {
	got := invoke(t, `{"text":"ciao a tutti"}`, "tag", "--lang=es,it", "-").expect(t, 0, "no tagger reads this language", "lang=it")
	if strings.Count(got.err, "no tagger") != 1 {
		t.Errorf("want a warning for it alone, got %q", got.err)
	}
}
