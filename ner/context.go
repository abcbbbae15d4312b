package ner

import (
	"errors"

	"hybridseg/internal/envelope"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/ledger"
	"hybridseg/ner/internal/mention"
)

// Evidence is what some posts add to their window's statistics: their wordings, the occurrences, votes
// and segments of their phrases, and what the judge pools of their names. Its entries are whole
// numbers by hash, and hold no text. The zero Evidence is empty, and only UnmarshalBinary changes one.
type Evidence struct{ sheet ledger.Sheet }

var evidenceFormat = envelope.Format{Name: "evidence", Magic: "HSEG-EVD", Version: 1}

// Len returns the number of entries.
func (e *Evidence) Len() int { return e.sheet.Len() }

// AppendBinary appends the form that UnmarshalBinary reads. Equal evidence gives equal bytes.
func (e *Evidence) AppendBinary(b []byte) ([]byte, error) {
	return append(b, evidenceFormat.Seal(e.sheet.Append(nil))...), nil
}

// UnmarshalBinary reads what AppendBinary wrote, and keeps none of data.
func (e *Evidence) UnmarshalBinary(data []byte) error {
	body, _, err := evidenceFormat.Open(data)
	if err != nil {
		return err
	}
	sheet, ok := ledger.Decode(body)
	if !ok {
		return errors.New("the evidence is damaged")
	}
	e.sheet = sheet
	return nil
}

// JoinEvidence returns the sum of some evidence, cut to the most entries: those on what occurs most
// often. The order of all does not affect it.
func JoinEvidence(most int, all ...*Evidence) *Evidence {
	sheets := make([]*ledger.Sheet, len(all))
	for i, e := range all {
		sheets[i] = &e.sheet
	}
	return &Evidence{ledger.Join(most, sheets...)}
}

// A Context is a running sum of evidence, such as that of a window's earlier posts. The zero Context
// is empty. Any number of Judge calls may read it at once, but not while it changes.
type Context struct {
	sum     ledger.Sum
	lessons mention.Lessons
}

// Add adds evidence, in time that follows its size alone.
func (c *Context) Add(e *Evidence) { c.sum.Add(&e.sheet) }

// Remove exactly undoes the adding of equal evidence.
func (c *Context) Remove(e *Evidence) { c.sum.Remove(&e.sheet) }

// Teach replaces the names, with their types, that are taken for names however they are written.
func (c *Context) Teach(types map[string]string) { c.lessons = mention.NewLessons(types) }

// Judge splits and judges some posts now, by their own statistics and the context's, which may be nil.
// It returns them ready for RecognizeGroups, and what they add to the context: a wording that it has
// already heard adds nothing. Time and memory follow the posts alone, so give it about PartPosts at most.
func (p *Pipeline) Judge(posts []*Analysis, context *Context) (*Group, *Evidence) {
	whole := &part{posts: make([]analysis.Stored, len(posts))}
	for i, a := range posts {
		whole.posts[i] = a.stored
	}
	w := p.find(whole, context)
	defer p.release(w)
	whole.summary.FindPhrases(w)
	return judgedGroup(whole.summary, whole.textOf), &Evidence{mention.Added(w)}
}
