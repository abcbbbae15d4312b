package trend

import (
	"hash/maphash"
	"strings"
	"time"
	"unicode/utf8"

	"hybridseg/internal/intern"
	"hybridseg/ner/lang"
)

// A member is what is kept of a post once it has been judged. A window may hold millions.
type member struct {
	at      int64  // in nanoseconds since its pane's start
	labels  string // its id, its local id and its author, end to end
	wording uint64
	shape   shape

	idHash, authorHash uint64 // 0 for none. They differ from one process to the next.
	localIDHash        uint32

	checksum          uint32 // of its text
	length            int32  // of its text, in code points
	joins             int32  // the first window that it is in, less its pane
	idEnd, localIDEnd uint16 // in labels
	lang              langCode
	repost, sensitive bool
}

func (m *member) id() string      { return m.labels[:m.idEnd] }
func (m *member) localID() string { return m.labels[m.idEnd:m.localIDEnd] }
func (m *member) author() string  { return m.labels[m.localIDEnd:] }

var hashSeed = maphash.MakeSeed()

func hashLabel(label string) uint64 {
	if label == "" {
		return 0
	}
	return maphash.String(hashSeed, label)
}

func (m *member) hashLabels() {
	m.idHash, m.localIDHash, m.authorHash = hashLabel(m.id()), uint32(hashLabel(m.localID())), hashLabel(m.author())
}

// A langCode is a language's usual code, or all zeros if a post's is unknown.
type langCode [3]byte

func codeOf(language string) (code langCode) {
	if language != lang.Unknown {
		copy(code[:], language)
	}
	return code
}

func (c langCode) String() string { return strings.TrimRight(string(c[:]), "\x00") }

// A memberBuilder makes members whose labels share one block of memory.
type memberBuilder struct {
	members []member
	pane    int64
	start   time.Time
	labels  strings.Builder
	shaper
	texts  intern.Table // so that a text's copies take its shape
	firsts []int        // for each of those, its first member
}

func newMemberBuilder(windows Windows, cohort Cohort, posts []*Post) *memberBuilder {
	b := &memberBuilder{members: make([]member, 0, len(posts)), pane: cohort.Pane, start: windows.Start(cohort.Pane), texts: intern.New(len(posts))}
	size := 0
	for _, p := range posts {
		size += len(p.ID) + len(p.LocalID) + len(p.Author)
	}
	b.labels.Grow(size)
	return b
}

func (b *memberBuilder) add(p *Post) {
	from, text := b.labels.Len(), p.Analysis.Text()
	for _, label := range [...]string{p.ID, p.LocalID, p.Author} {
		b.labels.WriteString(label)
	}
	m := member{
		at: int64(p.Time.Sub(b.start)), labels: b.labels.String()[from:], idEnd: uint16(len(p.ID)), localIDEnd: uint16(len(p.ID) + len(p.LocalID)),
		wording: p.Analysis.Wording(), checksum: checksumOf(text), length: int32(utf8.RuneCountInString(text)),
		joins: int32(p.Joins - b.pane), lang: codeOf(p.Analysis.Language()), repost: p.Repost, sensitive: p.Sensitive,
	}
	if same, met := b.texts.Find(hashLabel(text)); met && b.members[b.firsts[same]].lang == m.lang {
		m.shape = b.members[b.firsts[same]].shape
	} else if m.shape = b.shapeOf(text, p.Analysis.Language()); !met {
		b.texts.Add(hashLabel(text))
		b.firsts = append(b.firsts, len(b.members))
	}
	m.hashLabels()
	b.members = append(b.members, m)
}
