package main

import (
	_ "embed"
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hybridseg/stream/post"
)

// statusTemplate is an invented v1.1 status with all the usual members: a user, a link and a photo.
//
//go:embed status.tmpl
var statusTemplate string

var statusEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// An encoding appends a post as the value of a Kafka record.
type encoding func([]byte, post.Post) []byte

func appendStatus(b []byte, p post.Post) []byte {
	text := gjson.AppendJSONString(nil, statusEscaper.Replace(p.Text))
	return fmt.Appendf(b, statusTemplate, p.ID, p.Author, text, p.Time.UnixMilli(), p.Time.Format(time.RubyDate))
}
