package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/internal/codepoint"
	"hybridseg/ner"
)

// Validate is called by the parser.
func (c *tagCommand) Validate() error {
	if c.Explain && (c.CoNLL || c.ESMIL) {
		return errors.New("--explain goes with text or --json, since corpus formats have no room for it")
	}
	return nil
}

// recognize finds the window's entities, and with --explain keeps the reasons.
func (c *tagCommand) recognize(pipeline *ner.Pipeline, window []*ner.Analysis) (*ner.Result, *ner.Explainer) {
	if !c.Explain {
		return pipeline.Recognize(window), nil
	}
	explainer := pipeline.Explain(window)
	return explainer.Result, explainer
}

// addExplanations reopens the post that b ends with, and adds the reasons for its segments.
func (f tagFormat) addExplanations(b []byte, p taggedPost) []byte {
	if f.explainer == nil {
		return b
	}
	var explanations []ner.Explanation
	if p.analysis != nil {
		explanations = f.explainer.Explanations(p.index)
	}
	if f.json {
		list, _ := json.Marshal(explainedSegments(p.Text, explanations)) // its numbers are finite
		return fmt.Appendf(bytes.TrimSuffix(b, []byte("}\n")), `,"explanations":%s}`+"\n", list)
	}
	b = bytes.TrimSuffix(b, []byte("\n"))
	for _, x := range explanations {
		for _, line := range explanationLines(p.Text, x) {
			b = append(append(b, table.Safe(line)...), '\n')
		}
	}
	return append(b, '\n')
}

func explanationLines(text string, x ner.Explanation) []string {
	verdict := string(x.Verdict)
	if x.Type != "" {
		verdict += ", " + x.Type
	}
	if x.Confidence > 0 {
		verdict += fmt.Sprintf(", confidence %.2f", x.Confidence)
	}
	lines := []string{"  " + text[x.Start:x.End] + ": " + verdict}
	if x.Verdict == ner.IsListed {
		return lines
	}
	add := func(label, format string, values ...any) {
		lines = append(lines, fmt.Sprintf("    %-8s", label)+fmt.Sprintf(format, values...))
	}
	add("score", "%.3g = stickiness %.3g + confidence %.3g", x.Score, x.Stickiness, x.Score-x.Stickiness)
	add("terms", "length %.2f, keyphraseness %.2f, SCP %.2f", x.Length, x.Keyphraseness, x.SCP)
	known := perMillion(x.Lexicon.Frequency)
	if known == "" {
		known = "not counted"
	}
	if x.Lexicon.Lists != 0 {
		known += "; lists: " + strings.Join(x.Lexicon.Lists.Names(), ", ")
	}
	add("lexicon", "%s", known)
	add("window", "%s, %d as one segment; local probability %.3g", counted(x.Occurrences, "occurrence"), x.Whole, x.Local)
	if len(x.Votes) > 0 || x.Tagger > 0 {
		votes := ""
		for _, v := range x.Votes {
			here := ""
			if !v.Here {
				here = " (not here)"
			}
			votes += fmt.Sprintf("%s %d%s, ", v.Voter, v.InWindow, here)
		}
		add("votes", "%stagger's probability here %.2f", votes, x.Tagger)
	}
	if x.Rival != nil {
		add("beat", "%s, by %.3g", strings.Join(spanTexts(text, x.Rival.Segments), " | "), x.Rival.Margin)
	}
	for _, round := range x.Rounds {
		add(fmt.Sprint("round ", round.Number), "%s", strings.Join(spanTexts(text, round.Segments), " | "))
	}
	if len(x.FedBack) > 0 {
		add("learned", "%s, from the judge's verdicts elsewhere", strings.Join(spanTexts(text, x.FedBack), " | "))
	}
	return lines
}

func spanTexts(text string, spans []ner.Span) []string {
	texts := make([]string, len(spans))
	for i, s := range spans {
		texts[i] = text[s.Start:s.End]
	}
	return texts
}

// An explainedSegment is a ner.Explanation as --json writes it.
type explainedSegment struct {
	Text          string       `json:"text"`
	Start         int          `json:"start"`
	End           int          `json:"end"`
	Verdict       ner.Verdict  `json:"verdict"`
	Type          string       `json:"type,omitempty"`
	Confidence    rounded      `json:"confidence,omitempty"`
	Score         rounded      `json:"score"`
	Stickiness    rounded      `json:"stickiness"`
	Length        rounded      `json:"length"`
	Keyphraseness rounded      `json:"keyphraseness"`
	SCP           rounded      `json:"scp"`
	Global        rounded      `json:"global"`
	Lists         []string     `json:"lists,omitempty"`
	Local         rounded      `json:"local"`
	Occurrences   int          `json:"occurrences"`
	Whole         int          `json:"whole"`
	Votes         []ner.Votes  `json:"votes,omitempty"`
	Tagger        rounded      `json:"tagger"`
	Beat          *beaten      `json:"beat,omitempty"`
	Rounds        []splitRound `json:"rounds,omitempty"`
	Learned       []string     `json:"learned,omitempty"`
}

type splitRound struct {
	Round    int      `json:"round"`
	Segments []string `json:"segments"`
}

type beaten struct {
	Segments []string `json:"segments"`
	Margin   rounded  `json:"margin"`
}

// A rounded number is written with four digits.
type rounded float64

func (r rounded) MarshalJSON() ([]byte, error) {
	return json.Marshal(json.Number(strconv.FormatFloat(float64(r), 'g', 4, 64)))
}

func explainedSegments(text string, explanations []ner.Explanation) []explainedSegment {
	segments := make([]explainedSegment, len(explanations))
	points := codepoint.In(text)
	for i, x := range explanations {
		segments[i] = explainedSegment{
			Text: text[x.Start:x.End], Start: points.Offset(x.Start), End: points.Offset(x.End),
			Verdict: x.Verdict, Type: x.Type, Confidence: rounded(x.Confidence),
			Score: rounded(x.Score), Stickiness: rounded(x.Stickiness),
			Length: rounded(x.Length), Keyphraseness: rounded(x.Keyphraseness), SCP: rounded(x.SCP),
			Global: rounded(x.Lexicon.Frequency.Probability()), Lists: x.Lexicon.Lists.Names(),
			Local: rounded(x.Local), Occurrences: x.Occurrences, Whole: x.Whole, Votes: x.Votes, Tagger: rounded(x.Tagger),
			Learned: spanTexts(text, x.FedBack),
		}
		for _, round := range x.Rounds {
			segments[i].Rounds = append(segments[i].Rounds, splitRound{round.Number, spanTexts(text, round.Segments)})
		}
		if x.Rival != nil {
			segments[i].Beat = &beaten{spanTexts(text, x.Rival.Segments), rounded(x.Rival.Margin)}
		}
	}
	return segments
}
