package postfile

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"hybridseg/stream/post"

	"github.com/tidwall/gjson"
)

// An account's archive is a zip file. Twitter's tweets may be in several parts, and long ones are cut
// there: they are whole only in a file of notes. Mastodon's posts are in its outbox.
var archivePosts = regexp.MustCompile(`^(tweets?(-part\d+)?\.js|outbox\.json)$`)

const archiveNotes = "note-tweet.js"

// zipSource reads the posts of an archive that has not been unpacked.
func zipSource(file *os.File, size int64) (source, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return source{}, err
	}
	var parts []*zip.File
	s := source{Closer: file, repeatable: true}
	for _, member := range archive.File {
		if folder, name := filepath.Split(member.Name); archivePosts.MatchString(name) {
			parts = append(parts, member)
			s.size += int64(member.UncompressedSize64)
			if s.notes == nil {
				if s.notes, err = readNotes(archive, folder+archiveNotes); err != nil {
					return source{}, err
				}
			}
		}
	}
	if parts == nil {
		return source{}, errors.New("a zip file, but not Twitter's archive with data/tweets.js, nor Mastodon's with outbox.json: unzip it")
	}
	s.start = func() (io.Reader, error) {
		readers := make([]io.Reader, len(parts))
		for i, part := range parts {
			if readers[i], err = part.Open(); err != nil {
				return nil, err
			}
		}
		return io.MultiReader(readers...), nil
	}
	return s, nil
}

// notesBeside returns the notes that go with a file, if it is the tweets of an unpacked archive.
func notesBeside(path string) (notes, error) {
	if !archivePosts.MatchString(filepath.Base(path)) {
		return nil, nil
	}
	return readNotes(os.DirFS(filepath.Dir(path)), archiveNotes)
}

// notes holds the whole texts of long tweets by the second of their posting, for they name no tweet.
type notes map[int64]string

func readNotes(archive fs.FS, name string) (notes, error) {
	n := notes{}
	file, err := archive.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return n, nil
	} else if err != nil {
		return nil, err
	}
	defer release(file)
	records := jsonReader{in: bufio.NewReaderSize(file, bufferSize)}
	for {
		if _, _, err := records.next(); errors.Is(err, io.EOF) {
			return n, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		note := gjson.GetBytes(records.record, "noteTweet")
		if whole, _ := (post.Decoder{Format: post.Text}).Decode([]byte(note.Get("core.text").Str)); len(whole) == 1 {
			n[note.Get("createdAt").Time().Unix()] = whole[0].Text
		}
	}
}

// complete gives each tweet that was cut from a note that note's text.
func (n notes) complete(tweets []post.Post) {
	const compared = 20 // bytes: a reply's leading handles and a link may differ between the two
	for i := range tweets {
		tweet := &tweets[i]
		for _, offset := range [...]int64{0, -1, 1} {
			note := n[tweet.Time.Unix()+offset]
			opening, _, _ := strings.Cut(note[:min(len(note), compared)], "http")
			if note != "" && strings.Contains(tweet.Text, "…") && strings.Contains(tweet.Text, opening) {
				tweet.Text = note
				break
			}
		}
	}
}
