package training

import (
	"cmp"
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"hybridseg/ner/lang"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/tagger"
)

// toldApart are the languages with no tagger that are common in posts, or close to one that has.
var toldApart = []string{"it", "ca", "ro", "nl", "id", "fil", "tr", "pl", "sv"}

// A wordBag makes up posts from a language's word frequencies.
type wordBag struct {
	words []string
	sums  []float64 // of the probabilities up to each word
}

func (b *wordBag) add(word string, probability float64) {
	if len(b.sums) > 0 {
		probability += b.sums[len(b.sums)-1]
	}
	b.words, b.sums = append(b.words, word), append(b.sums, probability)
}

func (b *wordBag) post(random *rand.Rand) string {
	words := make([]string, 1+random.IntN(8))
	for i := range words {
		words[i] = b.words[sort.SearchFloat64s(b.sums, random.Float64()*b.sums[len(b.sums)-1])]
	}
	return strings.Join(words, " ")
}

// trainIdentifier learns each language from made-up posts, and from as many real ones if it has a tagger.
func trainIdentifier(ctx context.Context, data, root string) ([]byte, error) {
	const postsOfEach = 24_000
	posts, lists := folder{path: data}, folder{path: root}
	bags, codes := map[string]*wordBag{}, []string{lang.Unknown, "en"}
	var unknown []*wordBag
	lists.rows(filepath.Join(identifierFolder, wordsName), 3, func(row []string) {
		if code := row[2]; bags[code] == nil {
			if bags[code] = new(wordBag); code != "en" && !slices.Contains(toldApart, code) {
				unknown = append(unknown, bags[code])
			}
		}
		bags[row[2]].add(row[0], probabilityOf(lists.number(row[1])))
	})
	written := map[string][]string{"en": slices.Concat(posts.unlabelled("en-recent"), posts.unlabelled("tweeteval"))}
	for _, language := range languages.Others {
		if code, bag := language.Tag, new(wordBag); language.Matches == nil {
			lists.rows(filepath.Join(language.Folder, wordsName), 2, func(row []string) { bag.add(row[0], probabilityOf(lists.number(row[1]))) })
			codes, bags[code], written[code] = append(codes, code), bag, posts.unlabelled(code)
		}
	}
	if err := cmp.Or(posts.err, lists.err); err != nil {
		return nil, err
	}
	codes = append(codes, slices.DeleteFunc(slices.Clone(toldApart), func(code string) bool { return slices.Contains(codes, code) })...)

	random, dataset := rand.New(rand.NewPCG(1, 1)), tagger.NewDataset(codes)
	for label, code := range codes {
		for i := range postsOfEach {
			text := cmp.Or(bags[code], unknown[i%len(unknown)]).post(random)
			if texts := written[code]; len(texts) > 0 && i%2 == 0 {
				text = texts[random.IntN(len(texts))]
			}
			features, _ := lang.AppendLetterFeatures(nil, lang.NewPost(text, "", nil))
			dataset.Add([]tagger.Token{{Features: features, Labels: []uint8{uint8(label)}}})
		}
	}
	dataset.DropRare(3)
	model, err := tagger.TrainCRF(ctx, dataset, tagger.Options{Epochs: 3, Seed: 1, Rate: 0.1, Dropout: 0.2, Decay: 0.002, LeastSpread: 8})
	if err != nil {
		return nil, err
	}
	return model.AppendBinary(nil)
}
