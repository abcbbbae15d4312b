package main

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"hybridseg/internal/codepoint"
	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// corpusOutput makes tag write a format that train and eval read, as a draft for people to correct.
type corpusOutput struct {
	CoNLL bool `name:"conll" xor:"output" help:"Write CoNLL: a token and its BIO tag on each line."`
	ESMIL bool `name:"esmil" xor:"output" help:"Write ESM-IL annotations. The input may be ESM-IL's tweets."`

	usersTypes []string // nil with the shipped model
}

// inTagSetOf keeps the output to a user's own type names, without the values that rules find.
func (o corpusOutput) inTagSetOf(pipeline *ner.Pipeline, model string) corpusOutput {
	if model != "" {
		o.usersTypes = pipeline.Types()
	}
	return o
}

// esmilTags names the shipped types that ESM-IL has another word for.
var esmilTags = map[string]string{ner.Product: "ARTIFACT", ner.Work: "ENTERTAINMENT"}

func (o corpusOutput) appendPost(b []byte, p post.Post, entities []trend.Mention) []byte {
	labelled, offsets := corpus.Post{ID: p.ID, Author: p.Author, Text: p.Text}, codepoint.ByteOffsets(p.Text)
	for _, e := range entities {
		if o.usersTypes != nil && !slices.Contains(o.usersTypes, e.Type) {
			continue
		}
		if o.usersTypes == nil && o.ESMIL {
			e.Type = cmp.Or(esmilTags[e.Type], strings.ToUpper(e.Type))
		}
		labelled.Spans = append(labelled.Spans, corpus.Span{Start: offsets[e.Start], End: offsets[e.End], Type: e.Type})
	}
	if o.ESMIL {
		return corpus.AppendESMIL(b, labelled)
	}
	return corpus.AppendCoNLL(b, labelled)
}

var esmilTweet = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\S+)\t(\S+)\t`) })

// identify gives a post the id that its annotations need. A line of ESM-IL's tweets arrives as plain
// text that starts with one; any other post without an id takes its number.
func (o corpusOutput) identify(p post.Post, number int) post.Post {
	if !o.ESMIL || p.ID != "" {
		return p
	}
	p.ID = strconv.Itoa(number)
	if ids := esmilTweet().FindStringSubmatch(p.Text); ids != nil {
		p.ID, p.Author, p.Text = ids[1], ids[2], p.Text[len(ids[0]):]
	}
	return p
}
