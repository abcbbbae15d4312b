package story

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"time"

	"hybridseg/internal/strictmath"
)

const (
	maxTerms  = 500
	maxGroups = 32 // the bits of a groupSet

	// To lead a story a name needs a score, from posts that no stronger story has, that grows with the
	// log of the window's voices: more talk has more flukes. Words swing more than names, and say less.
	leastScore, scorePerLog, phraseFactor = 3, 1.1, 4
	phraseRise                            = 4
	// Names go first, unless a phrase is this much stronger. So two scorers are two stories, though
	// both are told with "goal", and the towns that felt an earthquake are one.
	nameAdvantage = 3

	// A term joins a group that has most of its posts, or many of them and far more than chance gives,
	// or some of them if the two began together.
	most, many, some, beyondChance = 0.5, 0.2, 0.12, 1.5
	together                       = 90 * time.Second
	// habit favours what the last window decided, so that a story does not flicker at a threshold.
	habit = 1.5
)

// A term is a Term while it is grouped.
type term struct {
	*Term
	letters []string // of its key, and then of its aliases
	weight  int64    // of its posts
	was     *trace   // the story that it was last in, if any
	course
	isGuest bool
	share   float64 // of its weight, in its group's core
	inStory []int32 // those of its posts that are its group's
	merit   float64 // for a title: its unusual voices in the story, by how much it says
}

func (t *term) isName() bool { return t.Kind == Entity }

func (t *term) priority() float64 {
	if t.isName() {
		return nameAdvantage * t.Score
	}
	return t.Score
}

// scoreOutside is the part of its score that is left without some share of its posts.
func (t *term) scoreOutside(share float64) float64 {
	return float64(t.Score * max(0, 1-float64(share*t.Voices)/max(t.Voices-t.Expected, 1)))
}

// A group is the terms of one story. Its core is the posts of its lead, and of the names that seldom
// occur without it. Only the core draws other names in, or a common word would chain all into one.
type group struct {
	terms []*term // the lead first
	// guests are copies of phrases that have more posts elsewhere, but that many of its own use. They may only title it.
	guests          []*term
	score           float64
	posts           []int32 // that are in no other group's
	distinct, parts []*term // those that could be members, and those of its title
	held            []uint8 // for each of posts, how many of the terms it holds
}

type groupSet uint32

func (s groupSet) first() int { return bits.TrailingZeros32(uint32(s)) }

// A cover says which groups have each post.
type cover struct {
	groups  []groupSet
	weights [maxGroups]int64
}

type grouper struct {
	posts      []Post
	total      int64 // weight
	leastScore float64
	groups     []*group
	core, all  cover
}

// groupTerms takes terms from the strongest down. Each joins a group, leads a new one or is dropped.
func groupTerms(w *Window, past traces) []*group {
	if len(w.Terms) == 0 {
		return nil
	}
	g := grouper{posts: w.Posts, core: cover{groups: make([]groupSet, len(w.Posts))}, all: cover{groups: make([]groupSet, len(w.Posts))}}
	var now int32
	for _, p := range w.Posts {
		g.total, now = g.total+int64(p.Weight), max(now, p.Offset)
	}
	g.leastScore = leastToLead(w)
	var phrases []*term
	for _, t := range strongestTerms(w, past, now) {
		if leads := g.place(t); !leads && !t.isName() {
			phrases = append(phrases, t)
		}
	}
	for _, t := range phrases { // its story's name may have come after it
		g.settle(t)
	}
	g.mergeGroups()
	g.sharePosts()
	return slices.DeleteFunc(g.groups, func(g *group) bool { return len(g.posts) == 0 })
}

func leastToLead(w *Window) float64 {
	return max(leastScore, scorePerLog*strictmath.Log(max(1, w.Voices)))
}

func strongestTerms(w *Window, past traces, now int32) []*term {
	terms := make([]*term, len(w.Terms))
	for i := range w.Terms {
		terms[i] = &term{Term: &w.Terms[i]}
	}
	slices.SortFunc(terms, func(a, b *term) int {
		return cmp.Or(cmp.Compare(b.priority(), a.priority()), len(b.Key)-len(a.Key), strings.Compare(a.Key, b.Key))
	})
	terms = terms[:min(len(terms), maxTerms)]
	for _, t := range terms {
		for _, key := range append([]string{t.Key}, t.Aliases...) {
			t.letters = append(t.letters, lettersOf(key))
		}
		for _, post := range t.Posts {
			t.weight += int64(w.Posts[post].Weight)
		}
		t.was, t.course = past.lastWith(t), courseOf(w, t, now)
	}
	return slices.DeleteFunc(terms, func(t *term) bool { return t.weight == 0 })
}

// place puts a name in its group, and only marks a phrase's posts. It reports whether the term leads.
func (g *grouper) place(t *term) (leads bool) {
	by := &g.all
	if t.isName() {
		by = &g.core
	}
	at, share, covered := g.closest(t, by)
	if at < 0 {
		if !g.mayLead(t) {
			return false
		}
		at, share, leads = len(g.groups), 1, true
		g.groups = append(g.groups, &group{score: t.scoreOutside(covered)})
	} else if t.isName() {
		g.groups[at].score += t.scoreOutside(covered)
	}
	g.mark(&g.all, at, t)
	if leads || t.isName() {
		t.share, g.groups[at].terms = share, append(g.groups[at].terms, t)
		if share >= most {
			g.mark(&g.core, at, t)
		}
	}
	return leads
}

