package ner

import (
	"io/fs"
	"os"
	"path"
	"testing"
	"testing/fstest"

	"hybridseg/internal/sourcehash"
	"hybridseg/ner/tagger"
)

// hashOnDisk hashes every Go file under a folder, however deep.
func hashOnDisk(t *testing.T, folder string) string {
	t.Helper()
	disk, goFiles := os.DirFS(folder), fstest.MapFS{}
	err := fs.WalkDir(disk, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".go" {
			goFiles[name] = &fstest.MapFile{}
			goFiles[name].Data, err = fs.ReadFile(disk, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sourcehash.Of(goFiles)
}

func TestTheFingerprintLeavesOutNoSourceFile(t *testing.T) {
	if codeHash() != hashOnDisk(t, ".")+hashOnDisk(t, "../segment") {
		t.Error("a Go file of ner or segment is not embedded: widen the go:embed pattern")
	}
}

func TestTheFingerprintFollowsTheCodeAndTheConfig(t *testing.T) {
	fingerprint := func(config Config) string {
		p, err := New(config)
		if err != nil {
			t.Fatal(err)
		}
		return p.Fingerprint()
	}
	usual := fingerprint(Config{})
	if fingerprint(Config{Recognizer: Hybrid}) != usual {
		t.Error("naming the default changes it")
	}
	shipped, _ := ShippedModel()
	for change, config := range map[string]Config{
		"rounds": {Rounds: 1}, "segmenter": {Segmenter: "web"}, "recognizer": {Recognizer: Tagger}, "names": {Names: []Name{{Name: "Verrin"}}},
		"model": {Model: &Model{Entities: shipped.Entities}}, "voters": {Voters: []*tagger.Model{shipped.Entities}},
	} {
		if fingerprint(config) == usual {
			t.Errorf("it does not follow the %s", change)
		}
	}
	defer func(original func() string) { codeHash = original }(codeHash)
	if codeHash = func() string { return "edited" }; fingerprint(Config{}) == usual {
		t.Error("it does not follow the code")
	}
}
