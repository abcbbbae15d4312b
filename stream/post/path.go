package post

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A path is a key or a column's name, or the start of one. Paths form a tree with a branch for each
// letter, so that most of a record's keys, which we have no use for, are passed over after two or three.
type path struct {
	next     [letters + 1]*path
	known    bool // it is a whole name
	name     string
	scalar   [len(shapes)]meaning
	compound [len(shapes)]meaning // of an object or a list
	marks    []mark
	leads    bool // longer paths go through it
	nests    bool // it may hold an object that is read by itself
}

// A meaning is the field that a path stands for. Of two paths for a field, the lower rank wins.
type meaning struct {
	field field
	rank  uint8 // 0 for a name that the user gave
}

// columnRank is the first rank of the columnPaths.
const columnRank = 100

// A mark shows a shape, by a value that starts with prefix.
type mark struct {
	shape  int
	prefix string
}

// knownPaths returns the root of all the shapes' paths.
var knownPaths = sync.OnceValue(func() *path {
	x := &path{}
	for s, shape := range shapes {
		for text := range strings.FieldsSeq(shape.marks) {
			name, prefix, _ := strings.Cut(text, "=")
			p := x.add(name)
			p.marks = append(p.marks, mark{s, prefix})
		}
	}
	for s := range shapes {
		x.addMeanings(&shapes[s].paths, 1, s, s+1)
	}
	for i := range commonPaths {
		x.addMeanings(&commonPaths[i], 20*(i+1), 0, len(shapes))
	}
	x.addMeanings(&columnPaths, columnRank, 0, len(shapes))
	return x
})

func (x *path) add(name string) *path {
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		x.add(name[:dot]).leads = true
	}
	for i := range len(name) {
		if letter := letterAt(name, i); letter != ignored {
			if x.next[letter] == nil {
				x.next[letter] = &path{}
			}
			x = x.next[letter]
		}
	}
	x.known, x.name = true, name
	return x
}

// addMeanings gives paths their meanings in a range of shapes, where they have none yet.
func (x *path) addMeanings(all *paths, firstRank, from, to int) {
	for f, names := range all {
		for i, name := range strings.Fields(names) {
			p := x.add(name)
			p.nests = p.nests || field(f) >= firstNested
			meanings := &p.scalar
			if field(f) >= firstStructured {
				meanings = &p.compound
			}
			for s := from; s < to; s++ {
				if meanings[s].field == noField {
					meanings[s] = meaning{field(f), uint8(firstRank + i)}
				}
			}
		}
	}
}

// The branches of a path: the letters and digits, and then these.
const (
	underscore = 36 + iota
	letters    // any other letter, which no path has
	ignored
)

var branches = func() (of [256]uint8) {
	for c := range of {
		if i := strings.IndexRune("abcdefghijklmnopqrstuvwxyz0123456789", unicode.ToLower(rune(c))); i >= 0 {
			of[c] = uint8(i)
		} else if of[c] = ignored; c >= utf8.RuneSelf {
			of[c] = letters
		}
	}
	return of
}()

// letterAt folds case, and ignores spaces and punctuation.
func letterAt(name string, i int) uint8 {
	if i == 0 && (name == "_id" || strings.HasPrefix(name, "_id.$")) { // MongoDB's own, which stands beside the post's
		return underscore
	}
	return branches[name[i]]
}

// Columns names the columns or JSON keys of an input that does not use the usual names.
// An empty name leaves the usual ones in force.
type Columns struct{ ID, Time, Author, Text, Lang string }

func (c *Columns) byField() [fieldLang + 1]*string {
	return [...]*string{noField: new(string), fieldID: &c.ID, fieldTime: &c.Time, fieldAuthor: &c.Author, fieldText: &c.Text, fieldLang: &c.Lang}
}

// givenPaths stand for the Columns.
var givenPaths = sync.OnceValue(func() *[fieldLang + 1]path {
	var given [fieldLang + 1]path
	for f := range given {
		for s := range shapes {
			given[f].scalar[s].field = field(f)
		}
	}
	user := knownPaths()
	for _, c := range "user" {
		user = user.next[branches[c]]
	}
	given[fieldAuthor].next, given[fieldAuthor].leads = user.next, true // for a dict
	return &given
})

// find returns the path of a name that the user gave, or nil.
func (c *Columns) find(name string) *path {
	for f, given := range c.byField() {
		if *given != "" && strings.EqualFold(*given, strings.TrimSpace(name)) {
			return &givenPaths()[f]
		}
	}
	return nil
}
