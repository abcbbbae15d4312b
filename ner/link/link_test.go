package link_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hybridseg/internal/envelope"
	"hybridseg/ner/link"
)

func fileOf(t *testing.T, things ...link.Thing) []byte {
	t.Helper()
	var builder link.Builder
	for i, thing := range things {
		builder.Add(thing, float64(-i), []link.Alias{{Name: "Verrin", Weight: 1}})
	}
	file, err := builder.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestKindsFollowFromTitlesAndDescriptions(t *testing.T) {
	for thing, want := range map[link.Thing]link.Kind{
		{Title: "Verrin (1999 film)"}:                                   link.Work,
		{Title: "Verrin A.F.C.", Kind: link.Concept}:                    link.Team,
		{Title: "Bank of Verrin"}:                                       link.Organization,
		{Title: "Verrin Inc.", Description: "producer of kites"}:        link.Organization,
		{Title: "Dara Quill", Description: "singer of the band Verrin"}: link.Person,
		{Title: "Verrin", Description: "football club in Zentrovia"}:    link.Team,
		{Title: "Verrin", Description: "harbour of a football club"}:    link.Unknown,
	} {
		base, err := link.Open(fileOf(t, thing))
		if err != nil {
			t.Fatal(err)
		}
		if got := base.Thing(0).Kind; got != want {
			t.Errorf("%+v: got %s, want %s", thing, got, want)
		}
	}
}

func TestDamageIsNoticed(t *testing.T) {
	file := fileOf(t, link.Thing{Title: "Verrin"})
	flipped := slices.Clone(file)
	flipped[len(file)-1]++
	for want, damaged := range map[string][]byte{"cut short": file[:len(file)-1], "damaged": flipped, "not a hybridseg knowledge base": []byte("title,qid")} {
		if _, err := link.Open(damaged); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A file with a right checksum and wrong contents must not crash its reader.
func TestForgedFilesAreReadSafely(t *testing.T) {
	file := fileOf(t, link.Thing{Title: "Verrin", Description: "town", QID: 7}, link.Thing{Title: "Verrin F.C."})
	format, random, opened := envelope.Format{Magic: string(file[:8]), Version: 1}, rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		body := slices.Clone(file[envelope.HeaderSize:])
		body[random.IntN(len(body))] = byte(random.Uint32())
		if base, err := link.Open(format.Seal(body)); err == nil {
			for _, s := range base.AppendSenses(nil, link.Hash("Verrin"), "fr") {
				opened += len(base.Thing(s.Thing).Kind.String())
			}
		}
	}
	if opened == 0 {
		t.Error("no forged file was read")
	}
}
