package ner

import (
	"cmp"
	"fmt"
	"slices"

	"hybridseg/ner/feature"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A Name is an entry of a user's own list. Its spellings are entities wherever they occur, in any
// case and as hashtags, except inside a longer name.
type Name struct {
	Name    string
	Type    string // other by default
	Aliases []string
}

// listedNames finds a user's names by the hashes of their spellings.
type listedNames struct {
	spellings map[lexicon.Hash]int32 // index into Config.Names, or onlyPrefix
	hashtags  map[string]int32       // by squashed key
	kinds     []uint8
}

const onlyPrefix = -1

// listedSalt keeps a user's names apart from those that the window finds.
const listedSalt lexicon.Hash = 0x27d4eb2f165667c5

// A listing is a place where a post has one of the user's names.
type listing struct{ start, len, name int32 }

func (p *Pipeline) list(names []Name) error {
	l := listedNames{spellings: map[lexicon.Hash]int32{}, hashtags: map[string]int32{}}
	var post feature.Post
	for i, name := range names {
		kind := cmp.Or(name.Type, Other)
		if !slices.Contains(p.types, kind) {
			p.types = append(p.types, kind)
		}
		if len(p.types) > maxTypes {
			return fmt.Errorf("the names have more than %d types", maxTypes)
		}
		l.kinds = append(l.kinds, uint8(slices.Index(p.types, kind)))
		for _, spelling := range append([]string{name.Name}, name.Aliases...) {
			p.reader.Read(&post, spelling)
			var h lexicon.Hash
			for _, w := range post.Words {
				if _, seen := l.spellings[h]; !seen && h != 0 {
					l.spellings[h] = onlyPrefix
				}
				h = h.Then(listedHash(w))
			}
			if other, seen := l.spellings[h]; seen && other != onlyPrefix && Key(names[other].Name) != Key(name.Name) {
				return fmt.Errorf("%q is listed both for %q and for %q", spelling, names[other].Name, name.Name)
			} else if h == 0 || slices.ContainsFunc(post.Words, isAddress) {
				return fmt.Errorf("%q cannot be a name: it is empty, or holds a handle or a link", spelling)
			}
			l.spellings[h], l.hashtags[squash(Key(spelling))] = int32(i), int32(i)
		}
	}
	p.listed = l
	return nil
}

const maxTypes = 255

func isAddress(w *feature.Word) bool { return w.Kind == token.Handle || w.Kind == token.Link }

// listedHash keeps a cashtag or hashtag from passing for a word of a longer name.
func listedHash(w *feature.Word) lexicon.Hash {
	if w.Kind == token.Hashtag {
		return w.Hash ^ hashtagSalt
	}
	return w.Hash
}

// findListed records the longest listed names in a post, and takes them from the segmenter.
func (p *Pipeline) findListed(post *feature.Post, d *details) {
	if len(p.config.Names) == 0 {
		return
	}
	for start := 0; start < len(post.Words); start++ {
		found := listing{start: int32(start)}
		if w := post.Words[start]; w.Kind == token.Hashtag {
			if name, ok := p.listed.hashtags[squash(w.Key)]; ok {
				found.len, found.name = 1, name
			}
		}
		var h lexicon.Hash
		for i, w := range post.Words[start:] {
			h = h.Then(listedHash(w))
			name, ok := p.listed.spellings[h]
			if !ok {
				break
			} else if name != onlyPrefix {
				found.len, found.name = int32(i+1), name
			}
		}
		if found.len > 0 && !d.insideLongerName(found) {
			d.listings = append(d.listings, found)
			d.exclude(start, int(found.len))
			start += int(found.len) - 1
		}
	}
}

// insideLongerName reports whether the tagger is sure of a known name around the listing, as of
// "Manchester City" when the user lists "Manchester".
func (d *details) insideLongerName(l listing) bool {
	const sure = 255 * 0.7
	for length := int(l.len) + 1; length <= lexicon.MaxWords; length++ {
		for start := max(0, int(l.start+l.len)-length); start <= int(l.start); start++ {
			if d.units[start].startsKnown(length) && float64(totalProbability(d.guessesOn(start, length))) >= sure {
				return true
			}
		}
	}
	return false
}

// addListed adds the mentions of the user's names.
func (w *window) addListed() {
	if len(w.config.Names) == 0 {
		return
	}
	ids := map[int32]int32{}
	for d := range w.docs {
		for _, l := range w.docs[d].listings {
			id, ok := ids[l.name]
			if !ok {
				id, ids[l.name] = int32(len(w.names)), int32(len(w.names))
				w.names = append(w.names, name{identity: identity{hash: listedSalt.Then(lexicon.Hash(l.name)), listed: &w.config.Names[l.name]}})
			}
			place := place{doc: int32(d), start: l.start, len: l.len, name: id}
			w.found = append(w.found, finding{place, w.listed.kinds[l.name], 1})
		}
	}
}
