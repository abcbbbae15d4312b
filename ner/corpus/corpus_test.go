package corpus_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hybridseg/ner/corpus"
)

// show gives each post's text and then its spans.
func show(posts []corpus.Post) string {
	var parts []string
	for _, p := range posts {
		parts = append(parts, p.Text)
		for _, s := range p.Spans {
			parts = append(parts, p.Text[s.Start:s.End]+"/"+s.Type)
		}
	}
	return strings.Join(parts, "|")
}

func parse(t *testing.T, text, tweets string) []corpus.Post {
	t.Helper()
	known, err := corpus.ParseTweets(tweets)
	if err != nil {
		t.Fatal(err)
	}
	posts, err := corpus.Parse(text, known)
	if err != nil {
		t.Fatal(err)
	}
	return posts
}

func TestEveryDialectGivesTheSamePosts(t *testing.T) {
	const want = "Zoë Ball Ann left|Zoë Ball/PER|Ann/PER|In Oslo|Oslo/LOC"
	const bio = "Zoë\tB-PER\nBall\tI-PER\nAnn\tB-PER\nleft\tO\n\nIn\tO\nOslo\tB-LOC\n"
	utf16 := []byte{0xff, 0xfe}
	for _, r := range bio {
		utf16 = append(utf16, byte(r), byte(r>>8))
	}
	for name, file := range map[string]string{
		"BIO":          bio,
		"spaces":       strings.ReplaceAll(bio, "\t", "  "),
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(bio, "\n", "\r\n"),
		"UTF-16":       string(utf16),
		"empty rows":   "\n\n" + strings.ReplaceAll(bio, "\n\n", "\t\n\t\n \n"),
		"comments":     "# id = 1\n" + strings.ReplaceAll(bio, "\n\n", "\n\n# id = 2\n"),
		"BIOES":        "Zoë B-PER\nBall E-PER\nAnn S-PER\nleft O\n\nIn O\nOslo S-LOC",
		"BILOU":        "Zoë B-PER\nBall L-PER\nAnn U-PER\nleft O\n\nIn O\nOslo U-LOC",
		"IOB1 in four columns": "-DOCSTART- -X- -X- O\n\nZoë NNP I-NP I-PER\nBall NNP I-NP I-PER\nAnn NNP I-NP B-PER\nleft VBD I-VP O\n" +
			"-DOCSTART- -X- -X- O\nIn IN I-PP O\nOslo NNP I-NP I-LOC\n",
		"JSON lines": `{"id":null,"text":"Zoë Ball Ann left","entities":[{"start":9,"end":13,"type":"PER"},{"text":"Zoë Ball","start":0,"end":8,"type":"PER"}]}` +
			"\n\n" + `{"id":2,"text":"In Oslo","entities":[{"start":3,"end":7,"type":"LOC"}]}`,
	} {
		path := filepath.Join(t.TempDir(), "posts.txt")
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		if posts, err := corpus.ReadFile(path); err != nil || show(posts) != want {
			t.Errorf("%s: got %q, %v", name, show(posts), err)
		}
	}
}

