package thing_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/internal/wire"
	"hybridseg/ner"
	"hybridseg/stream/internal/thing"
)

// A stream feeds a memory windows of made-up sightings.
type stream struct {
	thing.Memory
	window thing.Window
}

func newStream(t *testing.T) *stream {
	pipeline, err := ner.New(ner.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return &stream{window: thing.Window{End: time.Unix(1e9, 0), Length: 5 * time.Minute, Slide: time.Minute, Pipeline: pipeline}}
}

// seen returns an entity that is named as often by its key and each alias.
func seen(posts float64, entityType, key string, aliases ...string) thing.Sighting {
	return thing.Sighting{
		Entity:  &ner.Entity{Key: key, Name: strings.ToUpper(key), Type: entityType, Aliases: aliases, Confidence: 0.9},
		Weights: slices.Repeat([]float64{posts}, 1+len(aliases)),
	}
}

func linked(s thing.Sighting, title string) thing.Sighting {
	s.Wikipedia = title
	return s
}

// next learns a window, and returns the row of each sighting in key order.
func (s *stream) next(sightings ...thing.Sighting) (found []thing.Row) {
	s.window.End = s.window.End.Add(s.window.Slide)
	slices.SortFunc(sightings, func(a, b thing.Sighting) int { return strings.Compare(a.Key, b.Key) })
	rows, rowOf := s.Identify(s.window, sightings)
	voices := make([]float64, len(rows))
	for i, row := range rowOf {
		found, voices[row] = append(found, rows[row]), voices[row]+sightings[i].Weights[0]*float64(len(sightings[i].Weights))
	}
	s.Learn(s.window, func(yield func(*thing.Row, thing.Figures) bool) {
		for i := range rows {
			if !yield(&rows[i], thing.Figures{Authors: int(voices[i]), Voices: voices[i]}) {
				return
			}
		}
	})
	return found
}

func (s *stream) restart(t *testing.T) {
	stored := s.Append(nil)
	r := wire.NewReader(stored)
	if s.Read(r); r.Cut() || r.More() || !bytes.Equal(s.Append(nil), stored) {
		t.Fatal("the memory did not come back as it was")
	}
}

func TestAThingKeepsItsIDAsItsNameGrowsAndThroughADayOfSilence(t *testing.T) {
	s := newStream(t)
	first := s.next(seen(20, ner.Person, "voskane"))[0]
	if fuller := s.next(seen(20, ner.Person, "mirela voskane", "voskane"))[0]; fuller.ID != first.ID || fuller.Key != "mirela voskane" {
		t.Errorf("%+v became %+v", first.Identity, fuller.Identity)
	}
	s.restart(t)
	s.window.End = s.window.End.Add(25 * time.Hour)
	s.next(seen(20, ner.Location, "lisbon"))
	if later := s.next(seen(2, ner.Location, "voskane"))[0]; later.ID != first.ID || later.Key != "mirela voskane" || later.Type != ner.Person {
		t.Errorf("a day later it is %+v", later.Identity)
	}
}

func TestThingsThatProveToBeOneLeaveAFormerID(t *testing.T) {
	s := newStream(t)
	apart := s.next(seen(30, ner.Person, "mirela voskane"), seen(5, ner.Person, "mvk"))
	one := s.next(seen(30, ner.Person, "mirela voskane", "mvk"))[0]
	if one.ID != apart[0].ID || !slices.Equal(one.FormerIDs, []string{apart[1].ID}) {
		t.Errorf("%s and %s became %+v", apart[0].ID, apart[1].ID, one.Identity)
	}
}

func TestALinkedThingHasOneIDInEveryStreamAndKeepsItsLink(t *testing.T) {
	a, b := newStream(t), newStream(t)
	here := a.next(linked(seen(20, ner.Location, "lisbon"), "Lisbon"))[0]
	if there := b.next(linked(seen(20, ner.Location, "lisboa"), "Lisbon"))[0]; here.ID != there.ID {
		t.Errorf("the ids are %s and %s", here.ID, there.ID)
	}
	if doubted := a.next(seen(4, ner.Location, "lisbon"))[0]; doubted.ID != here.ID || doubted.Wikipedia != "Lisbon" {
		t.Errorf("a window with no link made it %+v", doubted.Identity)
	}
}

func TestATypeChangesOnlyWhenItIsOutweighed(t *testing.T) {
	s := newStream(t)
	for range 10 {
		s.next(seen(20, ner.Organization, "quillon"))
	}
	if r := s.next(seen(8, ner.Location, "quillon"))[0]; r.Type != ner.Organization {
		t.Errorf("one thin window made it a %s", r.Type)
	}
	if r := s.next(seen(200, ner.Location, "quillon"))[0]; r.Type != ner.Location {
		t.Errorf("a crowd left it a %s", r.Type)
	}
}

func TestAFullMemoryStaysBoundedAndKeepsTheFamous(t *testing.T) {
	s := newStream(t)
	famous := s.next(seen(500, ner.Person, "mirela voskane", "voskane"))[0]
	var sizes []int
	for window := range 20 {
		var sightings []thing.Sighting
		for i := range thing.MaxThings / 5 {
			sightings = append(sightings, seen(10, ner.Other, fmt.Sprintf("zq%02dx%04d", window, i)))
		}
		s.next(sightings...)
		sizes = append(sizes, len(s.Append(nil)))
	}
	if early, late := slices.Max(sizes[:12]), slices.Max(sizes[12:]); late > early*21/20 {
		t.Errorf("it grew from %d to %d bytes", early, late)
	}
	if lessons := len(maps.Collect(s.Lessons(s.window.End.Add(time.Minute)))); lessons != thing.MaxLessons {
		t.Errorf("it has %d lessons", lessons)
	}
	if r := s.next(seen(2, ner.Person, "voskane"))[0]; r.ID != famous.ID {
		t.Errorf("the famous name is now %+v", r.Identity)
	}
}

func TestAFullNameRefutesALinkByOneWord(t *testing.T) {
	s := newStream(t)
	s.next(linked(seen(5, ner.Person, "orlovale"), "Piet Orlovale"))
	if row := s.next(seen(5, ner.Person, "tamsin orlovale", "orlovale"))[0]; row.Wikipedia != "" {
		t.Errorf("got %+v", row.Identity)
	}
}

func TestACrowdRefutesALinkThatAFewPostsMade(t *testing.T) {
	s := newStream(t)
	s.next(linked(seen(2, ner.Other, "emmy"), "Emmy Awards"))
	if row := s.next(seen(40, ner.Other, "emmy"))[0]; row.Wikipedia != "" {
		t.Errorf("got %+v", row.Identity)
	}
}

func TestAFewPostsDoNotLinkWhatACrowdLeftUnlinked(t *testing.T) {
	s := newStream(t)
	before := s.next(seen(40, ner.Other, "emmy"))[0]
	if row := s.next(linked(seen(2, ner.Other, "emmy"), "Emmy Awards"))[0]; row.Wikipedia != "" || row.ID != before.ID {
		t.Errorf("%+v became %+v", before.Identity, row.Identity)
	}
}

func TestAThingKeepsItsTitleAsItsName(t *testing.T) {
	s := newStream(t)
	titled := linked(seen(5, ner.Location, "zr"), "Zentrovia (country)")
	titled.Name = "Zentrovia"
	s.next(linked(seen(5, ner.Location, "z of r"), titled.Wikipedia))
	for _, sighting := range []thing.Sighting{titled, linked(seen(9, ner.Location, "z of r"), titled.Wikipedia)} {
		if row := s.next(sighting)[0]; row.Name != "Zentrovia" {
			t.Errorf("got %+v", row.Identity)
		}
	}
}
