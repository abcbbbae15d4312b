package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/jdkato/prose/v3"
)

// proseRate returns the posts that prose tags in a CPU second. Loading its model, and reading and
// writing posts, are left out, though hybridseg is charged for them.
func proseRate(texts []string) (float64, error) {
	var began time.Duration
	for i, text := range append([]string{"The first call loads the model."}, texts...) {
		if _, err := prose.NewDocument(text, prose.WithSegmentation(false)); err != nil {
			return 0, err
		}
		if i == 0 {
			began = ownCPU()
		}
	}
	return perSecond(len(texts), ownCPU()-began), nil
}

func (b *bench) spacy(ctx context.Context) error {
	if b.Python == "" {
		report("spaCy", "not run: there is no `--python`")
		return nil
	}
	texts, err := json.Marshal(sample(b.peerTexts, (b.PeerPosts+1)/2))
	if err != nil {
		return err
	}
	var out strings.Builder
	command := exec.CommandContext(ctx, b.Python, "spacy_rate.py", b.SpacyModel)
	command.Stdin, command.Stdout = bytes.NewReader(texts), &out
	if _, err := timed(command); err != nil {
		return err
	}
	version, number, _ := strings.Cut(strings.TrimSpace(out.String()), " ")
	rate, err := strconv.ParseFloat(number, 64)
	if err == nil {
		report("spaCy "+version+", `"+b.SpacyModel+"`, entities alone", "%s posts a CPU second", count(rate))
	}
	return err
}
