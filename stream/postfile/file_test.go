package postfile_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
	"hybridseg/stream/postfile"
)

// A reading is all that came of a file.
type reading struct {
	all     []post.Post
	posts   []post.Post // without the retractions
	reports []string    // line:reason
	summary postfile.Summary
	err     error
}

type pass func(postfile.File, context.Context, func(post.Post) error) (postfile.Summary, error)

func readWith(each pass, file postfile.File) reading {
	var r reading
	file.OnReject = func(line int, rejection *post.Rejection) {
		r.reports = append(r.reports, fmt.Sprintf("%d:%s", line, rejection.Reason))
	}
	r.summary, r.err = each(file, context.Background(), func(p post.Post) error {
		r.all = append(r.all, p)
		return nil
	})
	r.posts, _ = posttest.Split(r.all)
	return r
}

func read(file postfile.File) reading { return readWith(postfile.File.Each, file) }

func piped(name, content string) postfile.File {
	return postfile.File{Name: name, Reader: strings.NewReader(content)}
}

func saved(t *testing.T, name, content string) postfile.File {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return postfile.File{Name: path}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r reading) check(t *testing.T, posts []post.Post, reports ...string) {
	t.Helper()
	must(t, r.err)
	posttest.Equal(t, r.posts, posts)
	if !slices.Equal(r.reports, reports) || r.summary.Posts != len(posts) || r.summary.Rejected != len(reports) {
		t.Errorf("got reports %v and %+v, want %v", r.reports, r.summary, reports)
	}
}

func (r reading) checkError(t *testing.T, want string) {
	t.Helper()
	if r.err == nil || !strings.Contains(r.err.Error(), want) {
		t.Errorf("got error %v, want one with %q", r.err, want)
	}
}

func texts(all ...string) []post.Post {
	posts := make([]post.Post, len(all))
	for i, text := range all {
		posts[i].Text = text
	}
	return posts
}

func compressed(t *testing.T, content string, writer func(io.Writer) io.WriteCloser) string {
	var b bytes.Buffer
	w := writer(&b)
	_, err := io.WriteString(w, content)
	must(t, errors.Join(err, w.Close()))
	return b.String()
}

