package training

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// compileLexicon builds the global context from the data folder's lexical files and posts.
func compileLexicon(data string, report func(step string)) ([]byte, error) {
	c := &compiler{folder: folder{path: data}, Builder: lexicon.NewBuilder()}
	for _, step := range []struct {
		name string
		run  func()
	}{
		{"n-grams", c.addNGrams}, {"capitals", c.addCapitals}, {"anchors", c.addAnchors},
		{"clusters", c.addClusters}, {"gazetteers", c.addGazetteers}, {"posts", c.addPosts},
		{"hashtags", c.addSplitter},
	} {
		report(step.name)
		if step.run(); c.err != nil {
			return nil, c.err
		}
	}
	return c.Bytes(), nil
}

type compiler struct {
	folder
	*lexicon.Builder
	counts map[string]float64 // of Wikipedia's n-grams
	total  float64            // its words
}

// keysOf returns a phrase's keys, or nil if it could never be one segment.
func keysOf(phrase string) []string {
	var keys []string
	for _, t := range token.Append(nil, phrase) {
		if !t.Kind.InPhrase() || len(keys) == lexicon.MaxWords {
			return nil
		}
		keys = append(keys, token.Key(t.In(phrase), t.Kind))
	}
	return keys
}

// leastCount is, by length, the count from which an n-gram that names nothing earns its six bytes.
var leastCount = [lexicon.MaxWords + 1]float64{1: 2, 2: 8, 3: 16, 4: 24, 5: 24}

func (c *compiler) addNGrams() {
	counts := map[string]float64{} // accented, hyphenated and plain spellings add up
	var total float64
	for n := 1; n <= lexicon.MaxWords; n++ {
		c.rows("lexical/ngrams/wikipedia_"+strconv.Itoa(n)+"gram.tsv.gz", 2, func(row []string) {
			keys, count := keysOf(row[0]), c.number(row[1])
			counts[strings.Join(keys, " ")] += count
			if n == 1 {
				total += count
			}
			for i := 0; n == 1 && len(keys) > 1 && i < len(keys); i++ {
				counts[keys[i]] += count
			}
		})
	}
	delete(counts, "")
	for phrase, count := range counts {
		if keys := strings.Split(phrase, " "); len(keys) <= lexicon.MaxWords && count >= leastCount[len(keys)] {
			c.Entry(keys).Frequency = lexicon.FrequencyOf(count / total)
		}
	}
	c.counts, c.total = counts, total
}

// entry adds a name, with its count however low.
func (c *compiler) entry(keys []string) *lexicon.Entry {
	e := c.Entry(keys)
	e.Frequency = lexicon.FrequencyOf(c.counts[strings.Join(keys, " ")] / c.total)
	return e
}

func (c *compiler) addCapitals() {
	counts := map[string][3]float64{}
	c.rows("lexical/case/wikipedia_case.tsv.gz", 4, func(row []string) {
		if keys := keysOf(row[0]); len(keys) == 1 {
			sum := counts[keys[0]]
			counts[keys[0]] = [3]float64{sum[0] + c.number(row[1]), sum[1] + c.number(row[2]), sum[2] + c.number(row[3])}
		}
	})
	for key, n := range counts {
		if total := n[0] + n[1] + n[2]; total > 0 {
			w := c.Word(key)
			w.Capitalised, w.AllCapitals = lexicon.ShareOf((n[1]+n[2])/total), lexicon.ShareOf(n[2]/total)
		}
	}
}

func (c *compiler) addAnchors() {
	linkedBy := map[*lexicon.Entry]float64{} // of spellings with one key, the most linked speaks
	c.rows("lexical/wikipedia/anchors.tsv.gz", 7, func(row []string) {
		keys := keysOf(row[0])
		links, texts, middle, capitalised := c.number(row[1]), c.number(row[2]), c.number(row[4]), c.number(row[5])
		if keys == nil || links == 0 || links == 1 && len(keys) > 3 {
			return
		}
		e := c.entry(keys)
		if links <= linkedBy[e] {
			return
		}
		linkedBy[e], e.Keyphraseness = links, lexicon.ShareOf(links/(texts+2))
		if middle > 0 && (len(keys) > 1 || e.Capitalised == 0) {
			e.Capitalised = lexicon.ShareOf(capitalised / middle)
		}
	})
}

func (c *compiler) addClusters() {
	const deepest = 15
	for i, file := range []string{"cmu_twitter_1000", "cmu_6mpaths"} {
		c.rows("lexical/clusters/"+file+".tsv.gz", 2, func(row []string) {
			keys := keysOf(row[1])
			path, err := strconv.ParseUint("1"+row[0][:min(len(row[0]), deepest)], 2, 16)
			if len(keys) != 1 || err != nil || token.Shorten(keys[0], 2) != keys[0] && !c.Has(keys[0]) {
				return
			}
			if w := c.Word(keys[0]); w.Clusters[i] == 0 || row[1] == keys[0] {
				w.Clusters[i] = lexicon.Cluster(path)
			}
		})
	}
}

// gazetteers gives each list its files under lexical, and the most words worth keeping: long
// names of films and buildings fill the file and are seldom posted.
var gazetteers = []struct {
	list    lexicon.Lists
	files   string
	longest int
}{
	{lexicon.Person, "gazetteers/person/*", 3},
	{lexicon.Location, "gazetteers/location/*", 3},
	{lexicon.Facility, "gazetteers/facility/*", 3},
	{lexicon.Company, "gazetteers/company/*", 3},
	{lexicon.Organization, "gazetteers/organisation/*", 4},
	{lexicon.Team, "gazetteers/sports_team/*", 3},
	{lexicon.Product, "gazetteers/product/*", 3},
	{lexicon.Movie, "gazetteers/movie/*", 3},
	{lexicon.Show, "gazetteers/tv_show/*", 4},
	{lexicon.Band, "gazetteers/music_artist/*", 4},
	{lexicon.Work, "gazetteers/creative_work/*", 4},
	{lexicon.Work, "gazetteers/video_game/*", 3},
	{lexicon.Event, "gazetteers/event/*", 4},
	{lexicon.Title, "wikipedia/linked_titles_2014.tsv.gz", 3},
	{lexicon.Popular, "wikipedia/popular_titles_2024.txt.gz", 5},
	{lexicon.Popular, "wikipedia/vital_articles.tsv.gz", 5},
	{lexicon.Popular, "gazetteers/mixed/*", 5},
	{lexicon.FirstName, "gazetteers/name_part/*first*", 1},
	{lexicon.LastName, "gazetteers/name_part/*lastname.5000*", 1},
	{lexicon.LastName, "gazetteers/name_part/*family_name*", 1},
}

func (c *compiler) addGazetteers() {
	const typedLists = 12
	parts := map[string]*[typedLists]int{}
	for _, g := range gazetteers {
		c.rows("lexical/"+g.files, 1, func(row []string) {
			name, _, _ := strings.Cut(row[0], " (")
			keys := keysOf(name)
			if keys != nil && len(keys) <= g.longest {
				c.entry(keys).Lists |= g.list
			}
			for i := 0; g.list&lexicon.Typed != 0 && len(keys) > 1 && i < len(keys); i++ {
				if parts[keys[i]] == nil {
					parts[keys[i]] = new([typedLists]int)
				}
				parts[keys[i]][bits.TrailingZeros16(uint16(g.list))]++
			}
		})
	}
	for key, counts := range parts {
		if most := slices.Max(counts[:]); most > 1 || c.Has(key) {
			c.Word(key).PartOf = uint8(1 + slices.Index(counts[:], most))
		}
	}
}
