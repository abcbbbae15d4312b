package main

import "hybridseg/ner"

// pipelineFlags choose how entities are found, alike in every command that finds them.
type pipelineFlags struct {
	Segmenter  string `enum:"web,ngram,ner,iter" default:"iter" env:"HYBRIDSEG_SEGMENTER" help:"How posts are split into phrases: ${enum}."`
	Recognizer string `enum:"walk,pos,tagger,hybrid" default:"hybrid" env:"HYBRIDSEG_RECOGNIZER" help:"How entities are chosen: ${enum}."`
}

func (f pipelineFlags) pipeline(names []ner.Name) (*ner.Pipeline, error) {
	return ner.New(ner.Config{Segmenter: f.Segmenter, Recognizer: f.Recognizer, Names: names})
}
