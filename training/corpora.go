package training

import (
	"path/filepath"
	"slices"
	"strings"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

var types = []string{ner.Person, ner.Location, ner.Organization, ner.Product, ner.Work, ner.Other}

var miscellaneous = []string{ner.Product, ner.Work, ner.Other}

// anyType labels a name whose type is not to be learned.
const anyType = "any"

// typesOf gives the types that each corpus's label may stand for.
var typesOf = map[string][]string{
	"PER": {ner.Person}, "person": {ner.Person}, "musicartist": {ner.Person, ner.Organization},
	"LOC": {ner.Location}, "location": {ner.Location}, "geo-loc": {ner.Location}, "facility": {ner.Location},
	"ORG": {ner.Organization}, "organization": {ner.Organization}, "corporation": {ner.Organization},
	"company": {ner.Organization}, "group": {ner.Organization}, "sportsteam": {ner.Organization},
	"product": {ner.Product}, "work": {ner.Work}, "creative-work": {ner.Work}, "movie": {ner.Work}, "tvshow": {ner.Work},
	"other": {ner.Other}, "MISC": miscellaneous, anyType: types,
	"OTH": miscellaneous, "Person": {ner.Person}, "PERSON": {ner.Person}, "PESSOA": {ner.Person}, "人名": {ner.Person},
	"Location": {ner.Location}, "LOCATION": {ner.Location}, "LOCAL": {ner.Location}, "GPE": {ner.Location}, "FAC": {ner.Location},
	"location-city": {ner.Location}, "location-street": {ner.Location}, "location-stop": {ner.Location},
	"地名": {ner.Location}, "施設名": {ner.Location},
	"Organization": {ner.Organization}, "ORGANIZACAO": {ner.Organization}, "organization-company": {ner.Organization},
	"法人名": {ner.Organization}, "政治的組織名": {ner.Organization}, "その他の組織名": {ner.Organization},
	"Product": {ner.Product, ner.Work}, "製品名": {ner.Product, ner.Work}, "PRODUCT": {ner.Product}, "WORK_OF_ART": {ner.Work},
	"Event": {ner.Other}, "EVENT": {ner.Other}, "イベント名": {ner.Other},
}

// A source is a corpus that the entity tagger learns from.
type source struct {
	files      []string
	unlabelled []string // types that it passes over
	edited     bool     // its names of those types have capitals
	windowed   bool     // the judge learns from it too
	taught     bool     // the teacher labelled it
	thinned    bool     // only some of its posts without a name are learned
	live       bool     // it is a stream, in time order; only the judge learns from it
	posts      []corpus.Post
}

var entitySources = []source{
	{files: []string{"wnut17/train"}, unlabelled: []string{ner.Other}, windowed: true},
	{files: []string{"wnut16/train", "wnut16/dev", "wnut16/dev2015"}, windowed: true},
	{files: []string{"btc/train"}, unlabelled: miscellaneous, windowed: true},
	{files: []string{"twitter2017/train", "twitter2017/dev", "twitter2017/test"}, windowed: true},
	{files: []string{"uner-ewt/dev", "uner-ewt/test"}, unlabelled: miscellaneous},
	{files: []string{"wikigold/train"}},
}

// heldOut are the files that models are chosen or scored on. Corpora share posts, so these are read
// for one purpose: to drop their posts from training.
var heldOut = []string{
	"ner/wnut16/test.conll", "ner/wnut17/test.conll", "ner/btc/test.conll", "ner/tweebank/test.conll",
	"ner/wnut17/dev.conll", "ner/btc/dev.conll", "topical/twics-3k.jsonl", "topical/twics-covid-dev.jsonl",
	"pos/ark/daily547.conll", "pos/ark/test.conll",
}

// A shelf reads corpora from the data folder, less the posts that are held out.
type shelf struct {
	path string
	held map[lexicon.Hash]bool
}

func openShelf(data string) (*shelf, error) {
	s := &shelf{data, map[lexicon.Hash]bool{}}
	for _, file := range heldOut {
		posts, err := corpus.ReadFile(filepath.Join(data, file))
		if err != nil {
			return nil, err
		}
		for _, p := range posts {
			s.held[wording(p.Text)] = true
		}
	}
	return s, nil
}

func (s *shelf) read(folder string, names ...string) ([]corpus.Post, error) {
	var all []corpus.Post
	for _, name := range names {
		posts, err := corpus.ReadFile(filepath.Join(s.path, folder, name+".conll"))
		if err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(posts, func(p corpus.Post) bool { return s.held[wording(p.Text)] })...)
	}
	return all, nil
}

// sources returns the entity corpora with their posts.
func (s *shelf) sources() ([]source, error) {
	sources := slices.Clone(entitySources)
	for i := range sources {
		var err error
		if sources[i].posts, err = s.read("ner", sources[i].files...); err != nil {
			return nil, err
		}
	}
	taught, err := s.taught(slices.Concat(teacherLabels, recentLabels))
	for i := range taught {
		taught[i].thinned = true
	}
	return append(sources, taught...), err
}

// wording is the same for a post in two corpora, however each tokenised it or masked its links.
func wording(text string) lexicon.Hash {
	letters := strings.Join(token.Keys(text), "")
	return lexicon.HashWord(strings.NewReplacer("'", "", ".", "", "url", "").Replace(letters))
}
