package main

import (
	"context"

	"hybridseg/training"
)

type trainCommand struct {
	Shipped string `required:"" type:"existingdir" placeholder:"DATA" help:"Rebuild the shipped lexicon and model from this data folder."`
	Out     string `required:"" type:"path" help:"Folder to write them to."`
}

func (c *trainCommand) Run(ctx context.Context, con *console) error {
	return training.Rebuild(ctx, c.Shipped, c.Out, func(step string) { con.log.Info("training", "step", step) })
}