func gzipped(t *testing.T, content string) string {
	return compressed(t, content, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
}

func TestFileExamples(t *testing.T) {
	for _, example := range posttest.Examples(t) {
		t.Run(example.Name, func(t *testing.T) {
			data := string(example.Data)
			trickle := postfile.File{Name: "stdin", Reader: iotest.OneByteReader(strings.NewReader(data))}
			if example.Name == "plain.txt" {
				trickle.Format = post.Text
			}
			zstandard := compressed(t, data, func(w io.Writer) io.WriteCloser {
				z, err := zstd.NewWriter(w)
				must(t, err)
				return z
			})
			for _, file := range []postfile.File{
				saved(t, example.Name, data), trickle,
				saved(t, example.Name+".gz", gzipped(t, data[:50])+gzipped(t, data[50:])),
				saved(t, example.Name+".zst", zstandard),
			} {
				r := read(file)
				if r.check(t, example.Posts); r.summary.Skipped != example.Skipped {
					t.Errorf("%s: skipped %d, want %d", file.Name, r.summary.Skipped, example.Skipped)
				}
			}
		})
	}
}

func TestBzip2(t *testing.T) {
	read(postfile.File{Name: "testdata/posts.jsonl.bz2"}).check(t, texts("Port Verrin"))
}

func TestJSONAsPeopleSaveIt(t *testing.T) {
	const a, b = `{"text":"São }\"{"}`, `{"text":"B","x":[{"y":1}]}`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(a + "\r\n" + b + "\r\n")
	must(t, err)
	for name, content := range map[string]string{
		"no last newline":    a + "\n" + b,
		"CRLF":               a + "\r\n" + b + "\r\n",
		"CR":                 a + "\r" + b + "\r",
		"blank lines":        "\n \n" + a + "\n\n\t\n" + b + "\n\n",
		"byte-order marks":   "\uFEFF" + a + "\n\uFEFF" + b,
		"UTF-16":             utf16,
		"no line breaks":     a + b,
		"commas":             a + ",\n" + b + ",\n",
		"an array":           "[" + a + ",null," + b + "]",
		"an array a line":    "[" + a + "]\n[" + b + "]\n",
		"an indented array":  "[\n  " + a + ",\n  {\n    \"text\": \"B\",\n    \"x\": [\n      {}\n    ]\n  }\n]\n",
		"cuddled brackets":   "[" + a + ", {\n  \"text\": \"B\"\n}]",
		"pretty documents":   a + "\n{\n\t\"text\":\n\t\"B\"\n}\n",
		"a pretty page":      "{\n \"data\": [\n  " + a + ",\n  " + b + "\n ]\n}",
		"no indent":          "{\n\"data\": [\n" + a + ",\n" + b + "\n],\n\"n\": [\n1\n]\n}",
		"framed, id newline": "\x00\x00\x00\x00\n" + a + "\n\x00\x00\x00\x00\n" + b,
	} {
		t.Run(name, func(t *testing.T) {
			read(piped("stdin", content)).check(t, texts(`São }"{`, "B"))
		})
	}
}

func TestBadJSONIsReportedAndTheRestRead(t *testing.T) {
	const a, b = `{"text":"A"}` + "\n", `{"text":"B"}` + "\n"
	huge := `{"text":"` + strings.Repeat("a", post.MaxRecordBytes) + "\"}\n"
	for name, test := range map[string]struct {
		content string
		reports []string
	}{
		"cut in a string":  {a + `{"text":"Port` + "\n" + b, []string{"2:malformed"}},
		"cut after a key":  {a + `{"text":` + "\n" + b, []string{"2:malformed"}},
		"cut in an array":  {a + `{"x":[` + "\n" + b, []string{"2:malformed"}},
		"cut at the start": {`t":"Port"}` + "\n" + a + b, []string{"1:malformed"}},
		"cut at the end":   {a + b + `{"te`, []string{"3:malformed"}},
		"several":          {a + "{oops\nPort Verrin\n\n[Live] x\n{}\n" + b, []string{"2:malformed", "3:malformed", "5:malformed", "6:no_text"}},
		"bad lines alike":  {a + "{\"text\n\"Port\"\n]\n" + b, []string{"2:malformed", "3:no_text", "4:malformed"}},
		"too large":        {a + huge + b, []string{"2:too_large"}},
		"too deep":         {a + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "\n" + b, []string{"2:too_deep"}},
		"in an array":      {"[\n" + a + ",{\n \"text\": oops\n},\n" + b + "]", []string{"3:malformed"}},
		"an array cut":     {"[\n" + a + "," + b, []string{"4:malformed"}},
	} {
		t.Run(name, func(t *testing.T) {
			read(piped("stdin", test.content)).check(t, texts("A", "B"), test.reports...)
		})
	}
}

func TestPlainTextIsChosenNeverGuessed(t *testing.T) {
	read(piped("posts.jsonl", "Port Verrin\n")).checkError(t, "--format text")
	read(piped("stdin", "Port Verrin\n")).checkError(t, "--format text")
	read(piped("POSTS.TXT", "text, date\r\n\r\n{\"text\": oops\r\n")).check(t, texts("text, date", `{"text": oops`))
	read(piped("collected.txt", `{"text":"A"}`)).check(t, texts("A"))
	read(piped("sheet.txt", "lang\ttext\n\tA\n")).check(t, texts("A"))

	forced := piped("collected.txt", `{"text":"A"}`)
	forced.Format = post.Text
	read(forced).check(t, texts(`{"text":"A"}`))
}

func TestEncoding(t *testing.T) {
	const latin = "text\nA\nBogot\xe1\n"
	read(piped("a.csv", latin)).check(t, texts("A"), "3:malformed")
	file := piped("a.csv", latin)
	file.Encoding = "windows-1252"
	read(file).check(t, texts("A", "Bogotá"))
	file.Encoding = "morse"
	read(file).checkError(t, `unknown encoding "morse"`)
}

func TestUnusableFilesSayWhy(t *testing.T) {
	cut := gzipped(t, strings.Repeat(`{"text":"A"}`+"\n", 1000))
	for content, want := range map[string]string{
		"":                   `no usable post (it has no records); expected JSON such as {"text"`,
		`{"delete":{}}`:      "only blank lines, notices",
		"\n" + `{"body":""}`: `line 2: no "text" string`,
		"PK\x03\x04":         "an .xlsx workbook",
		"\xfd7zXZ":           "xzcat",
		"PAR1":               "Parquet",
		cut[:len(cut)-10]:    "cut short",
	} {
		read(saved(t, "posts", content)).checkError(t, want)
	}
	read(saved(t, "posts.zip", "no")).checkError(t, "not a valid zip file")
	read(postfile.File{Name: "nowhere.jsonl"}).checkError(t, "nowhere.jsonl")
}

func TestArchiveTakesLongTweetsFromItsNotes(t *testing.T) {
	const whole = "A long way & then on to Lisbon"
	archive := fstest.MapFS{
		"data/tweets.js": {Data: []byte(`window.YTD.tweets.part0 = [
			{"tweet": {"created_at": "Fri Mar 01 12:00:00 +0000 2024", "full_text": "A long way &amp; then on… https://t.co/x"}},
			{"tweet": {"created_at": "Fri Mar 01 12:00:01 +0000 2024", "full_text": "Next…"}}]`)},
		"data/tweets-part1.js": {Data: []byte(`window.YTD.tweets.part1 = [{"tweet": {"full_text": "Part"}}]`)},
		"data/note-tweet.js": {Data: []byte(`window.YTD.note_tweet.part0 = [
			{"noteTweet": {"createdAt": "2024-03-01T12:00:00.000Z", "core": {"text": "` + whole + `"}}}]`)},
		"data/direct-messages.js": {Data: []byte(`window.YTD.direct_messages.part0 = [{"text": "Secret"}]`)},
	}
	want := []post.Post{{Time: noon, Text: whole}, {Time: noon.Add(time.Second), Text: "Next…"}}

	folder := t.TempDir()
	must(t, os.CopyFS(folder, archive))
	read(postfile.File{Name: filepath.Join(folder, "data", "tweets.js")}).check(t, want)

	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	must(t, errors.Join(w.AddFS(archive), w.Close()))
	readWith(postfile.File.EachInTimeOrder, saved(t, "twitter.zip", zipped.String())).check(t, append(want, post.Post{Text: "Part"}))
}

func TestPipeIsForwardedAtOnceAndCanBeInterrupted(t *testing.T) {
	for _, content := range []string{`{"text":"A"}` + "\n", "id,text\n1,A\n"} {
		r, w := io.Pipe()
		go fmt.Fprint(w, content) // and no more, with the pipe left open
		ctx, cancel := context.WithCancel(t.Context())
		summary, err := postfile.File{Reader: r}.Each(ctx, func(post.Post) error {
			time.AfterFunc(time.Millisecond, cancel)
			return nil
		})
		if summary.Posts != 1 || !errors.Is(err, context.Canceled) {
			t.Errorf("got %+v, %v", summary, err)
		}
		must(t, w.Close())
	}
}
