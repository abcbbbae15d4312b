package training

import (
	"encoding/json"
	"html"
	"math"
	"strings"
	"unicode"

	"hybridseg/internal/strictmath"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A usage counts a word in posts.
type usage struct {
	english, other      float64
	middle, capitalised float64 // in the middle of English sentences that are not in capitals
}

// addPosts adds how English posts use each word, and how far it marks a post as English.
func (c *compiler) addPosts() {
	words := map[string]*usage{}
	var total usage
	count := func(text string, english bool) {
		text = html.UnescapeString(text)
		tokens := token.Append(nil, text)
		sentenceCase := isSentenceCase(text)
		for i, t := range tokens {
			key := token.Key(t.In(text), t.Kind)
			if !t.Kind.InPhrase() || strings.ContainsFunc(key, func(r rune) bool { return r > 0x24f }) {
				continue
			}
			if words[key] == nil {
				words[key] = &usage{}
			}
			u := words[key]
			if !english {
				u.other++
				total.other++
				continue
			}
			u.english++
			total.english++
			if sentenceCase && t.Gap != token.NewLine && tokens[i-1].Kind.InPhrase() {
				u.middle++
				if strings.ContainsFunc(t.In(text), unicode.IsUpper) {
					u.capitalised++
				}
			}
		}
	}
	for _, file := range []string{"crisislex", "tweeteval"} {
		c.rows("unlabelled/"+file+".txt.gz", 1, func(row []string) { count(strings.Join(row, " "), true) })
	}
	seen := map[string]bool{}
	c.rows("streams/sample-1pct-2019-other.jsonl.gz", 1, func(row []string) {
		var post struct{ Text string }
		if json.Unmarshal([]byte(row[0]), &post) == nil && !seen[post.Text] {
			seen[post.Text] = true
			count(post.Text, false)
		}
	})
	for key, u := range words {
		if u.english+u.other < 2 && !c.Has(key) || token.Shorten(key, 2) != key && !c.Has(key) {
			continue
		}
		w := c.Word(key)
		w.PostFrequency = lexicon.FrequencyOf(u.english / total.english)
		if u.middle >= 2 {
			w.PostCapitalised = lexicon.ShareOf(u.capitalised / u.middle)
		}
	}
	c.addLanguage(words, total)
}

// isSentenceCase reports whether under half of a text's words start with a capital, but some do.
func isSentenceCase(text string) bool {
	words, capitals := 0, 0
	for word := range strings.FieldsSeq(text) {
		if words++; 'A' <= word[0] && word[0] <= 'Z' {
			capitals++
		}
	}
	return capitals > 0 && 2*capitals < words
}

// addLanguage gives each word the odds that its post is English. Few foreign posts are at hand, so
// a word's own counts lean on those of its cluster: foreign words cluster together.
func (c *compiler) addLanguage(words map[string]*usage, total usage) {
	clusters := map[lexicon.Cluster]usage{}
	for key, u := range words {
		if c.Has(key) {
			cluster := c.Word(key).Clusters[0]
			sum := clusters[cluster]
			clusters[cluster] = usage{english: sum.english + u.english, other: sum.other + u.other}
		}
	}
	scale := total.english / total.other
	for key, w := range c.Words() {
		u, own := usage{}, words[key]
		if own != nil {
			u = *own
		}
		english, other := u.english, max(0, u.other-0.7)*scale
		if w.Capitalised.Or(1) < 0.5 {
			english += w.Frequency.Probability() * total.english / 4
		}
		if cluster := clusters[w.Clusters[0]]; w.Clusters[0] != 0 {
			share := (cluster.english + 1) / (cluster.english + cluster.other*scale + 2)
			english, other = english+8*share, other+8*(1-share)
		}
		isName := w.Capitalised.Or(0) > 0.9 && w.PostCapitalised.Or(1) > 0.5 && u.other < 8
		if isName || english+other == 0 {
			continue // names say nothing of a post's language
		}
		odds := max(-24, min(14, math.Round(4*strictmath.Log2((english+0.2)/(other+0.2)))))
		w.English = int8(odds)
		if odds == 0 {
			w.English = 1 // 0 means unknown
		}
	}
}
