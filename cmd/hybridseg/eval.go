package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/eval"
)

type evalCommand struct {
	Files       []string `arg:"" name:"file" help:"Labelled posts: CoNLL, JSON lines or ESM-IL. Each file is one window."`
	Errors      bool     `help:"List every error."`
	JSON        bool     `help:"Write a line of JSON for each file."`
	NoHandles   bool     `help:"Leave out labelled @handles, which hybridseg never takes for names."`
	Predictions string   `placeholder:"FILE" help:"Score this file of the same posts, tagged by any system, and run no pipeline."`
	Write       string   `placeholder:"FILE" help:"Write each token with its label and its found tag, for conlleval or seqeval."`
	corpusFlags
	pipelineFlags
}

// corpusFlags say how labelled posts are read.
type corpusFlags struct {
	Tweets []string `placeholder:"FILE" help:"The tweets that ESM-IL annotations refer to: one file for all, or one for each annotation file in turn."`

	annotations int // files of them read so far
}

// readLabelled refuses a file that labels nothing, which is more likely the wrong file than a hard test.
func (f *corpusFlags) readLabelled(path string) ([]corpus.Post, error) {
	posts, err := f.readCorpus(path)
	if err == nil && !slices.ContainsFunc(posts, func(p corpus.Post) bool { return len(p.Spans)+len(p.Strings) > 0 }) {
		err = fmt.Errorf(`%s labels no entities: want tags such as B-PER in its last column, or "entities" in its JSON`, path)
	}
	return posts, err
}

func (f *corpusFlags) readCorpus(path string) ([]corpus.Post, error) {
	posts, err := corpus.ReadFile(path)
	if !errors.Is(err, corpus.ErrNeedsTweets) {
		return posts, err
	} else if len(f.Tweets) == 0 {
		return nil, usageError{fmt.Errorf("%w: give it with --tweets", err)}
	}
	tweets, err := corpus.ReadTweets(f.Tweets[min(f.annotations, len(f.Tweets)-1)])
	if f.annotations++; err != nil {
		return nil, err
	}
	return corpus.ReadFileWith(path, tweets)
}

// An evaluation is what eval says of one file.
type evaluation struct {
	File         string              `json:"file"`
	Posts        int                 `json:"posts"`
	Scores       []eval.Row          `json:"scores"`
	Segmentation []eval.Segmentation `json:"segmentation,omitempty"`
	Errors       []eval.Error        `json:"errors,omitempty"`

	report *eval.Report
}

func (c *evalCommand) Run(con *console) error {
	if c.Predictions != "" && len(c.Files) > 1 {
		return usageError{errors.New("--predictions goes with one labelled file")}
	}
	config, err := c.config()
	if err != nil {
		return err
	}
	var compared []byte
	for _, path := range c.Files {
		e, err := c.evaluate(path, config)
		if err != nil {
			return err
		}
		if e.Scores = e.report.Rows(); c.Errors {
			e.Errors = e.report.Errors
		}
		output := e.appendText(nil)
		if c.JSON {
			line, _ := json.Marshal(e) // it holds only strings and finite numbers
			output = append(table.SafeJSON(line), '\n')
		}
		if _, err := con.out.Write(output); err != nil {
			return err
		}
		compared = e.report.AppendCoNLL(compared)
	}
	if c.Write == "" {
		return nil
	}
	return replaceFile(c.Write, compared, slices.Concat(c.Files, c.Tweets, c.Voter, []string{c.Predictions, c.Model, c.Lexicon})...)
}

func (c *evalCommand) evaluate(path string, config ner.Config) (*evaluation, error) {
	posts, err := c.readLabelled(path)
	if err != nil {
		return nil, err
	}
	e, options := &evaluation{File: path, Posts: len(posts)}, eval.Options{NoHandles: c.NoHandles}
	if c.Predictions != "" {
		predictions, err := c.readCorpus(c.Predictions)
		if err != nil {
			return nil, err
		}
		options.Translate = !eval.SameTagSet(corpus.Types(posts), corpus.Types(predictions))
		e.report, err = eval.Compare(posts, predictions, options)
		return e, err
	}
	pipeline, err := ner.New(config)
	if err != nil {
		return nil, err
	}
	options.Translate = c.Model == "" || !eval.SameTagSet(pipeline.Types(), corpus.Types(posts))
	analyses, find := eval.Analyze(pipeline, posts), eval.Find
	if c.Model == "" && corpus.Types(posts) != nil {
		find = eval.FindWithValues
	}
	e.report = eval.Score(posts, find(pipeline, analyses), options)
	e.Segmentation, err = eval.Segmenters(config, posts, analyses, options)
	return e, err
}
