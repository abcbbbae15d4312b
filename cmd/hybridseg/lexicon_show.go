package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/segment/hashtag"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

type lexiconShowCommand struct {
	Phrase []string `arg:"" help:"A word, a phrase, or a hashtag in quotes."`
	lexiconFlag
}

func (c *lexiconShowCommand) Run(con *console) error {
	lex, err := c.lexicon()
	if err != nil {
		return err
	}
	phrase := strings.Join(c.Phrase, " ")
	keys := lookupKeys(lex, phrase)
	if len(keys) == 0 {
		return usageError{fmt.Errorf("%q has no word to look up", phrase)}
	}
	out := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
	if len(keys) > 1 {
		facts := entryFacts(lex.Find(keys))
		if len(keys) > lexicon.MaxWords {
			facts = []fact{{"unknown", fmt.Sprintf("a phrase has at most %d words", lexicon.MaxWords)}}
		}
		writeFacts(out, strings.Join(keys, " "), facts)
	}
	for _, key := range keys {
		writeFacts(out, key, wordFacts(lex.Word(lexicon.HashWord(key))))
	}
	return out.Flush()
}

// lookupKeys returns the keys under which a post's words would be looked up.
func lookupKeys(lex *lexicon.Lexicon, phrase string) (keys []string) {
	for _, t := range token.Append(nil, phrase) {
		switch key := token.Key(t.In(phrase), t.Kind); {
		case t.Kind == token.Hashtag:
			keys = append(keys, hashtag.NewSplitter(lex).Split(t.In(phrase))...)
		case t.Kind == token.Word:
			keys = append(keys, lex.Unstretch(key))
		case t.Kind.InPhrase():
			keys = append(keys, key)
		}
	}
	return keys
}

// A fact with no value is not shown.
type fact struct{ name, value string }

func writeFacts(out io.Writer, heading string, facts []fact) {
	fmt.Fprintln(out, table.Safe(heading))
	known := false
	for _, f := range facts {
		if f.value != "" {
			known = true
			fmt.Fprintf(out, "  %s\t%s\n", f.name, f.value)
		}
	}
	if !known {
		fmt.Fprintln(out, "  unknown")
	}
}

func entryFacts(e lexicon.Entry) []fact {
	facts := []fact{
		{"frequency", perMillion(e.Frequency)},
		{"keyphraseness", percent(e.Keyphraseness)},
		{"capitalised", percent(e.Capitalised)},
		{"lists", strings.Join(e.Lists.Names(), ", ")},
	}
	if e.Continues {
		facts = append(facts, fact{"starts longer phrases", "yes"})
	}
	return facts
}

func wordFacts(w lexicon.Word) []fact {
	facts := append(entryFacts(w.Entry),
		fact{"all capitals", percent(w.AllCapitals)},
		fact{"frequency in posts", perMillion(w.PostFrequency)},
		fact{"capitalised in posts", percent(w.PostCapitalised)})
	if w.English != 0 {
		facts = append(facts, fact{"odds of English", fmt.Sprintf("%+.2f bits", float64(w.English)/4)})
	}
	if w.PartOf > 0 {
		facts = append(facts, fact{"most often in names of", strings.Join(lexicon.Lists(1<<(w.PartOf-1)).Names(), "")})
	}
	for i, cluster := range w.Clusters {
		facts = append(facts, fact{"cluster " + strconv.Itoa(i+1), strconv.FormatUint(uint64(cluster), 2)[1:]})
	}
	return facts
}

func perMillion(f lexicon.Frequency) string {
	if f == 0 {
		return ""
	}
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", f.Probability()*1e6), 64) // the file is no more exact
	return strconv.FormatFloat(rounded, 'f', -1, 64) + " in a million words"
}

func percent(s lexicon.Share) string {
	if s == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f%%", 100*s.Or(0))
}
