package training

import (
	"context"
	"os"
	"path/filepath"

	"hybridseg/internal/atomicfile"
	"hybridseg/ner"
	"hybridseg/segment/lexicon"
)

// Rebuild writes the shipped files of English to the folder out.
func Rebuild(ctx context.Context, data, out string, report func(step string)) error {
	file, err := compileLexicon(data, report)
	if err != nil {
		return err
	}
	lex, err := lexicon.Open(file)
	if err != nil {
		return err
	}
	if err := RebuildModels(ctx, data, out, lex, report); err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(out, "lexicon.bin"), file)
}

// RebuildModels writes all those files but the lexicon, which it is given.
func RebuildModels(ctx context.Context, data, out string, lex *lexicon.Lexicon, report func(step string)) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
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
	file, err := model.Bytes()
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(out, "model.bin"), file)
}
