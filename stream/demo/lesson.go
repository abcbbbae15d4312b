package demo

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hybridseg/ner"
	"hybridseg/stream/trend"
)

// A Lesson measures what a window adds to the tagger, on the posts that name the Newcomer, and what
// the stream's advert is worth.
type Lesson struct {
	// Counts of posts, in the window studied that has the most.
	Named  int // hold the name
	Tagged int // where the tagger alone finds it
	Found  int // where the window's record has it

	advert        trend.Record // with the most authors
	named, tagged []time.Time
}

// NewLesson has the tagger read each of those posts alone.
func NewLesson() (Lesson, error) {
	tagger, err := ner.New(ner.Config{Recognizer: "tagger"})
	if err != nil {
		return Lesson{}, err
	}
	var lesson Lesson
	for _, p := range Posts() {
		if !strings.Contains(strings.ToLower(p.Text), strings.ToLower(Newcomer)) {
			continue
		}
		lesson.named = append(lesson.named, p.Time)
		result := tagger.Recognize([]*ner.Analysis{tagger.Analyze(p.Text, p.Lang)})
		if slices.ContainsFunc(result.Entities, func(e ner.Entity) bool { return e.Key == ner.Key(Newcomer) }) {
			lesson.tagged = append(lesson.tagged, p.Time)
		}
	}
	return lesson, nil
}

// Study compares a record with the tagger's work, if it is the Newcomer's, and notes the advert's.
func (l *Lesson) Study(r trend.Record) {
	within := func(times []time.Time) int {
		from, _ := slices.BinarySearchFunc(times, r.WindowStart, time.Time.Compare)
		to, _ := slices.BinarySearchFunc(times, r.WindowEnd, time.Time.Compare)
		return to - from
	}
	if strings.EqualFold(r.Key, advertised) && r.Authors > l.advert.Authors {
		l.advert = r
	}
	if strings.EqualFold(r.Key, Newcomer) && within(l.named) > l.Named {
		l.Named, l.Tagged, l.Found = within(l.named), within(l.tagged), r.Posts
	}
}

// String returns whole lines, or nothing before the Newcomer has been seen.
func (l *Lesson) String() string {
	if l.Named == 0 {
		return ""
	}
	text := fmt.Sprintf("%s is in no lexicon. In one window, %d posts name her.\n"+
		"The tagger alone finds %d of them; learning from the window finds %d.\n", Newcomer, l.Named, l.Tagged, l.Found)
	if l.advert.Authors > 0 {
		text += fmt.Sprintf("%d accounts sent an advert for %s. They count as %.1f voices.\n", l.advert.Authors, advertised, l.advert.Voices)
	}
	return text
}
