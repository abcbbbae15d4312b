package main

import (
	"slices"
	"strings"

	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/internal/codepoint"
	"hybridseg/internal/jsontext"
	"hybridseg/ner"
	"hybridseg/ner/syntax"
	"hybridseg/stream/lists"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// A tagFormat writes what tag found in each post.
type tagFormat struct {
	result *ner.Result
	mute   *lists.Mute
	json   bool
	corpus corpusOutput
	parse  func(post.Post) syntax.Parse // nil without --syntax

	explainer *ner.Explainer // nil without --explain
}

func (f tagFormat) appendAll(b []byte, posts []taggedPost) []byte {
	var segments []ner.Span
	var entities []trend.Mention
	for _, p := range posts {
		segments, entities = segments[:0], entities[:0]
		parse := f.syntaxOf(p)
		if p.analysis != nil {
			segments, entities = f.result.AppendSegments(segments, p.index), trend.MentionsInto(entities, f.result, p.index, p.Text, f.mute)
			trend.MarkUnfit(entities, p.analysis.Language())
		}
		switch {
		case f.corpus.CoNLL || f.corpus.ESMIL:
			b = f.corpus.appendPost(b, p.Post, entities)
		case f.json:
			b = append(appendSyntaxJSON(f.appendTaggedJSON(b, p, segments, entities), p.Text, parse), "}\n"...)
		default:
			b = append(appendSyntaxText(appendTaggedText(b, p.Text, segments, entities), p.Text, parse), '\n')
		}
		b = f.addExplanations(b, p)
	}
	return b
}

// appendTaggedJSON is written out because reflection would cost a good part of the tagging itself.
// It leaves the object open.
func (f tagFormat) appendTaggedJSON(b []byte, p taggedPost, segments []ner.Span, entities []trend.Mention) []byte {
	b = post.AppendFields(append(b, '{'), p.Post)

	b = append(b, `,"segments":[`...)
	points := codepoint.In(p.Text)
	for i, s := range segments {
		b = append(openSpan(b, i, p.Text[s.Start:s.End], points.Offset(s.Start), points.Offset(s.End)), '}')
	}

	b = append(b, `],"entities":[`...)
	var names []ner.Mention // those of entities that are no values, and any that are muted
	if len(entities) > 0 {
		names = f.result.AppendMentions(make([]ner.Mention, 0, 8), p.index)
	}
	for i, e := range entities {
		b = openSpan(b, i, e.Text, e.Start, e.End)
		b = jsontext.AppendString(append(b, `,"key":`...), e.Key)
		b = jsontext.AppendString(append(b, `,"type":`...), e.Type)
		b = appendIfSet(b, `,"subtype":`, e.Subtype)
		isSame := func(m ner.Mention) bool { return m.Type == e.Type && f.result.Entities[m.Entity].Key == e.Key }
		if at := slices.IndexFunc(names, isSame); at >= 0 {
			b, names = appendIdentity(b, &f.result.Entities[names[at].Entity]), names[at+1:]
		}
		if e.Sensitive {
			b = append(b, `,"sensitive":true`...)
		}
		b = append(jsontext.AppendFloat(append(b, `,"confidence":`...), e.Confidence), '}')
	}
	return append(b, ']')
}

func appendIdentity(b []byte, e *ner.Entity) []byte {
	b = appendIfSet(appendIfSet(b, `,"id":`, e.ID), `,"wikipedia":`, e.Wikipedia)
	return appendIfSet(appendIfSet(b, `,"wikidata":`, e.Wikidata), `,"description":`, e.Description)
}

func appendIfSet(b []byte, key, value string) []byte {
	if value == "" {
		return b
	}
	return jsontext.AppendString(append(b, key...), value)
}

// openSpan starts element i of an array of spans.
func openSpan(b []byte, i int, text string, start, end int) []byte {
	if i > 0 {
		b = append(b, ',')
	}
	b = jsontext.AppendString(append(b, `{"text":`...), text)
	b = jsontext.AppendInt(append(b, `,"start":`...), start)
	return jsontext.AppendInt(append(b, `,"end":`...), end)
}

func appendTaggedText(b []byte, text string, segments []ner.Span, entities []trend.Mention) []byte {
	phrases := make([]string, len(segments))
	for i, s := range segments {
		phrases[i] = text[s.Start:s.End]
	}
	names := make([]string, len(entities))
	for i, e := range entities {
		names[i] = e.Text + " (" + strings.TrimSuffix(e.Type+": "+e.Subtype, ": ") + ")"
	}
	for _, line := range []string{text, "  segments: " + strings.Join(phrases, " | "), "  entities: " + strings.Join(names, ", ")} {
		b = append(append(b, table.Safe(line)...), '\n')
	}
	return b
}
