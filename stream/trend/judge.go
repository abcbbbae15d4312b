package trend

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"hybridseg/ner"
	"hybridseg/stream/lists"
	"hybridseg/stream/post"
)

// A Judge splits and recognises the posts of the cohorts that have one first window.
type Judge struct {
	*Engine
	Context *Context          // that window's
	Gone    *post.Retractions // those that reach it
	Muted   *lists.Mute
}

// A Part is one share of a cohort, judged: all that closing a window needs of its posts. It has no text.
type Part struct {
	members  []member
	groups   []*ner.Group // which hold the members, in order
	evidence *ner.Evidence
	outcomes map[int64]Outcome // by the window that the posts joined
}

// An Outcome says what became of some posts.
type Outcome struct{ Counted, Duplicate int }

// A Judged cohort is its parts, and what they add to the context of later cohorts.
type Judged struct {
	Cohort
	Parts    []*Part
	evidence *evidence // nil for a late cohort, since which posts are late is a matter of chance
}

// Join puts a cohort's parts together.
func (e *Engine) Join(cohort Cohort, parts []*Part) *Judged {
	j := &Judged{Cohort: cohort, Parts: parts}
	if !cohort.Late {
		all := make([]*ner.Evidence, len(parts))
		for i, part := range parts {
			all[i] = part.evidence
		}
		j.evidence = newEvidence(cohort, ner.JoinEvidence(e.evidenceRoom(), all...))
	}
	return j
}

// evidenceRoom is how many phrases and names a pane leaves to its window's context.
func (e *Engine) evidenceRoom() int {
	const inAWindow, least = 1 << 16, 1 << 10
	return max(least, inAWindow/int(e.Windows.Panes()))
}

// MostAtOnce is how many shares one process judges at a time. Each takes about 70 MB.
func MostAtOnce() int { return min(runtime.GOMAXPROCS(0), 8) }

// Cohort judges all of a cohort's posts, which may be in any order and may hold copies.
func (j Judge) Cohort(cohort Cohort, posts []*Post) *Judged {
	shares := deal(posts, Shares(posts), (*Post).Slot)
	parts := make([]*Part, len(shares))
	var workers errgroup.Group
	workers.SetLimit(MostAtOnce())
	for i := range shares[1:] {
		workers.Go(func() error {
			parts[i+1] = j.Share(cohort, shares[i+1])
			return nil
		})
	}
	_ = workers.Wait() // none fails
	parts[0] = j.Share(cohort, shares[0])
	return j.Join(cohort, parts)
}

func deal(posts []*Post, hands int, lot func(*Post) int) [][]*Post {
	if hands == 1 {
		return [][]*Post{posts}
	}
	dealt := make([][]*Post, hands)
	for _, p := range posts {
		hand := &dealt[lot(p)%hands]
		*hand = append(*hand, p)
	}
	return dealt
}

// Share judges the posts of one of a cohort's shares.
func (j Judge) Share(cohort Cohort, posts []*Post) *Part {
	part := &Part{outcomes: map[int64]Outcome{}}
	posts = j.distinct(posts, part.outcomes)
	builder := newMemberBuilder(j.Windows, cohort, posts)
	var found []*ner.Evidence
	// Only a share of millions of posts is dealt again, to bound the memory that judging takes.
	for _, hand := range deal(posts, partsFor(len(posts)/2), func(p *Post) int { return int(p.lot() / Slots) }) {
		analyses := make([]*ner.Analysis, len(hand))
		for i, p := range hand {
			analyses[i] = p.Analysis
			builder.add(p)
		}
		group, evidence := j.Pipeline.Judge(analyses, &j.Context.sum)
		part.groups, found = append(part.groups, group), append(found, evidence)
	}
	part.members, part.evidence = builder.members, ner.JoinEvidence(j.evidenceRoom(), found...)
	return part
}

// distinct returns the posts that count, one for each id.
func (j Judge) distinct(posts []*Post, outcomes map[int64]Outcome) []*Post {
	kept, places := make([]*Post, 0, len(posts)), make(map[string]int, len(posts))
	for _, p := range posts {
		at, isCopy := places[p.ID]
		if counts := j.keeps(p.Analysis.Language(), p.Lang) && !j.Muted.Author(p.Author) && !j.Gone.Covers(p.ID, p.LocalID, p.Author, p.Time); !counts || !isCopy {
			if counts {
				if kept = append(kept, p); p.ID != "" {
					places[p.ID] = len(kept) - 1
				}
			}
			tell(outcomes, p.Joins, Outcome{Counted: 1})
			continue
		}
		first, second := min(p.Joins, kept[at].Joins), max(p.Joins, kept[at].Joins)
		tell(outcomes, kept[at].Joins, Outcome{Counted: -1})
		tell(outcomes, first, Outcome{Counted: 1})
		tell(outcomes, second, Outcome{Duplicate: 1})
		best := *slices.MinFunc([]*Post{p, kept[at]}, compareCopies)
		best.Joins, kept[at] = first, &best
	}
	return kept
}

func tell(outcomes map[int64]Outcome, window int64, more Outcome) {
	outcomes[window] = outcomes[window].plus(more)
}

func (o Outcome) plus(more Outcome) Outcome {
	return Outcome{o.Counted + more.Counted, o.Duplicate + more.Duplicate}
}

// compareCopies orders copies of one post: the earliest wins, then the longest. The other
// fields only make the choice independent of the order of arrival.
func compareCopies(a, b *Post) int {
	textA, textB := a.Analysis.Text(), b.Analysis.Text()
	return cmp.Or(
		a.Time.Compare(b.Time),
		cmp.Compare(utf8.RuneCountInString(textB), utf8.RuneCountInString(textA)),
		strings.Compare(textA, textB),
		strings.Compare(b.Author, a.Author),
		strings.Compare(b.Lang, a.Lang),
		strings.Compare(b.LocalID, a.LocalID),
		trueFirst(a.Repost, b.Repost),
		trueFirst(a.Sensitive, b.Sensitive),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
