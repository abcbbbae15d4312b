package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"golang.org/x/time/rate"

	"hybridseg/internal/codepoint"
	"hybridseg/ner"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// maxTagBytes keeps a visitor from taking the consumer's processor.
const maxTagBytes = 16 << 10

// A tagHandler reads one typed post as a window of its own and, if asked, also in the present window.
type tagHandler struct {
	*Site
	watcher *watcher
	bytes   *rate.Limiter
	busy    http.Handler
}

type tagResponse struct {
	Text string `json:"text"`
	tagging
	InWindow *taggingInWindow `json:"in_window,omitempty"`
}

type tagging struct {
	Segments []segment       `json:"segments"`
	Entities []trend.Mention `json:"entities"`
}

type taggingInWindow struct {
	Posts int `json:"posts"` // that the context was learned from
	tagging
}

type segment struct {
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

func (h tagHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if _, err := parseQuery(r, nil); err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	var request struct {
		Text     *string `json:"text"`
		Lang     string  `json:"lang"`
		InWindow bool    `json:"in_window"`
	}
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxTagBytes)).Decode(&request)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		refuse(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("the request is over %d KiB", maxTagBytes>>10))
		return
	}
	if err != nil || request.Text == nil {
		refuse(w, http.StatusBadRequest, `the request must be JSON such as {"text": "Off to Lisbon"}`)
		return
	}
	readings := 1
	if request.InWindow {
		readings++
	}
	if !spend(h.bytes, readings*len(*request.Text)) {
		h.busy.ServeHTTP(w, r)
		return
	}
	text := *request.Text
	if posts, _ := (post.Decoder{Format: post.Text}).Decode([]byte(text)); len(posts) == 1 { // a blank one stays as it is
		text = posts[0].Text
	}
	analysis := h.Engine.Pipeline.Analyze(text, request.Lang)
	response := tagResponse{Text: text, tagging: h.tag(analysis, nil)}
	if request.InWindow && !h.watcher.read().failed { // while Redis is away, the post can still be read alone
		ctx, cancel := context.WithTimeout(r.Context(), patience)
		defer cancel()
		if learned, posts, err := h.Source.Learned(ctx); err == nil {
			response.InWindow = &taggingInWindow{posts, h.tag(analysis, learned)}
		}
	}
	respond(w, http.StatusOK, response)
}

func (h tagHandler) tag(analysis *ner.Analysis, learned *ner.Context) tagging {
	text, result := analysis.Text(), h.Engine.Pipeline.RecognizeIn([]*ner.Analysis{analysis}, learned)
	tagged := tagging{[]segment{}, trend.Mentions(result, 0, text, h.Engine.Mute.Current())}
	if !h.Engine.Unfiltered {
		trend.MarkUnfit(tagged.Entities, analysis.Language())
	}
	points := codepoint.In(text)
	for _, span := range result.Segments(0) {
		tagged.Segments = append(tagged.Segments, segment{text[span.Start:span.End], points.Offset(span.Start), points.Offset(span.End)})
	}
	return tagged
}
