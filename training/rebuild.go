package training

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"hybridseg/internal/atomicfile"
	"hybridseg/ner"
	"hybridseg/segment/lexicon"
)

// Rebuild writes the shipped files of English to the folder out.
func Rebuild(ctx context.Context, data, out string, report func(step string)) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	lexiconFile, err := compileLexicon(data, report)
	if err != nil {
		return err
	}
	lex, err := lexicon.Open(lexiconFile)
	if err != nil {
		return err
	}
	model, err := trainModel(ctx, data, lex, report)
	if err != nil {
		return err
	}
	if err := rebuildAnnotations(ctx, data, out, lex, model, report); err != nil {
		return err
	}
	if err := rebuildLinking(data, out, ner.Config{Lexicon: lex, Model: model}, report); err != nil {
		return err
	}
	modelFile, err := model.Bytes()
	if err != nil {
		return err
	}
	return errors.Join(
		atomicfile.WriteBytes(filepath.Join(out, "lexicon.bin"), lexiconFile),
		atomicfile.WriteBytes(filepath.Join(out, "model.bin"), modelFile))
}
