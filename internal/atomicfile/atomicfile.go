// Package atomicfile replaces a file whole or not at all, even if the machine loses power.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// WriteBytes is Write for content that is at hand.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Write puts what fill writes at path, once fill has succeeded. A bad path fails before fill is called.
// The new file is no more open to others than the old one, and a symbolic link stays a link.
// A pipe or a device cannot be replaced, and is written directly.
func Write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil {
		return replace(path, 0o666, fill)
	}
	if !old.Mode().IsRegular() {
		return writeDirectly(path, fill)
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return replace(path, old.Mode().Perm(), fill)
}

func writeDirectly(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

func replace(path string, mode os.FileMode, fill func(io.Writer) error) error {
	draft, err := os.OpenFile(path+"."+rand.Text()[:8]+".part", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	if err = errors.Join(fill(draft), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder makes a rename last. Windows and some file systems refuse; there a crash may bring
// back the old file, which is whole.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
}
