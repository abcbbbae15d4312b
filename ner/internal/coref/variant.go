package coref

import (
	"cmp"
	"strings"
	"unicode"

	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/mention"
	"hybridseg/segment/lexicon"
)

// A variant is a name that the window mentions. Its counts include those that are merged into it.
type variant struct {
	mention.FoundName
	mentions   float64   // in texts that are not repeats, and a little for those that are
	confidence float64   // added up likewise, in steps of 1/confidenceSteps
	types      []float64 // mentions by type

	inSeveralParts bool
	abroad         []usage // of the name itself, in languages other than English

	own  float64 // mentions, before any merge
	rank int32   // by those

	senses []sense // what the knowledge base says that it may stand for
	link   *sense  // the likeliest of them, or nil
	chance float64 // that the link is right

	parent    *variant // the one that it is merged into
	next      *variant // in a ring of all the names of its entity; nil while it is alone
	shortForm bool
	retyped   bool
	entity    int32 // index into Resolution.Entities, if it has no parent
}

func (v *variant) root() *variant {
	for v.parent != nil {
		v = v.parent
	}
	return v
}

// members yields all the names of v's entity.
func (v *variant) members(yield func(*variant) bool) {
	for member := v; yield(member) && member.next != nil && member.next != v; {
		member = member.next
	}
}

func (v *variant) isMerged() bool { return v.parent != nil }

func (v *variant) lastWord() string { return v.Words[len(v.Words)-1] }

func (v *variant) commonestType() entitytype.ID {
	best := 0
	for id, count := range v.types {
		if count > v.types[best] {
			best = id
		}
	}
	return entitytype.ID(best)
}

// capitalsShare returns the share of a name's mentions that are written all in capitals.
func (v *variant) capitalsShare() float32 {
	var capitals, all int32
	for _, s := range v.Spellings {
		if all += s.Count; v.Capitals && !strings.ContainsFunc(s.Text, unicode.IsLower) {
			capitals += s.Count
		}
	}
	return float32(capitals) / float32(max(1, all))
}

// isKnown reports whether the lexicon has the name, which then is no slip for another.
func (v *variant) isKnown() bool {
	return v.Frequency > 0 || v.Lists&(lexicon.Typed|lexicon.Popular) != 0
}

func (v *variant) isKnownPerson() bool {
	return v.Lists&(lexicon.Person|lexicon.Popular) != 0 || v.Keyphraseness != 0 || v.isSure()
}

// mergeInto makes v an alias of other, which keeps its own spellings for its name.
func (v *variant) mergeInto(other *variant) {
	if v, other = v.root(), other.root(); v == other {
		return
	}
	v.parent = other
	v.next, other.next = cmp.Or(other.next, other), cmp.Or(v.next, v)
	other.mentions += v.mentions
	other.confidence += v.confidence
	for id, count := range v.types {
		other.types[id] += count
	}
}

// becomeShortFor is mergeInto for a name whose mentions all take the full name's type.
func (v *variant) becomeShortFor(full *variant, as entitytype.ID) {
	v.takeType(as)
	v.shortForm = true
	v.mergeInto(full)
}

// takeType overrules the tagger on all of v's mentions.
func (v *variant) takeType(as entitytype.ID) {
	clear(v.types)
	v.types[as], v.retyped = v.mentions, true
}

// unite merges the rarer of two variants into the commoner.
func (v *variant) unite(other *variant) {
	if v.root().mentions > other.root().mentions {
		v, other = other, v
	}
	v.mergeInto(other)
}
