package training

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"hybridseg/ner"
	"hybridseg/segment/lexicon"
)

// rebuildAnnotations writes syntax.bin and subtypes.bin, which learn from what the model finds.
func rebuildAnnotations(ctx context.Context, data, out string, lex *lexicon.Lexicon, model *ner.Model, report func(step string)) error {
	report("chunks and capitals")
	parser, err := trainParser(ctx, data, lex, model.POS)
	if err != nil {
		return err
	}
	report("subtypes")
	typer, err := trainTyper(ctx, data, lex, model)
	if err != nil {
		return err
	}
	parserFile, err := parser.Bytes()
	if err != nil {
		return err
	}
	typerFile, err := typer.Bytes()
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(out, "syntax.bin"), parserFile, 0o644),
		os.WriteFile(filepath.Join(out, "subtypes.bin"), typerFile, 0o644))
}
