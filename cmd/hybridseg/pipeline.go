package main

import (
	"fmt"
	"os"

	"hybridseg/ner"
	"hybridseg/ner/link"
	"hybridseg/segment/lexicon"
)

// pipelineFlags choose how entities are found, alike in every command that finds them.
type pipelineFlags struct {
	Segmenter  string   `enum:"web,ngram,ner,iter" default:"iter" env:"HYBRIDSEG_SEGMENTER" help:"How posts are split into phrases: ${enum}."`
	Recognizer string   `enum:"${recognizers}" default:"hybrid" env:"HYBRIDSEG_RECOGNIZER" help:"How entities are chosen: ${enum}."`
	Rounds     int      `default:"5" placeholder:"N" env:"HYBRIDSEG_ROUNDS" help:"The most times that iter splits a window. 1 means no feedback; the default is ${default}."`
	Model      string   `placeholder:"FILE" env:"HYBRIDSEG_MODEL" help:"A model from train, in place of the shipped taggers."`
	Voter      []string `placeholder:"FILE" env:"HYBRIDSEG_VOTER" help:"A model from train, to vote on phrases beside the others. Repeat it for up to five."`
	lexiconFlag
	kbFlag
}

type kbFlag struct {
	KB string `name:"kb" placeholder:"FILE" env:"HYBRIDSEG_KB" help:"A knowledge base from 'kb build', in place of the shipped one."`
}

func (f kbFlag) knowledgeBase() (*link.Base, error) {
	if f.KB == "" {
		return ner.ShippedKnowledgeBase()
	}
	return openFile("--kb", f.KB, link.Open)
}

type lexiconFlag struct {
	Lexicon string `placeholder:"FILE" env:"HYBRIDSEG_LEXICON" help:"A lexicon from 'lexicon build', in place of the shipped one."`
}

func (f lexiconFlag) lexicon() (*lexicon.Lexicon, error) {
	if f.Lexicon == "" {
		return ner.ShippedLexicon()
	}
	return openFile("--lexicon", f.Lexicon, lexicon.Open)
}

func (f pipelineFlags) config() (config ner.Config, err error) {
	if len(f.Voter) > ner.MaxVoters {
		return config, usageError{fmt.Errorf("--voter: at most %d models can vote", ner.MaxVoters)}
	}
	if f.Rounds < 1 || f.Rounds > ner.MaxRounds {
		return config, usageError{fmt.Errorf("--rounds %d: choose from 1, which means no feedback, to %d", f.Rounds, ner.MaxRounds)}
	}
	config = ner.Config{Segmenter: f.Segmenter, Recognizer: f.Recognizer, Rounds: f.Rounds}
	if config.Lexicon, err = f.lexicon(); err != nil {
		return config, err
	}
	if config.KnowledgeBase, err = f.knowledgeBase(); err != nil {
		return config, err
	}
	if f.Model != "" {
		if config.Model, err = f.openModel("--model", f.Model, config.Lexicon); err != nil {
			return config, err
		}
	}
	for _, path := range f.Voter {
		voter, err := f.openModel("--voter", path, config.Lexicon)
		if err != nil {
			return config, err
		}
		config.Voters = append(config.Voters, voter.Entities)
	}
	return config, nil
}

// openModel reads the model that a flag names, which must have learned with lex.
func (f pipelineFlags) openModel(flag, path string, lex *lexicon.Lexicon) (*ner.Model, error) {
	model, err := openFile(flag, path, ner.OpenModel)
	if err != nil {
		return nil, err
	}
	switch err := model.CheckLexicon(lex); {
	case err == nil:
		return model, nil
	case model.NeedsLexicon && f.Lexicon == "":
		return nil, fmt.Errorf("%s %s: it was trained with a lexicon of your own: give that with --lexicon", flag, path)
	case model.NeedsLexicon:
		return nil, fmt.Errorf("%s %s: %w: give that one with --lexicon, or train it again", flag, path, err)
	default:
		return nil, fmt.Errorf("%s %s: %w, a shipped one: train it again with the lexicon that you use now", flag, path, err)
	}
}

// openFile reads and decodes the file that a flag names.
func openFile[T any](flag, path string, open func([]byte) (*T, error)) (*T, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	opened, err := open(file)
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", flag, path, err)
	}
	return opened, nil
}
