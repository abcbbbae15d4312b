package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"hybridseg/internal/atomicfile"
)

func privateFile(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func expect(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func TestTheOldFileStandsUntilTheNewOneIsWhole(t *testing.T) {
	for want, failure := range map[string]error{"new": nil, "old": errors.New("the disk is full")} {
		path := privateFile(t, "old")
		err := atomicfile.Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			expect(t, path, "old")
			return errors.Join(err, failure)
		})
		if !errors.Is(err, failure) {
			t.Errorf("got the error %v, want %v", err, failure)
		}
		expect(t, path, want)
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
			t.Errorf("the folder holds %v", files)
		}
	}
}

func TestABadPathFailsBeforeTheWork(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent", "model")} {
		err := atomicfile.Write(path, func(io.Writer) error { return errors.New("the work was done") })
		if err == nil || !strings.Contains(err.Error(), path+":") {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestALinkStaysALinkAndAPrivateFilePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix's links and permissions")
	}
	path, link := privateFile(t, "old"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Symlink(path, link), atomicfile.WriteBytes(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	expect(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %v", info.Mode())
	}
}
