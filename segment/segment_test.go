package segment_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hybridseg/segment"
	"hybridseg/segment/lexicon"
)

// open builds a lexicon from phrases and their probabilities.
func open(t *testing.T, probabilities map[string]float64) *lexicon.Lexicon {
	t.Helper()
	builder := lexicon.NewBuilder()
	for phrase, p := range probabilities {
		builder.Entry(strings.Fields(phrase)).Frequency = lexicon.FrequencyOf(p)
	}
	lex, err := lexicon.Open(builder.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return lex
}

// A draft is a post that has yet to be weighed. In its text a comma is punctuation.
type draft struct {
	text   string
	votes  []segment.Vote
	silent bool
}

func post(text string, votes ...segment.Vote) draft { return draft{text: text, votes: votes} }

func splitIn(w *segment.Window, lex *lexicon.Lexicon, drafts []draft, method segment.Method, voters int) *segment.Window {
	var posts []segment.Post
	for _, d := range drafts {
		keys := strings.Fields(d.text)
		for i, key := range keys {
			keys[i] = strings.Trim(key, ",")
		}
		p := segment.NewPost(lex, method, keys)
		p.Votes, p.Silent = d.votes, d.silent
		posts = append(posts, p)
	}
	w.Split(lex, posts, method, voters)
	return w
}

func split(lex *lexicon.Lexicon, drafts []draft, method segment.Method, voters int) *segment.Window {
	return splitIn(&segment.Window{}, lex, drafts, method, voters)
}

func show(w *segment.Window, index int, text string) string {
	var parts []string
	for _, s := range w.AppendSegments(nil, index) {
		parts = append(parts, strings.Join(strings.Fields(text)[s.Start:s.Start+s.Len], " "))
	}
	return strings.Join(parts, "|")
}

func find(t *testing.T, w *segment.Window, phrase string) segment.Phrase {
	t.Helper()
	at := slices.IndexFunc(w.Phrases, func(p segment.Phrase) bool { return p.Hash == lexicon.HashWords(strings.Fields(phrase)) })
	if at < 0 {
		t.Fatalf("the window has no phrase %q", phrase)
	}
	return w.Phrases[at]
}

var english = map[string]float64{
	"the": 1.0 / 16, "of": 1.0 / 32, "to": 1.0 / 32, "bank": 1.0 / 8192, "america": 1.0 / 8192, "port": 1.0 / 8192, "off": 1.0 / 2048,
	"bank of": 1.0 / 65536, "of america": 1.0 / 65536, "bank of america": 1.0 / 131072, "to port": 1.0 / (1 << 20),
}

func TestWebKeepsAKnownNameWithItsStopWord(t *testing.T) {
	lex := open(t, english)
	texts := []string{"the bank of america", "bank , of america"}
	w := split(lex, []draft{post(texts[0]), post(texts[1])}, segment.Web, 0)
	for i, want := range []string{"the|bank of america", "bank|of|america"} {
		if got := show(w, i, texts[i]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	// SCP = log10(2⁻³⁴ / 2⁻²⁹) = −1.50515, and ⅔·2σ(SCP) = 0.242212.
	if got := w.AppendSegments(nil, 0)[1].Score(); math.Abs(got/0.242212-1) > 0.002 {
		t.Errorf("stickiness %v", got)
	}
	// A vote brings the phrase into the window's table, where it is not rounded.
	voted := split(lex, []draft{post(texts[0], segment.Vote{Start: 1, Len: 3, Voters: 1, Confidence: 230})}, segment.Web, 3)
	if got := find(t, voted, "bank of america").Stickiness; math.Abs(got-0.242212) > 1e-5 {
		t.Errorf("stickiness in the window %v", got)
	}
}

func TestVotesInOnePostTeachTheOthers(t *testing.T) {
	lex := open(t, english)
	const unmarked = "off to port verrin"
	posts := []draft{post("port verrin", segment.Vote{Len: 2, Voters: 0b11, Confidence: 230}), post(unmarked)}
	for method, want := range map[segment.Method]string{
		segment.Web: "off|to|port|verrin", segment.NER: "off|to|port verrin", segment.Iter: "off|to|port verrin",
	} {
		if got := show(split(lex, posts, method, 3), 1, unmarked); got != want {
			t.Errorf("%s: got %q, want %q", method, got, want)
		}
	}
	// Two of three voters marked it once in two: σ(5)·(2/1.44)/3.
	if got := find(t, split(lex, posts, segment.NER, 3), "port verrin").Local; math.Abs(got-0.459864) > 1e-5 {
		t.Errorf("voted probability %v", got)
	}
	// It came out twice in two: 1/1.1.
	fed := split(lex, posts, segment.Iter, 3)
	if got := find(t, fed, "port verrin").Local; math.Abs(got-0.909091) > 1e-5 || fed.Rounds == 0 {
		t.Errorf("probability %v after %d rounds", got, fed.Rounds)
	}
	posts[0].silent = true
	if got := show(split(lex, posts, segment.Iter, 3), 1, unmarked); got != "off|to|port|verrin" {
		t.Errorf("a silent post taught %q", got)
	}
}

func TestCollocationLearnsARepeatedPhrase(t *testing.T) {
	lex := open(t, english)
	texts := []string{"the port verrin", "of port verrin", "port verrin bank", "to port , the"}
	var posts []draft
	for _, text := range texts {
		posts = append(posts, post(text))
	}
	w := split(lex, posts, segment.NGram, 0)
	if got := show(w, 0, texts[0]); got != "the|port verrin" {
		t.Errorf("got %q", got)
	}
	// (2.5/4 + 2.5/3)/2, times σ(0) since it is the only repeated pair.
	if got := find(t, w, "port verrin").Local; math.Abs(got-0.364583) > 1e-5 {
		t.Errorf("probability %v", got)
	}
}

// randomWindow returns posts over a vocabulary so small that known and voted phrases overlap.
func randomWindow(t *testing.T, random *rand.Rand) (*lexicon.Lexicon, []string, []draft) {
	phrase := func(n int, letters string) string {
		keys := make([]string, n)
		for i := range keys {
			keys[i] = string(letters[random.IntN(len(letters))])
		}
		return strings.Join(keys, " ")
	}
	probabilities := map[string]float64{}
	for range 120 {
		n := 1 + random.IntN(lexicon.MaxWords)
		probabilities[phrase(n, "abcd")] = math.Pow(10, -float64(n)/2-4*random.Float64())
	}
	lex := open(t, probabilities)
	texts, posts := make([]string, 12), make([]draft, 12)
	for i := range posts {
		texts[i] = phrase(random.IntN(12), "aabbccdde,")
		posts[i] = post(texts[i])
		for start, keys := 0, strings.Fields(texts[i]); start < len(keys); start++ {
			if n := 1 + random.IntN(8); n <= 3 && start+n <= len(keys) && !slices.Contains(keys[start:start+n], ",") {
				vote := segment.Vote{Start: int32(start), Len: uint8(n), Voters: uint8(random.IntN(8)), Confidence: uint8(random.IntN(256))}
				posts[i].votes = append(posts[i].votes, vote)
			}
		}
	}
	return lex, texts, posts
}

func TestTheSplitIsTheBestOfAll(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		lex, texts, posts := randomWindow(t, random)
		for _, method := range segment.Methods {
			w := split(lex, posts, method, 3)
			for i := range posts {
				keys := strings.Fields(texts[i])
				scores := map[[2]int]float64{}
				for _, s := range w.Candidates(i) {
					scores[[2]int{s.Start, s.Len}] = s.Score()
					if stickiness := w.Phrases[s.Phrase].Stickiness; method != segment.Iter && s.Phrase != segment.NoPhrase && math.Abs(s.Score()-stickiness) > 1e-6 {
						t.Fatalf("%s: score %v for stickiness %v", method, s.Score(), stickiness)
					}
				}
				var bestFrom func(start int) float64 // tries every split
				bestFrom = func(start int) float64 {
					if start == len(keys) {
						return 0
					} else if keys[start] == "," {
						return bestFrom(start + 1)
					}
					best := math.Inf(-1)
					for n := 1; start+n <= len(keys); n++ {
						score, offered := scores[[2]int{start, n}]
						if offered {
							best = max(best, score+bestFrom(start+n))
						} else if n == 1 || lex.Find(keys[start:start+n]).Frequency > 0 {
							t.Fatalf("%s: %q is not a candidate", method, keys[start:start+n])
						}
					}
					return best
				}
				var got float64
				covered := 0
				for _, s := range w.AppendSegments(nil, i) {
					got, covered = got+s.Score(), covered+s.Len
				}
				if want := bestFrom(0); math.Abs(got-want) > 1e-9 || covered != len(keys)-strings.Count(texts[i], ",") {
					t.Fatalf("%s: %q scores %v, but the best split of %q scores %v", method, show(w, i, texts[i]), got, texts[i], want)
				}
			}
		}
	}
}

// Under Web the window's phrases have only the lexicon to go by, as those of Weigh have.
func TestWeighAgreesWithTheWindow(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 40 {
		lex, texts, posts := randomWindow(t, random)
		voted := split(lex, posts, segment.Web, 3)
		for i := range posts {
			posts[i].votes = nil
		}
		weighed := split(lex, posts, segment.Web, 3)
		for i := range posts {
			if !slices.EqualFunc(voted.Candidates(i), weighed.Candidates(i), func(a, b segment.Segment) bool {
				return a.Start == b.Start && a.Len == b.Len && math.Abs(a.Score()-b.Score()) <= 0.002*a.Score()+1e-6
			}) {
				t.Fatalf("%q: %v with votes, %v without", texts[i], voted.Candidates(i), weighed.Candidates(i))
			}
		}
	}
}

func TestNeitherTheOrderOfPostsNorEarlierWindowsMatter(t *testing.T) {
	var used segment.Window
	random := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		lex, texts, posts := randomWindow(t, random)
		order := random.Perm(len(posts))
		shuffled := make([]draft, len(posts))
		for i, to := range order {
			shuffled[to] = posts[i]
		}
		for _, method := range segment.Methods {
			a, b := split(lex, posts, method, 3), splitIn(&used, lex, shuffled, method, 3)
			for i, to := range order {
				if x, y := show(a, i, texts[i]), show(b, to, texts[i]); x != y {
					t.Fatalf("%s: %q in one order, %q in another", method, x, y)
				}
			}
		}
	}
}
