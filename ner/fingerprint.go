package ner

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"sync"

	"hybridseg/internal/envelope"
	"hybridseg/internal/sourcehash"
	"hybridseg/ner/lang/languages"
	"hybridseg/segment"
)

//go:embed *.go */*.go */*/*.go
var sources embed.FS

var codeHash = sync.OnceValue(func() string { return sourcehash.Of(sources) + segment.SourceHash() })

// Fingerprint differs between pipelines that may give different results. It follows the Config, the
// shipped files and the sources of ner and segment, and is the same on every system.
func (p *Pipeline) Fingerprint() string {
	c := p.config
	weights, _ := c.Model.Bytes() // writing to memory cannot fail
	for _, voter := range c.Voters {
		weights, _ = voter.AppendBinary(weights)
	}
	for _, language := range languages.Others {
		weights = append(weights, language.File[:min(len(language.File), envelope.HeaderSize)]...) // which has its checksum
	}
	weights = append(weights, languages.IdentifierFile...)
	weights = append(weights, shippedSubtypes[:envelope.HeaderSize]...)
	sum := sha256.Sum256(fmt.Appendf(weights, "%s %t %s %s %d %d %d %v %q",
		codeHash(), p.usersTagger, c.Segmenter, c.Recognizer, c.Rounds, c.Lexicon.Checksum(), c.KnowledgeBase.Checksum(), p.knowledge.LinkWeights, c.Names))
	return fmt.Sprintf("%x", sum[:8])
}