// mayLead reports whether a term that joins no group is a story of its own. A word is none if it
// is often said of the stronger stories, or only a few times as common as usual.
func (g *grouper) mayLead(t *term) bool {
	at, _, explained := g.closest(t, &g.all)
	if t.isName() && at >= 0 && g.groups[at].terms[0].isName() && !t.beganWith(g.groups[at].terms[0]) {
		_, _, explained = g.closest(t, &g.core) // the next goal is told in the words of the last
	}
	score, rise := t.scoreOutside(explained), t.Voices/t.Expected
	if t.was != nil {
		score, rise = score*habit, rise*habit*habit
	}
	switch {
	case len(g.groups) == maxGroups:
		return false
	case t.isName():
		return score >= g.leastScore
	}
	_, _, inCores := g.closest(t, &g.core)
	return score >= phraseFactor*g.leastScore && rise >= phraseRise && inCores < many
}

// settle puts a phrase in the group whose core it is closest to.
func (g *grouper) settle(t *term) {
	shared, _ := g.overlaps(t, &g.core)
	home, _ := g.closestBy(t, &g.core, &shared)
	for at, group := range g.groups {
		share := float64(shared[at]) / float64(t.weight)
		if at == home {
			t.share, group.terms = share, append(group.terms, t)
		} else if t.Kind == Phrase && float64(shared[at]) >= some*float64(g.core.weights[at]) {
			guest := *t
			guest.share, guest.isGuest = share, true
			group.guests = append(group.guests, &guest)
		}
	}
}

// closest returns the group that a term joins, or -1, and the share of the term's weight that is in
// that group and in any.
func (g *grouper) closest(t *term, c *cover) (at int, share, covered float64) {
	shared, inAny := g.overlaps(t, c)
	at, share = g.closestBy(t, c, &shared)
	return at, share, float64(inAny) / float64(t.weight)
}

// overlaps returns the weight of a term's posts that each group has, and that any has.
func (g *grouper) overlaps(t *term, c *cover) (shared [maxGroups]int64, inAny int64) {
	for _, post := range t.Posts {
		set, weight := c.groups[post], int64(g.posts[post].Weight)
		if set != 0 {
			inAny += weight
		}
		for ; set != 0; set &= set - 1 {
			shared[set.first()] += weight
		}
	}
	return shared, inAny
}

func (g *grouper) closestBy(t *term, c *cover, shared *[maxGroups]int64) (at int, strongest float64) {
	at = -1
	for i, group := range g.groups {
		own := float64(shared[i]) / float64(t.weight)
		tie := max(own, float64(shared[i])/float64(c.weights[i]))
		chance := float64(c.weights[i]-shared[i]) / float64(max(g.total-t.weight, 1))
		if group.draws(t, tie, own >= beyondChance*chance) && (at < 0 || own > strongest) {
			at, strongest = i, own
		}
	}
	return at, strongest
}

// draws reports whether a term belongs. tie is the share of the smaller's posts that the other has too.
func (g *group) draws(t *term, tie float64, beyondChance bool) bool {
	lead := g.terms[0]
	if t.was != nil && t.was == lead.was {
		tie *= habit
	} else if t.was != nil && lead.was != nil && t.isName() {
		tie /= habit
	}
	switch {
	case slices.ContainsFunc(g.terms, func(other *term) bool { return (other == lead || t.isName() && other.isName()) && t.isFormOf(other) }):
		return true
	case t.beganWith(lead):
		return tie >= some || !t.isName() && !lead.isName() && t.repeats(lead)
	}
	return tie >= most || tie >= many && beyondChance
}

// isFormOf reports whether one term is part of another. They may share no posts, but are one thing if both burst.
func (t *term) isFormOf(other *term) bool {
	return hasWords(t.Key, other.Key) || hasWords(other.Key, t.Key)
}

func (t *term) beganWith(other *term) bool { return t.began().Sub(other.began()).Abs() <= together }

// began looks past the window's start, if the term's story does.
func (t *term) began() time.Time {
	if t.was != nil && t.fromTheStart {
		return time.UnixMilli(t.was.started)
	}
	return t.started
}

func (g *grouper) mark(c *cover, at int, t *term) {
	for _, post := range t.Posts {
		if c.groups[post]&(1<<at) == 0 {
			c.groups[post] |= 1 << at
			c.weights[at] += int64(g.posts[post].Weight)
		}
	}
}

// sharePosts gives a post to each group in whose core it is. One in no core goes to the first group
// that has a telling term of it.
func (g *grouper) sharePosts() {
	held, taken := make([]uint8, len(g.posts)), g.core.groups
	for at, group := range g.groups {
		for _, t := range slices.Concat(group.terms, group.guests) {
			for _, post := range t.Posts {
				if taken[post] == 0 && t.isTelling() && !t.isGuest {
					taken[post] = 1 << at
				}
				if taken[post]&(1<<at) == 0 {
					continue
				}
				if held[post] == 0 {
					group.posts = append(group.posts, post)
				}
				held[post], t.inStory = min(held[post]+1, typicalTerms), append(t.inStory, post)
			}
		}
		for _, post := range group.posts {
			group.held, held[post] = append(group.held, held[post]), 0
		}
	}
}

// isTelling reports whether most posts with a term are of its burst: neither usual talk nor copies of something else.
func (t *term) isTelling() bool {
	return t.isName() || 3*t.Expected <= t.Voices && float64(len(t.Posts)) <= 2*t.Voices
}

// A post with typicalTerms of a story's terms is surely about it.
const typicalTerms = 3

// typicalPosts returns the posts that hold the most of the group's terms, if there are enough to choose from.
func (g *group) typicalPosts() (posts []int32) {
	const enough = 10
	for terms := uint8(typicalTerms); terms > 0 && len(posts) < enough; terms-- {
		for i, held := range g.held {
			if held == terms {
				posts = append(posts, g.posts[i])
			}
		}
	}
	return posts
}
