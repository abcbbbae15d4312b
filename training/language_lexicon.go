package training

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"hybridseg/internal/codepoint"
	"hybridseg/internal/strictmath"
	"hybridseg/ner/corpus"
	"hybridseg/ner/feature"
	"hybridseg/ner/lang/boundary"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// The columns of a list of words, as teacher/word_lists.py writes it.
const (
	wordColumn = iota
	centibelsColumn
	clusterColumn
	secondClusterColumn
	capitalisedColumn
	gazetteerColumn
	wordColumns
)

var gazetteerNamed = map[string]lexicon.Lists{"person": lexicon.Person, "location": lexicon.Location, "title": lexicon.Title}

// probabilityOf reads a frequency in centibels below one. 0 stands for a word that was not counted.
func probabilityOf(centibels float64) float64 {
	if centibels == 0 {
		return 0
	}
	return strictmath.Exp2(-centibels / 100 * strictmath.Log2(10))
}

// unlabelled returns the posts of a file that is named for its language or its source.
func (f *folder) unlabelled(name string) (posts []string) {
	f.rows("unlabelled/"+name+".txt.gz", 1, func(row []string) { posts = append(posts, html.UnescapeString(strings.Join(row, "\t"))) })
	return posts
}

// A phraseUse counts a word or a phrase in a language's texts.
type phraseUse struct{ count, middle, capitalised float64 }

// A languageCompiler builds the global context of a language, which lies over the English one.
type languageCompiler struct {
	*lexicon.Builder
	english *lexicon.Lexicon
	reader  *feature.Reader
	post    feature.Post
	listed  map[string]float64 // each word's probability by the list
}

func (t *languageTrainer) compileLexicon(english *lexicon.Lexicon) []byte {
	reader, _ := t.Reader(&t.model, feature.NewReader(nil, nil, nil)) // only a lexicon can fail to open
	c := &languageCompiler{Builder: lexicon.NewBuilder(), english: english, reader: reader, listed: map[string]float64{}}
	t.own.rows(wordsName, wordColumns, func(row []string) {
		c.addListed(row, probabilityOf(t.own.number(row[centibelsColumn])), t.own.number(row[capitalisedColumn]))
	})
	c.addPosts(t.data.unlabelled(t.Tag))
	return c.Bytes()
}

// keys returns the keys of a text's tokens, which it leaves in c.post.
func (c *languageCompiler) keys(text string) []string {
	c.post.Tokenise(text)
	c.reader.Cut(&c.post)
	keys := make([]string, len(c.post.Tokens))
	for i, t := range c.post.Tokens {
		keys[i] = token.Key(t.In(text), t.Kind)
	}
	return keys
}

// phrase adds a phrase. It starts from the English entries, which ours hide.
func (c *languageCompiler) phrase(keys []string) (e *lexicon.Entry) {
	for n := 2; n <= len(keys); n++ {
		if e = c.Entry(keys[:n]); *e == (lexicon.Entry{}) {
			*e = c.english.Find(keys[:n])
		}
	}
	return e
}

// nameQ is the keyphraseness of a phrase that is taken for a name, for want of a Wikipedia to count in.
const nameQ = 0.5

func (c *languageCompiler) addListed(row []string, probability, percentCapitalised float64) {
	var capitalised lexicon.Share
	if percentCapitalised >= 0 {
		capitalised = lexicon.ShareOf(percentCapitalised / 100)
	}
	switch keys, list := c.keys(row[wordColumn]), gazetteerNamed[row[gazetteerColumn]]; {
	case len(keys) == 1:
		// Of the words that fold to one key, the commonest speaks.
		if w := c.Word(keys[0]); w.Clusters == [2]lexicon.Cluster{} || probability > c.listed[keys[0]] {
			w.Clusters = [2]lexicon.Cluster{clusterOf(row[clusterColumn]), clusterOf(row[secondClusterColumn])}
			w.PostCapitalised, w.Lists = capitalised, list
		}
		c.listed[keys[0]] += probability
		c.Word(keys[0]).Frequency = lexicon.FrequencyOf(c.listed[keys[0]])
	case len(keys) > 1 && len(keys) <= lexicon.MaxWords:
		const uncounted = 1e-8
		e := c.phrase(keys)
		if e.Frequency, e.Capitalised, e.Lists = lexicon.FrequencyOf(max(probability, uncounted)), capitalised, e.Lists|list; list != 0 {
			e.Keyphraseness = lexicon.ShareOf(nameQ)
		}
	}
}

func clusterOf(path string) lexicon.Cluster {
	if path == "" {
		return 0
	}
	cluster, _ := strconv.ParseUint("1"+path, 2, 16)
	return lexicon.Cluster(cluster)
}

