package trend

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"hybridseg/ner"
)

// A Mute is a set of names and authors to leave out. A nil Mute leaves out nothing.
type Mute struct {
	names, authors map[string]bool
	source         string
}

// Author reports whether an author's posts are left out.
func (m *Mute) Author(id string) bool {
	return m != nil && len(m.authors) > 0 && m.authors[foldAuthor(id)]
}

// Entity reports whether an entity is left out, by its key or by an alias.
func (m *Mute) Entity(e ner.Entity) bool {
	return m != nil && (m.name(e.Key) || slices.ContainsFunc(e.Aliases, m.name))
}

func (m *Mute) name(key string) bool { return m != nil && m.names[foldName(key)] }

// foldName drops spaces, so that muting a name also mutes its hashtag.
func foldName(key string) string { return strings.ReplaceAll(key, " ", "") }

func foldAuthor(id string) string { return strings.ToLower(strings.TrimPrefix(id, "@")) }

func parseMute(text string) (*Mute, error) {
	rows, err := splitRows(text)
	if err != nil {
		return nil, err
	}
	m := &Mute{names: map[string]bool{}, authors: map[string]bool{}, source: text}
	for _, r := range rows {
		for _, cell := range r.cells {
			m.add(cell)
		}
	}
	delete(m.names, "")
	delete(m.authors, "")
	return m, nil
}

// add takes an entry that does not say what it is for both a name and an author's id.
func (m *Mute) add(entry string) {
	label, rest, _ := strings.Cut(entry, ":")
	isName, isAuthor := !strings.HasPrefix(entry, "@"), true
	switch strings.ToLower(strings.TrimSpace(label)) {
	case "author", "author_id", "user", "account":
		entry, isName = strings.TrimSpace(rest), false
	case "name":
		entry, isAuthor = strings.TrimSpace(rest), false
	}
	if isName {
		m.names[foldName(ner.Key(entry))] = true
	}
	if isAuthor {
		m.authors[foldAuthor(entry)] = true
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
