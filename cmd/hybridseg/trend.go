package main

import (
	"fmt"

	"hybridseg/ner"
	"hybridseg/stream/lists"
	"hybridseg/stream/trend"
)

// trendFlags choose which posts and names count, alike in run, scan, demo and tag.
type trendFlags struct {
	Lang  []string `env:"HYBRIDSEG_LANG" placeholder:"CODE" help:"Keep only posts in these languages, such as en,es, by their text and their label."`
	Names string   `env:"HYBRIDSEG_NAMES" placeholder:"FILE" help:"Your own names, a row each: name, type, aliases."`
	Mute  string   `env:"HYBRIDSEG_MUTE" placeholder:"FILE" help:"Names and @authors to leave out, one a line."`
	pipelineFlags
}

// engine returns an engine with a pipeline and filters, but no windows.
func (f trendFlags) engine(con *console) (*trend.Engine, error) {
	langs, err := trend.ParseLangs(f.Lang)
	if err != nil {
		return nil, usageError{fmt.Errorf("--lang: %w", err)}
	}
	engine := &trend.Engine{Langs: langs}
	if f.Mute != "" {
		if engine.Mute, err = lists.OpenMute(f.Mute); err != nil {
			return nil, fmt.Errorf("--mute: %w", err)
		}
	}
	config, err := f.config()
	if err != nil {
		return nil, err
	}
	if f.Names != "" {
		var modelTypes []string
		if config.Model != nil {
			modelTypes = config.Model.Entities.Types()
		}
		if config.Names, err = lists.ReadNames(f.Names, modelTypes...); err != nil {
			return nil, fmt.Errorf("--names: %w", err)
		}
	}
	if engine.Pipeline, err = ner.New(config); err != nil {
		return nil, err
	}
	for _, code := range engine.Untagged() {
		con.log.Warn("--lang: no tagger reads this language, so its posts give phrases and hashtags but no names of their own", "lang", code)
	}
	return engine, nil
}
