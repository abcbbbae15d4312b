package main

import (
	"fmt"
	"os"
	"path/filepath"

	"hybridseg/internal/atomicfile"
)

// replaceFile writes a file whole or not at all, and never over one of the command's inputs.
func replaceFile(path string, content []byte, inputs ...string) error {
	if err := checkOutput(path, inputs); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, content)
}

func checkOutput(path string, inputs []string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	old, err := os.Stat(path)
	if err == nil && old.IsDir() {
		return usageError{fmt.Errorf("%s is a folder: name a file to write", path)}
	}
	for _, input := range inputs {
		if info, _ := os.Stat(input); os.SameFile(old, info) {
			return usageError{fmt.Errorf("%s is also an input: name another file to write", path)}
		}
	}
	return nil
}
