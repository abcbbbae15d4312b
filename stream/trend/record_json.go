package trend

import (
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

// AppendJSON appends the bytes that encoding/json would give. It is written out because a window
// can have as many records as posts, and reflection is several times slower.
func (r *Record) AppendJSON(b []byte) []byte {
	b = r.WindowStart.AppendFormat(append(b, `{"window_start":"`...), time.RFC3339Nano)
	b = r.WindowEnd.AppendFormat(append(b, `","window_end":"`...), time.RFC3339Nano)
	b = strconv.AppendBool(append(b, `","final":`...), r.Final)
	b = appendString(b, `,"key":`, r.Key)
	b = appendString(b, `,"name":`, r.Name)
	b = appendString(b, `,"type":`, r.Type)
	if r.Subtype != "" {
		b = appendString(b, `,"subtype":`, r.Subtype)
	}
	b = appendFloat(b, `,"confidence":`, r.Confidence)
	b = appendInt(b, `,"posts":`, r.Posts)
	b = appendInt(b, `,"reposts":`, r.Reposts)
	b = appendInt(b, `,"authors":`, r.Authors)
	b = appendFloat(b, `,"voices":`, r.Voices)
	b = appendFloat(b, `,"expected":`, r.Expected)
	b = appendFloat(b, `,"score":`, r.Score)
	b = appendInt(b, `,"rank":`, r.Rank)
	if r.Warming {
		b = append(b, `,"warming":true`...)
	}
	b = appendStrings(b, `,"aliases":`, r.Aliases)
	b = appendStrings(b, `,"related":`, r.Related)
	b = appendStrings(b, `,"sample_ids":`, r.SampleIDs)
	b = appendInt(b, `,"window_posts":`, r.WindowPosts)
	b = appendInt(b, `,"window_entities":`, r.WindowEntities)
	return append(b, '}')
}

func appendString(b []byte, prefix, s string) []byte {
	return gjson.AppendJSONString(append(b, prefix...), s)
}

func appendInt(b []byte, prefix string, n int) []byte {
	return strconv.AppendInt(append(b, prefix...), int64(n), 10)
}

func appendFloat(b []byte, prefix string, x float64) []byte {
	return strconv.AppendFloat(append(b, prefix...), x, 'f', -1, 64)
}

func appendStrings(b []byte, prefix string, list []string) []byte {
	b = append(append(b, prefix...), '[')
	separator := ""
	for _, s := range list {
		b, separator = appendString(b, separator, s), ","
	}
	return append(b, ']')
}
