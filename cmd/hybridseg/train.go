package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/eval"
	"hybridseg/training"
)

type trainCommand struct {
	Files    []string `arg:"" optional:"" name:"file" help:"Labelled posts: CoNLL, JSON lines or ESM-IL."`
	Out      string   `required:"" placeholder:"MODEL" help:"File to write the model to; with --shipped, a folder."`
	Learner  string   `enum:"crf,mira,tree,bayes" default:"crf" help:"How to learn: ${enum}."`
	Dev      string   `placeholder:"FILE" help:"Score on these labelled posts, instead of holding some out."`
	HoldOut  float64  `default:"0.1" help:"Share of the posts to score on. The saved model then learns from them too. 0 skips the score."`
	Seed     uint64   `default:"1" help:"Chooses the held-out posts and the order of learning."`
	Epochs   uint16   `help:"Passes over the posts, for crf and mira. By default 8, and up to 60 for a small corpus."`
	Shipped  string   `type:"existingdir" placeholder:"DATA" help:"Rebuild the shipped lexicon and models from this data folder; with --lexicon, only the models."`
	Language []string `placeholder:"FOLDER" help:"With --shipped, rebuild these languages instead of English, such as spanish. --out is then ner/lang."`
	corpusFlags
	lexiconFlag
}

func (c *trainCommand) Validate() error {
	if (c.Shipped == "") == (len(c.Files) == 0) {
		return errors.New("give either files of labelled posts or --shipped")
	}
	if c.Shipped == "" && len(c.Language) > 0 {
		return errors.New("--language goes with --shipped")
	}
	if c.HoldOut >= 0 && c.HoldOut < 1 {
		return nil
	}
	return errors.New("--hold-out must be at least 0 and under 1, such as 0.1")
}

func (c *trainCommand) rebuild(ctx context.Context, con *console) error {
	report := func(step string) { con.log.Info("training", "step", step) }
	if len(c.Language) > 0 {
		return training.RebuildLanguages(ctx, c.Shipped, c.Out, c.Language, report)
	}
	if c.Lexicon == "" {
		return training.Rebuild(ctx, c.Shipped, c.Out, report)
	}
	lex, err := c.lexicon()
	if err != nil {
		return err
	}
	return training.RebuildModels(ctx, c.Shipped, c.Out, lex, report)
}

func (c *trainCommand) Run(ctx context.Context, con *console) error {
	if c.Shipped != "" {
		return c.rebuild(ctx, con)
	}
	if err := checkOutput(c.Out, slices.Concat(c.Files, c.Tweets, []string{c.Dev, c.Lexicon})); err != nil {
		return err
	}
	recipe := training.Recipe{Learner: c.Learner, Seed: c.Seed, Epochs: int(c.Epochs)}
	posts, err := c.read()
	if err == nil {
		recipe.Lexicon, err = c.lexicon()
	}
	learn, aside := training.HoldOut(posts, c.HoldOut, c.Seed)
	if err == nil && c.Dev != "" {
		learn = posts
		aside, err = c.readLabelled(c.Dev)
	} else if corpus.Types(learn) == nil || corpus.Types(aside) == nil {
		learn, aside = posts, nil
	}
	if err != nil {
		return err
	}

	model, err := fit(ctx, con, learn, recipe)
	if err == nil && aside != nil {
		err = showScore(con, ner.Config{Model: model, Lexicon: recipe.Lexicon}, aside)
	} else if err == nil && c.HoldOut > 0 {
		fmt.Fprintln(con.err, "too few entities to hold some out, so there is no score")
	}
	if err == nil && len(learn) < len(posts) {
		model, err = fit(ctx, con, posts, recipe)
	}
	if err != nil {
		return err
	}
	return c.save(con, model)
}

func (c *trainCommand) read() ([]corpus.Post, error) {
	var all []corpus.Post
	for _, path := range c.Files {
		posts, err := c.readLabelled(path)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(posts, func(p corpus.Post) bool { return p.Strings != nil }) {
			return nil, fmt.Errorf("%s lists names without types or offsets: eval can use it, but train cannot", path)
		}
		all = append(all, posts...)
	}
	return all, nil
}

// fit shows a bar on a terminal, and a line for each quarter elsewhere.
func fit(ctx context.Context, con *console, posts []corpus.Post, recipe training.Recipe) (*ner.Model, error) {
	fmt.Fprintf(con.err, "training %s on %s\n", recipe.Learner, counted(len(posts), "post"))
	meter, quarters := progress.New(con.err), 0
	defer meter.Clear()
	recipe.Progress = func(done, total int) {
		meter.Show("training", int64(done), int64(total))
		if now := 4 * done / max(total, 1); meter == nil && now > quarters {
			quarters = now
			fmt.Fprintf(con.err, "training: %d%%\n", 25*quarters)
		}
	}
	return training.Fit(ctx, posts, recipe)
}

// showScore scores the model as eval would, in the default pipeline.
func showScore(con *console, config ner.Config, posts []corpus.Post) error {
	pipeline, err := ner.New(config)
	if err != nil {
		return err
	}
	options := eval.Options{Translate: !eval.SameTagSet(pipeline.Types(), corpus.Types(posts))}
	report := eval.Score(posts, eval.Find(pipeline, eval.Analyze(pipeline, posts)), options)
	_, err = con.out.Write(appendScores(fmt.Appendf(nil, "held out: %s\n\n", counted(len(posts), "post")), report.Rows()))
	return err
}

func (c *trainCommand) save(con *console, model *ner.Model) error {
	file, err := model.Bytes()
	if err == nil {
		err = replaceFile(c.Out, file)
	}
	if err != nil {
		return err
	}
	reads := "English posts"
	if model.AnyLanguage {
		reads = "posts in any language"
	}
	fmt.Fprintf(con.err, "wrote %s: %s, for %s\n", c.Out, counted(len(model.Entities.Types()), "type"), reads)
	return nil
}