// addPosts adds how posts use words and phrases. They are on a few topics, so they make half of a frequency.
func (c *languageCompiler) addPosts(posts []string) {
	const leastWordUses, leastPhraseUses, listWeight = 2, 5, 3
	uses, total := c.count(posts)
	for phrase, u := range uses {
		switch keys := strings.Split(phrase, " "); {
		case len(keys) == 1 && (u.count >= leastWordUses || c.listed[phrase] > 0):
			w := c.Word(phrase)
			w.PostFrequency, w.Frequency = lexicon.FrequencyOf(u.count/total), lexicon.FrequencyOf((u.count/total+c.listed[phrase])/2)
			if w.PostCapitalised != 0 {
				u.middle, u.capitalised = u.middle+listWeight, u.capitalised+float64(listWeight*w.PostCapitalised.Or(0))
			}
			if u.middle >= leastWordUses {
				w.PostCapitalised = lexicon.ShareOf(u.capitalised / u.middle)
			}
		case len(keys) > 1 && u.count >= leastPhraseUses:
			e := c.phrase(keys)
			if e.Frequency = lexicon.FrequencyOf(u.count / total / 2); u.middle >= leastWordUses {
				e.Capitalised = lexicon.ShareOf(u.capitalised / u.middle)
				if e.Keyphraseness == 0 && e.Capitalised.Or(0) > 0.7 {
					e.Keyphraseness = lexicon.ShareOf(nameQ)
				}
			}
		}
	}
}

// count returns the uses of words and of phrases of up to three, and the number of words. A phrase is
// capitalised if both its ends are.
func (c *languageCompiler) count(posts []string) (uses map[string]phraseUse, total float64) {
	const longest = 3
	uses = map[string]phraseUse{}
	for _, text := range posts {
		keys, tokens, sentenceCase := c.keys(text), c.post.Tokens, isSentenceCase(text)
		for start, first := range tokens {
			for end := start; end < min(len(tokens), start+longest) && tokens[end].Kind.InPhrase() && (end == start || c.post.Joins(end)); end++ {
				phrase := strings.Join(keys[start:end+1], " ")
				u := uses[phrase]
				if u.count++; end == start {
					total++
				}
				ends := [2]feature.Case{feature.CaseOf(first.In(text)), feature.CaseOf(tokens[end].In(text))}
				if sentenceCase && c.post.Joins(start) && !slices.Contains(ends[:], feature.Caseless) {
					if u.middle++; min(ends[0], ends[1]) > feature.Lower {
						u.capitalised++
					}
				}
				uses[phrase] = u
			}
		}
	}
	return uses, total
}

// trainBoundaries learns from rows of a file, a line number and the lengths of that text's words.
func (t *languageTrainer) trainBoundaries() boundary.Model {
	var cut [][]string
	texts := map[string][]string{}
	t.own.rows(boundariesName, 3, func(row []string) {
		file, line := row[0], int(t.own.number(row[1]))
		if texts[file] == nil {
			texts[file] = t.data.texts(file)
		}
		if line < 1 || line > len(texts[file]) {
			return
		}
		text := texts[file][line-1]
		starts, at, offsets := map[int]bool{}, 0, codepoint.ByteOffsets(text)
		for length := range strings.FieldsSeq(row[2]) {
			at += int(t.own.number(length))
			starts[offsets[min(at, len(offsets)-1)]] = true
		}
		cut = appendCutTokens(cut, text, starts)
	})
	return boundary.Train(cut)
}

// texts returns those of a corpus, or of a file with one on each line.
func (f *folder) texts(file string) (texts []string) {
	f.rows(file, 1, func(row []string) {
		text := strings.Join(row, "\t")
		if strings.Contains(file, ".jsonl") {
			if posts, _ := corpus.Parse(text, nil); len(posts) == 1 {
				text = posts[0].Text
			}
		}
		texts = append(texts, html.UnescapeString(text))
	})
	return texts
}

// appendCutTokens appends the words of each token that is not in Latin letters.
func appendCutTokens(cut [][]string, text string, starts map[int]bool) [][]string {
	for _, t := range token.Append(nil, text) {
		if t.Kind != token.Word || feature.CaseOf(t.In(text)) != feature.Caseless {
			continue
		}
		var words []string
		for from, at := int(t.Start), int(t.Start)+1; at <= int(t.End); at++ {
			if starts[at] || at == int(t.End) {
				words, from = append(words, text[from:at]), at
			}
		}
		cut = append(cut, words)
	}
	return cut
}
