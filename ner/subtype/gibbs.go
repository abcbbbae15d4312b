package subtype

import (
	"context"
	"math/rand/v2"
	"slices"

	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

const (
	sweeps       = 60
	burnIn       = 30  // later sweeps are averaged
	labelPrior   = 0.1 // α
	termPrior    = 0.1 // β
	leastTerm    = 4   // occurrences of a term that gets a row
	leastContext = 12  // terms of a name that gets a row
)

type document struct {
	name    tagger.Feature
	allowed []Label
	terms   []int32
	drawn   []Label // for each term
	counts  shares
	sums    shares // of counts, over the averaged sweeps
}

// A sampler is the state of collapsed Gibbs sampling.
type sampler struct {
	random    *rand.Rand
	documents []document
	terms     []tagger.Feature
	emitted   []shares // by term
	totals    shares
}

// LearnTopics fits LabeledLDA. The same profiles, in the same order, give the same bytes.
func LearnTopics(ctx context.Context, lex *lexicon.Lexicon, profiles []Profile, senses Senses) (Topics, error) {
	s := newSampler(lex, profiles)
	sums := make([]shares, len(s.terms))
	for sweep := range sweeps {
		if err := ctx.Err(); err != nil {
			return Topics{}, err
		}
		s.sweep()
		if sweep < burnIn {
			continue
		}
		for term := range sums {
			sums[term].add(&s.emitted[term])
		}
		for i := range s.documents {
			s.documents[i].sums.add(&s.documents[i].counts)
		}
	}
	rows := s.rows(sums)
	senses.addRows(rows)
	return newTopics(rows), nil
}

func (s *shares) add(other *shares) {
	for label, x := range other {
		s[label] += x
	}
}

// allowedLabels returns the labels whose gazetteers list a name and that agree with its type, or
// failing that all that agree. The lists alone are too loose: most words are the title of a film.
func allowedLabels(lex *lexicon.Lexicon, p *Profile) []Label {
	lists := p.entry(lex).Lists
	listed := slices.DeleteFunc(slices.Clone(Within(p.Type)), func(l Label) bool { return lists&listsOf[l] == 0 })
	if len(listed) == 0 {
		return Within(p.Type)
	}
	return listed
}

func newSampler(lex *lexicon.Lexicon, profiles []Profile) *sampler {
	s := &sampler{random: rand.New(rand.NewPCG(1, 0))}
	occurrences, numbers := map[tagger.Feature]int{}, map[tagger.Feature]int32{}
	for i := range profiles {
		for _, term := range profiles[i].appendTerms(nil) {
			if occurrences[term]++; occurrences[term] == leastTerm {
				numbers[term], s.terms = int32(len(s.terms)), append(s.terms, term)
			}
		}
	}
	s.emitted = make([]shares, len(s.terms))
	for i := range profiles {
		p := &profiles[i]
		d := document{name: tagger.FeatureOf(wholeName, uint64(p.hash())), allowed: allowedLabels(lex, p)}
		for _, term := range p.appendTerms(nil) {
			if number, ok := numbers[term]; ok && d.allowed != nil {
				d.terms, d.drawn = append(d.terms, number), append(d.drawn, d.allowed[s.random.IntN(len(d.allowed))])
				s.count(&d, len(d.terms)-1, 1)
			}
		}
		s.documents = append(s.documents, d)
	}
	return s
}

func (s *sampler) count(d *document, i int, change float32) {
	label := d.drawn[i]
	d.counts[label] += change
	s.emitted[d.terms[i]][label] += change
	s.totals[label] += change
}

// sweep draws each term's label afresh, given all the others.
func (s *sampler) sweep() {
	unseen := float32(termPrior * float32(len(s.terms)))
	for n := range s.documents {
		d := &s.documents[n]
		for i := 0; len(d.allowed) > 1 && i < len(d.terms); i++ {
			s.count(d, i, -1)
			var upTo shares
			var total float32
			for at, label := range d.allowed {
				total += (d.counts[label] + labelPrior) * (s.emitted[d.terms[i]][label] + termPrior) / (s.totals[label] + unseen)
				upTo[at] = total
			}
			at, _ := slices.BinarySearch(upTo[:len(d.allowed)-1], s.random.Float32()*total)
			d.drawn[i] = d.allowed[at]
			s.count(d, i, 1)
		}
	}
}

// rows turns the summed counts into a row for each term and for each name that is common enough.
func (s *sampler) rows(sums []shares) map[tagger.Feature]shares {
	const averaged = sweeps - burnIn
	// Each label is given so many terms of the whole corpus, or rare labels would own the rare terms.
	const shrinkage = 5000
	var all float32
	for _, total := range s.totals {
		all += total
	}
	rows := map[tagger.Feature]shares{}
	for term, row := range sums {
		var occurrences float32
		for _, count := range s.emitted[term] {
			occurrences += count
		}
		for label := range row {
			row[label] = (row[label]/averaged + shrinkage*occurrences/all) / (s.totals[label] + shrinkage)
		}
		rows[s.terms[term]] = row
	}
	for _, d := range s.documents {
		if len(d.terms) >= leastContext {
			rows[d.name] = d.sums
		}
	}
	return rows
}
