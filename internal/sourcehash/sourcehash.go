// Package sourcehash identifies code by its embedded sources, so that a fingerprint follows the
// code without anyone raising a version number.
package sourcehash

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"
)

// Of returns a hash of the names and contents of the files in sources, but for Go tests. It is the
// same on every system, whichever line endings the checkout has. It panics if a file cannot be
// read, which an embed.FS rules out.
func Of(sources fs.FS) string {
	hash := sha256.New()
	err := fs.WalkDir(sources, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(sources, path)
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
		_, _ = fmt.Fprintf(hash, "%q %d\n%s", path, len(content), content) // a hash takes every write
		return err
	})
	if err != nil {
		panic(err)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
