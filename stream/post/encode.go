package post

import (
	"strconv"
	"time"

	"hybridseg/internal/jsontext"
)

// AppendRecord appends a post or a retraction as a plain JSON record, with no newline, that decodes
// to the same.
func AppendRecord(b []byte, p Post) []byte {
	switch p.Retracts {
	case OnePost:
		b = appendNullable(append(b, `{"delete":{"id":`...), p.ID)
	case Account:
		b = appendNullable(append(b, `{"delete":{"account":`...), p.Author)
	case Nothing:
		p.Text = escape(p.Text)
		b = AppendFields(append(b, '{'), p)
	}
	if p.LocalID != "" {
		b = jsontext.AppendString(append(b, `,"local_id":`...), p.LocalID)
	}
	if p.Retracts != Nothing {
		b = append(appendTime(append(b, `,"at":`...), p.Time), '}')
	}
	return append(b, '}')
}

// AppendFields appends a post as the members of a JSON object, with null for what is unknown.
func AppendFields(b []byte, p Post) []byte {
	if p.EditID == "" {
		b = appendNullable(append(b, `"id":`...), p.ID)
	} else {
		b = appendNullable(append(b, `"id":`...), p.EditID)
		b = appendNullable(append(b, `,"edit_of":`...), p.ID)
	}
	b = appendTime(append(b, `,"created_at":`...), p.Time)
	b = appendNullable(append(b, `,"author_id":`...), p.Author)
	b = appendNullable(append(b, `,"lang":`...), p.Lang)
	b = strconv.AppendBool(append(b, `,"repost":`...), p.Repost)
	if p.Sensitive {
		b = append(b, `,"sensitive":true`...)
	}
	return jsontext.AppendString(append(b, `,"text":`...), p.Text)
}

func appendNullable(b []byte, s string) []byte {
	if s == "" {
		return append(b, "null"...)
	}
	return jsontext.AppendString(b, s)
}

// appendTime writes milliseconds, as Twitter does, unless that would lose digits.
func appendTime(b []byte, t time.Time) []byte {
	if t.IsZero() {
		return append(b, "null"...)
	}
	if b = append(b, '"'); t.Nanosecond()%int(time.Millisecond) != 0 {
		return append(t.UTC().AppendFormat(b, time.RFC3339Nano), '"')
	}
	b = t.UTC().AppendFormat(b, time.RFC3339) // several times as fast as any layout with milliseconds
	millis := t.Nanosecond() / int(time.Millisecond)
	return append(b[:len(b)-1], '.', '0'+byte(millis/100), '0'+byte(millis/10%10), '0'+byte(millis%10), 'Z', '"')
}
