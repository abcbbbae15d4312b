package trend_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hybridseg/ner"
	"hybridseg/stream/lists"
	"hybridseg/stream/trend"
)

func TestMutedAuthorsAndNamesAreAbsentUntilTheListChanges(t *testing.T) {
	var f feed
	f.talk("Zentrovia", 0, 1, 40)
	list := "Berlin\n"
	for _, p := range f.posts {
		list += "@" + p.Author + "\n"
	}
	f.talk("Lisbon and Berlin", 0, 1, 6)
	engine, path := newEngine(t), filepath.Join(t.TempDir(), "mute")
	err := os.WriteFile(path, []byte(list), 0o600)
	if err == nil {
		engine.Mute, err = lists.OpenMute(path)
	}
	if err != nil {
		t.Fatal(err)
	}

	report := f.atNoon(engine)
	if r := record(t, report, "lisbon"); len(report.Records) != 1 || r.WindowPosts != 6 || len(r.Related) != 0 {
		t.Errorf("got %+v, want Lisbon alone in 6 posts", report.Records)
	}
	for r := range count(engine, engine.Windows.Last(noon), f.analysed(engine), &trend.Memory{}).PostRecords(f.analysed(engine)) {
		if names := slices.DeleteFunc(r.Entities, func(m trend.Mention) bool { return m.Type != ner.Location }); len(names) != 1 || names[0].Key != "lisbon" {
			t.Errorf("places = %+v, want Lisbon alone", names)
		}
	}

	if changed, err := engine.Mute.Reload(); changed || err != nil {
		t.Errorf("an untouched list: changed %v, %v", changed, err)
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	if _, err := engine.Mute.Reload(); err == nil || len(f.atNoon(engine).Records) != 1 {
		t.Errorf("a missing list must be an error (%v) and leave the last in force", err)
	}
	if err := os.WriteFile(path, []byte("Lisbon"), 0o600); err != nil {
		t.Fatal(err)
	}
	changed, err := engine.Mute.Reload()
	if got := keys(f.atNoon(engine)); !changed || err != nil || !slices.Equal(got, []string{"zentrovia", "berlin"}) {
		t.Errorf("a new list: changed %v, %v, %q", changed, err, got)
	}
}
