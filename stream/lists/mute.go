package lists

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"hybridseg/ner"
	"hybridseg/stream/internal/tabular"
)

// A Mute is a set of names and authors to leave out. A nil Mute leaves out nothing.
type Mute struct {
	names, authors map[string]bool
	source, digest string
}

// Author reports whether an author's posts are left out.
func (m *Mute) Author(id string) bool {
	return m != nil && len(m.authors) > 0 && m.authors[foldAuthor(id)]
}

// AuthorsDigest is the same for lists that leave out the same authors.
func (m *Mute) AuthorsDigest() string {
	if m == nil {
		return ""
	}
	return m.digest
}

// Entity reports whether an entity is left out, by any of its names, its id or its link.
func (m *Mute) Entity(e ner.Entity) bool {
	return m != nil && (m.Name(e.Key) || slices.ContainsFunc(e.Aliases, m.Name) ||
		slices.ContainsFunc([]string{e.ID, e.Wikipedia, e.Wikidata}, func(label string) bool { return m.names[foldName(ner.Key(label))] }))
}

// Name reports whether a key is left out, as it is or as the plural of a muted name.
func (m *Mute) Name(key string) bool {
	const shortestStem = 3 // "bus" is no plural of "BU"
	if m == nil || len(m.names) == 0 {
		return false
	}
	key = foldName(key)
	for _, ending := range [...][2]string{{"s", ""}, {"'s", ""}, {"es", ""}, {"ies", "y"}} {
		if stem, plural := strings.CutSuffix(key, ending[0]); plural && len(stem) >= shortestStem && m.names[stem+ending[1]] {
			return true
		}
	}
	return m.names[key]
}

// foldName drops spaces, so that muting a name also mutes its hashtag.
func foldName(key string) string { return strings.ReplaceAll(key, " ", "") }

func foldAuthor(id string) string { return strings.ToLower(strings.TrimPrefix(id, "@")) }

func parseMute(text string) (*Mute, error) {
	rows, err := readRows(text, rateMuteHeader)
	if err != nil {
		return nil, err
	}
	m := &Mute{names: map[string]bool{}, authors: map[string]bool{}, source: text}
	for _, r := range rows {
		kind := kindOf(r.cells[0]) // as in "author,12345"
		for column, cell := range r.cells {
			if column >= len(r.header) || !isRemarkHeading(r.header[column]) {
				m.add(cell, kind)
			}
		}
	}
	delete(m.names, "")
	delete(m.authors, "")
	m.digest = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", slices.Sorted(maps.Keys(m.authors)))))
	return m, nil
}

// A muteKind is what an entry is said to be. One that does not say is both.
type muteKind int

const (
	nameOrAuthor muteKind = iota
	nameOnly
	authorOnly
)

func kindOf(label string) muteKind {
	switch strings.TrimSuffix(strings.ToLower(strings.TrimSpace(label)), "s") {
	case "author", "author_id", "user", "account":
		return authorOnly
	case "name":
		return nameOnly
	}
	return nameOrAuthor
}

func isLabel(cell string) bool { return kindOf(cell) != nameOrAuthor }

// rateMuteHeader knows a header by its column of remarks. Without one, every cell is an entry anyway.
func rateMuteHeader(names []string) int {
	if slices.ContainsFunc(names, isRemarkHeading) && slices.ContainsFunc(names, isLabel) {
		return tabular.Sure
	}
	return 0
}

func isRemarkHeading(cell string) bool {
	return slices.Contains([]string{"reason", "note", "comment", "date"}, strings.TrimSuffix(strings.ToLower(cell), "s"))
}

func (m *Mute) add(cell string, kind muteKind) {
	if label, rest, found := strings.Cut(cell, ":"); found && isLabel(label) {
		cell, kind = strings.TrimSpace(rest), kindOf(label)
	}
	if strings.HasPrefix(cell, "@") {
		for _, author := range strings.FieldsFunc(cell, func(r rune) bool { return r == ' ' || partsEntries(r) }) {
			m.authors[foldAuthor(author)] = true
		}
		return
	}
	if kind != nameOnly {
		m.authors[foldAuthor(cell)] = true
	}
	if kind != authorOnly {
		m.names[foldName(ner.Key(cell))] = true
	}
}

// A MuteFile is a mute list that can be read again while it is in use.
type MuteFile struct {
	path    string
	current atomic.Pointer[Mute]
}

// OpenMute reads a mute list.
func OpenMute(path string) (*MuteFile, error) {
	f := &MuteFile{path: path}
	if _, err := f.Reload(); err != nil {
		return nil, err
	}
	return f, nil
}

// Current returns the list as last read. A nil MuteFile has a nil list.
func (f *MuteFile) Current() *Mute {
	if f == nil {
		return nil
	}
	return f.current.Load()
}

// Reload reads the file again. After an error the last list stays in force.
func (f *MuteFile) Reload() (changed bool, err error) {
	if f == nil {
		return false, nil
	}
	// A pipe can be read only once, and would then seem to be an empty list.
	if info, err := os.Stat(f.path); err == nil && !info.Mode().IsRegular() && f.Current() != nil {
		return false, nil
	}
	// Contents are compared, as a file's size and time can stay the same through an edit.
	text, err := readList(f.path)
	if old := f.Current(); err != nil || old != nil && old.source == text {
		return false, err
	}
	mute, err := parseMute(text)
	if err != nil {
		return false, fmt.Errorf("%s: %w", f.path, err)
	}
	f.current.Store(mute)
	return true, nil
}
