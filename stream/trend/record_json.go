package trend

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"hybridseg/internal/jsontext"
)

// A RecordEncoder gives the bytes that encoding/json would. It is written out because a window can
// have as many records as posts, and reflection is several times slower. The zero value is ready.
type RecordEncoder struct {
	start, end time.Time
	bounds     []byte // those two, as the last record had them
}

// Append appends a record.
func (e *RecordEncoder) Append(b []byte, r *Record) []byte {
	if e.bounds == nil || e.start != r.WindowStart || e.end != r.WindowEnd { // not Equal: the zone is written too
		e.start, e.end = r.WindowStart, r.WindowEnd
		e.bounds = r.WindowStart.AppendFormat(append(e.bounds[:0], `{"window_start":"`...), time.RFC3339Nano)
		e.bounds = r.WindowEnd.AppendFormat(append(e.bounds, `","window_end":"`...), time.RFC3339Nano)
	}
	b = strconv.AppendBool(append(append(b, e.bounds...), `","final":`...), r.Final)
	b = jsontext.AppendString(append(b, `,"id":`...), r.ID)
	if len(r.FormerIDs) > 0 {
		b = append(appendStrings(append(b, `,"former_ids":[`...), r.FormerIDs), ']')
	}
	b = jsontext.AppendString(append(b, `,"key":`...), r.Key)
	b = jsontext.AppendString(append(b, `,"name":`...), r.Name)
	b = jsontext.AppendString(append(b, `,"type":`...), r.Type)
	b = appendIfAny(b, `,"subtype":`, r.Subtype)
	b = appendIfAny(b, `,"wikipedia":`, r.Wikipedia)
	b = appendIfAny(b, `,"wikidata":`, r.Wikidata)
	b = appendIfAny(b, `,"description":`, r.Description)
	b = jsontext.AppendFloat(append(b, `,"confidence":`...), r.Confidence)
	b = jsontext.AppendInt(append(b, `,"posts":`...), r.Posts)
	b = jsontext.AppendInt(append(b, `,"reposts":`...), r.Reposts)
	b = jsontext.AppendInt(append(b, `,"authors":`...), r.Authors)
	b = appendLanguages(b, r.Languages)
	b = jsontext.AppendFloat(append(b, `,"voices":`...), r.Voices)
	b = jsontext.AppendFloat(append(b, `,"expected":`...), r.Expected)
	b = jsontext.AppendFloat(append(b, `,"score":`...), r.Score)
	b = jsontext.AppendInt(append(b, `,"rank":`...), r.Rank)
	if r.Sensitive {
		b = append(b, `,"sensitive":true`...)
	}
	if !r.TrendingSince.IsZero() {
		b = append(r.TrendingSince.AppendFormat(append(b, `,"trending_since":"`...), time.RFC3339Nano), '"')
	}
	if r.Warming {
		b = append(b, `,"warming":true`...)
	}
	b = appendStrings(append(b, `,"aliases":[`...), r.Aliases)
	b = appendStrings(append(b, `],"related":[`...), r.Related)
	b = appendStrings(append(b, `],"sample_ids":[`...), r.SampleIDs)
	b = jsontext.AppendInt(append(b, `],"window_posts":`...), r.WindowPosts)
	b = jsontext.AppendInt(append(b, `,"window_entities":`...), r.WindowEntities)
	return append(b, '}')
}

func appendIfAny(b []byte, label, value string) []byte {
	if value == "" {
		return b
	}
	return jsontext.AppendString(append(b, label...), value)
}

func appendLanguages(b []byte, authors map[string]int) []byte {
	if len(authors) == 0 {
		return b
	}
	langs := slices.AppendSeq(make([]string, 0, 8), maps.Keys(authors))
	slices.Sort(langs)
	b = append(b, `,"languages":{`...)
	for _, lang := range langs {
		b = append(jsontext.AppendInt(append(jsontext.AppendString(b, lang), ':'), authors[lang]), ',')
	}
	return append(b[:len(b)-1], '}')
}

func appendStrings(b []byte, list []string) []byte {
	for i, s := range list {
		if i > 0 {
			b = append(b, ',')
		}
		b = jsontext.AppendString(b, s)
	}
	return b
}