func TestSignsRejoinTheirWords(t *testing.T) {
	got := show(parse(t, "# O\nParis B-LOC\n&amp; O\n@ B-PER\nann B-PER\n", ""))
	if want := "#Paris & @ann|#Paris/LOC|@ann/PER"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

const tweets = "Tweet_ID\tUser_Id\tText\n1\t7\t😀😀 Pune &amp; Pune on Diwali\n2\t8\tnothing\n3\t9\tசென்னை: மழை\n"

func TestESMIL(t *testing.T) {
	const want = "😀😀 Pune & Pune on Diwali|Pune/LOCATION|Diwali/SPECIAL DAY|nothing|சென்னை: மழை|சென்னை/LOCATION"
	for name, annotations := range map[string]string{
		"plain": "1\t7\tSPECIAL DAY\tDiwali\t22\t6\n1\t7\tLOCATION\tPune\t14\t4\n3\t9\tLOCATION\tசென்னை\t0\t6\n",
		"named, with a header, in UTF-16 units": "id\tuser\ttag\tstring\tstart\tlength\n" +
			"Tweet_ID:1\tUser_Id:7\tNE_TAG:LOCATION\tNE:Pune\tIndex:16\tLength:4\r\n" +
			"Tweet_ID:1\tUser_Id:7\tNETAG:SPECIAL DAY\tNE:Diwali\tIndex:24\tLength:6\r\n3\t9\tNE_TAG:LOCATION\tசென்னை\t0\t6",
	} {
		posts := parse(t, annotations, tweets)
		if show(posts) != want || posts[0].Spans[0].Start != len("😀😀 Pune & ") {
			t.Errorf("%s: got %q, %v", name, show(posts), posts[0].Spans)
		}
		if _, err := corpus.Parse(annotations, nil); !errors.Is(err, corpus.ErrNeedsTweets) {
			t.Errorf("%s without tweets: %v", name, err)
		}
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	known, _ := corpus.ParseTweets(tweets)
	const first = "1\t7\tLOCATION\tPune\t3\t4\n"
	for file, want := range map[string]string{
		"Ann\tB-PER\nleft\n":                                         "line 2: want a token and a tag",
		"Ann\tB-PER\nOslo\tLOC\n":                                    `line 2: "LOC" is no tag`,
		`{"text":"a"}` + "\n{oops":                                   "line 2: invalid character",
		`{"body":"a"}`:                                               `line 1: the post has no "text"`,
		first + "5\t7\tLOCATION\tPune\t3\t4\n":                       `line 2: the file of tweets has no tweet "5"`,
		first + "1\t7\tLOCATION\tGoa\t99999\t3\n":                    `line 2: tweet "1" does not hold "Goa"`,
		first + "1\t7\tLOCATION\tPune\tthree\t4\n":                   "line 2: want a tweet id",
		`{"text":"é","entities":[{"end":2,"type":"X"}]}`:             "within the text's 1 code points",
		`{"text":"ab","entities":[{"text":"b","end":1,"type":"X"}]}`: `are "a", not "b"`,
	} {
		if _, err := corpus.Parse(file, known); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestWrittenTextStaysText(t *testing.T) {
	const name = "New\n\nYork\tCity"
	text := "-DOCSTART- é \x1b[2J anti-" + name + "'s Spider-Man"
	start := strings.Index(text, name)
	p := corpus.Post{ID: "1", Author: "a\tb\n", Text: text, Spans: []corpus.Span{{start, start + len(name), "big place"}}}

	conll := string(corpus.AppendCoNLL(nil, p))
	if got, want := show(parse(t, conll, "")), "- DOCSTART - é [ 2J anti- New York City 's Spider-Man|New York City/big_place"; got != want {
		t.Errorf("CoNLL gave %q, want %q", got, want)
	}
	esmil := string(corpus.AppendESMIL(nil, p))
	if want := "1\ta b \tbig place\tNew  York City\t23\t14\n"; esmil != want {
		t.Errorf("ESM-IL is %q, want %q", esmil, want)
	}
	if back, err := corpus.Parse(esmil, []corpus.Post{p}); err != nil || !slices.Equal(back[0].Spans, p.Spans) {
		t.Errorf("ESM-IL gave %v, %v", back, err)
	}
}

func TestACompressedFileIsRead(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte("in\tO\nOslo\tB-LOC\n"))
	whole, cut := filepath.Join(t.TempDir(), "whole"), filepath.Join(t.TempDir(), "cut")
	if err := errors.Join(err, w.Close(), os.WriteFile(whole, packed.Bytes(), 0o600), os.WriteFile(cut, packed.Bytes()[:20], 0o600)); err != nil {
		t.Fatal(err)
	}
	if posts, err := corpus.ReadFile(whole); err != nil || posts[0].Text != "in Oslo" {
		t.Errorf("got %v, %v", posts, err)
	}
	if _, err := corpus.ReadFile(cut); !errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(err.Error(), cut) {
		t.Errorf("half a file gave the error %v", err)
	}
}
