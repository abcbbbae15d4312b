package training

import (
	"context"
	"errors"
	"path/filepath"

	"hybridseg/internal/atomicfile"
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
		atomicfile.WriteBytes(filepath.Join(out, "syntax.bin"), parserFile),
		atomicfile.WriteBytes(filepath.Join(out, "subtypes.bin"), typerFile))
}
