package sourcehash_test

import (
	"testing"
	"testing/fstest"

	"hybridseg/internal/sourcehash"
)

func hashOf(files map[string]string) string {
	sources := fstest.MapFS{}
	for path, content := range files {
		sources[path] = &fstest.MapFile{Data: []byte(content)}
	}
	return sourcehash.Of(sources)
}

func TestHashFollowsTheCodeAlone(t *testing.T) {
	original := hashOf(map[string]string{"a.go": "one\n", "deep/b.go": "two\n"})
	for name, c := range map[string]struct {
		files map[string]string
		same  bool
	}{
		"a new test":           {map[string]string{"a.go": "one\n", "deep/b.go": "two\n", "a_test.go": "three\n"}, true},
		"Windows line endings": {map[string]string{"a.go": "one\r\n", "deep/b.go": "two\r\n"}, true},
		"an edit in a folder":  {map[string]string{"a.go": "one\n", "deep/b.go": "2\n"}, false},
		"a renamed file":       {map[string]string{"c.go": "one\n", "deep/b.go": "two\n"}, false},
		"a moved line":         {map[string]string{"a.go": "", "deep/b.go": "one\ntwo\n"}, false},
	} {
		if same := hashOf(c.files) == original; same != c.same {
			t.Errorf("after %s the hash is the same: %t, want %t", name, same, c.same)
		}
	}
}
