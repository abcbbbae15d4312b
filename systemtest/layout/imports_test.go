// Package layout tests the shape of the source tree.
package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"hybridseg/systemtest/testenv"
)

// mayImport lists, for each top folder of the product, the others that it may import.
var mayImport = map[string][]string{
	"internal": {},
	"segment":  {"internal"},
	"ner":      {"internal", "segment"},
	"access":   {"internal"},
	"store":    {"internal", "access"},
	"stream":   {"internal", "segment", "ner", "access", "store"},
	"training": {"internal", "segment", "ner", "stream"},
	"cmd":      {"internal", "segment", "ner", "access", "store", "stream", "training"},
}

// The language half knows nothing of the servers.
var (
	languageHalf = []string{"segment", "ner"}
	serverWords  = []string{"kafka", "franz-go", "redis"}
)

func TestImportsGoOneWay(t *testing.T) {
	root := os.DirFS(testenv.Root())
	for top := range mayImport {
		testenv.Must(t, fs.WalkDir(root, top, func(name string, _ fs.DirEntry, err error) error {
			// A test may borrow from above, such as a reader of posts, but not in internal.
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") && top != "internal" {
				return err
			}
			source, err := fs.ReadFile(root, name)
			testenv.Must(t, err)
			file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
			testenv.Must(t, err)
			for _, spec := range file.Imports {
				if path := strings.Trim(spec.Path.Value, `"`); !allowed(top, path) {
					t.Errorf("%s imports %s, which %s may not", name, path, top)
				}
			}
			return nil
		}))
	}
}

func allowed(top, path string) bool {
	if slices.Contains(languageHalf, top) && slices.ContainsFunc(serverWords, func(word string) bool { return strings.Contains(path, word) }) {
		return false
	}
	rest, ours := strings.CutPrefix(path, "hybridseg/")
	other, _, _ := strings.Cut(rest, "/")
	return !ours || other == top || slices.Contains(mayImport[top], other)
}
