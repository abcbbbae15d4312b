package trend

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"hybridseg/ner"
	"hybridseg/stream/internal/unfit"
	"hybridseg/stream/story"
)

const (
	// leastWriters is how many authors must have used a term in posts of their own. So reposts alone make
	// no story, and a title holds no one person's words.
	leastWriters = 3
	mostPhrases  = 400 // that are looked at closely in one window
)

// A termFinder picks the things, phrases and hashtags of which stories are made.
type termFinder struct {
	*Count
	memory *Memory
	taken  map[uint64]bool // the hashes of the keys that are spoken for
	// Until there is a baseline, the posts before early stand in for one.
	early       time.Duration
	earlyWeight weight
}

func (c *Count) burstingTerms(m *Memory) []story.Term {
	f := termFinder{Count: c, memory: m, taken: map[uint64]bool{}}
	if m.phrases.Voices() == 0 {
		f.findEarlyPosts()
	}
	return append(f.names(), f.otherTerms()...)
}

func (f *termFinder) findEarlyPosts() {
	first, last := f.posts[0].offset, f.posts[0].offset
	for _, p := range f.posts {
		first, last = min(first, p.offset), max(last, p.offset)
	}
	f.early = first + (last-first)/3 + 1
	for i, p := range f.posts {
		if p.offset < f.early {
			f.earlyWeight += f.weighed[i].weight
		}
	}
}

func (w weight) inVoices() float64 { return float64(float64(w) / float64(fullWeight)) }

func (f *termFinder) names() (terms []story.Term) {
	for i := range f.tallies {
		t := &f.tallies[i]
		if t.authors < leastWriters || f.isMostlyAPhrase(t) {
			continue
		}
		for _, key := range append([]string{t.Key}, t.Aliases...) {
			f.taken[ner.HashKey(key)] = true
		}
		if t.muted || !t.isBursting() { // a sensitive one has no score
			continue
		}
		posts := slices.DeleteFunc(slices.Clone(f.naming.of(int32(i))), func(post int32) bool { return f.weighed[post].weight == 0 })
		asPhrase := f.usualOf(ner.HashKey(t.Key)) // a hashtag that has just been taken for a name is no news
		for _, alias := range t.Aliases {
			asPhrase = max(asPhrase, f.usualOf(ner.HashKey(alias)))
		}
		term := f.measure(posts, &t.crowd, t.expected-1+asPhrase)
		if term.Score *= t.Confidence * t.Confidence; term.Score > 0 {
			term.Member = story.Member{Kind: story.Entity, ID: t.ID, Key: t.Key, Name: t.Name, Type: t.Type, Aliases: f.shownAliases(t)}
			terms = append(terms, term)
		}
	}
	return terms
}

// isMostlyAPhrase reports whether a name is a word that has now and then been taken for one.
func (f *termFinder) isMostlyAPhrase(t *tally) bool {
	phrase, found := f.phrases.Find(t.Key)
	return found && !t.muted && f.phrases.weights[phrase].inWindow > t.weight
}

func (f *termFinder) otherTerms() (terms []story.Term) {
	rising := f.risingPhrases()
	for i, posts := range f.phrases.postsOf(rising) {
		spelling := f.phrases.Spelling(rising[i], posts)
		crowd := f.crowdOf(posts, spelling.Key)
		vouching := max(1, crowd.voices/crowd.weight.inVoices()) // which the baseline of phrases leaves out
		usual := float64(vouching*f.usualOf(f.phrases.Hashes[rising[i]])) + float64(f.memory.names.Share(spelling.Key)*f.whole.voices)
		if term := f.measure(posts, &crowd, usual); term.Score > 0 && f.mayShow(spelling.Key, &crowd) {
			if term.Kind, term.Key, term.Name, term.Clarity = story.Phrase, spelling.Key, spelling.Text, spelling.Clarity; spelling.Hashtag {
				term.Kind = story.Hashtag
			}
			terms = append(terms, term)
		}
	}
	return terms
}

func (f *termFinder) usualOf(hash uint64) float64 {
	return float64(f.memory.phrases.Share(hash) * f.whole.weight.inVoices())
}

// risingPhrases returns those whose weight alone makes the greatest bursts.
func (f *termFinder) risingPhrases() (rising []int32) {
	scores := map[int32]float64{}
	for i, w := range f.phrases.weights {
		if voices := w.inWindow.inVoices(); voices >= leastWriters {
			if score := burst(voices, f.withDoubt(f.usualOf(f.phrases.Hashes[i]))); score > 0 && !f.taken[f.phrases.Hashes[i]] {
				rising, scores[int32(i)] = append(rising, int32(i)), score
			}
		}
	}
	slices.SortFunc(rising, func(a, b int32) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(f.phrases.Hashes[a], f.phrases.Hashes[b]))
	})
	return rising[:min(len(rising), mostPhrases)]
}

// mayShow reports whether a phrase has no muted name in it, and no swearing or worse.
func (f *termFinder) mayShow(key string, users *crowd) bool {
	words := strings.Fields(key)
	for start := range words {
		for end := start + 1; end <= len(words); end++ {
			if f.mute.Name(strings.Join(words[start:end], " ")) {
				return false
			}
		}
	}
	grade := unfit.Phrase(key, f.mainLanguage(users).String())
	return grade == unfit.Fit || grade == unfit.Sensitive && f.engine.Unfiltered
}

// measure scores a term against the voices that it usually has. One with too few authors gets no score.
func (f *termFinder) measure(posts []int32, users *crowd, usual float64) story.Term {
	writers := 0
	for _, post := range users.speakers {
		if f.weighed[post].isOwn() {
			writers++
		}
	}
	if writers < leastWriters || users.authors < f.engine.MinAuthors {
		return story.Term{}
	}
	expected := f.expect(posts, usual)
	return story.Term{Posts: posts, Voices: users.voices, Expected: expected, Score: burst(users.voices, expected)}
}

// expect returns the voices that would be no surprise for a term.
func (f *termFinder) expect(posts []int32, usual float64) float64 {
	if f.early > 0 {
		var early weight
		for _, post := range posts {
			if f.posts[post].offset < f.early {
				early += f.weighed[post].weight
			}
		}
		usual = max(usual, f.whole.weight.inVoices()*float64(early)/float64(max(1, f.earlyWeight)))
	}
	return f.withDoubt(usual)
}

// withDoubt adds to usual voices the standard error of that figure, which is large while the baseline is young.
func (f *termFinder) withDoubt(usual float64) float64 {
	each := f.whole.weight.inVoices() / max(1, f.memory.phrases.Voices(), f.earlyWeight.inVoices()) // what one past voice stands for
	return 1 + usual + math.Sqrt(each*(usual+each))
}
