package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"golang.org/x/time/rate"

	"hybridseg/internal/codepoint"
	"hybridseg/ner"
	"hybridseg/stream/trend"
)

// maxTagBytes keeps a visitor from taking the consumer's processor.
const maxTagBytes = 16 << 10

// A tagHandler treats one typed post as a window of its own.
type tagHandler struct {
	engine *trend.Engine
	bytes  *rate.Limiter
	busy   http.Handler
}

type tagResponse struct {
	Text     string          `json:"text"`
	Segments []segment       `json:"segments"`
	Entities []trend.Mention `json:"entities"`
}

type segment struct {
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

func (h tagHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct{ Text *string }
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxTagBytes)).Decode(&request)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		refuse(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("the request is over %d KiB", maxTagBytes>>10))
		return
	}
	if err != nil || request.Text == nil {
		refuse(w, http.StatusBadRequest, `the request must be JSON such as {"text": "Off to Lisbon"}`)
		return
	}
	if !spend(h.bytes, len(*request.Text)) {
		h.busy.ServeHTTP(w, r)
		return
	}
	text, pipeline := *request.Text, h.engine.Pipeline
	result := pipeline.Recognize([]*ner.Analysis{pipeline.Analyze(text, "")})
	response := tagResponse{text, []segment{}, trend.Mentions(result, 0, text, h.engine.Mute.Current())}
	points := codepoint.In(text)
	for _, span := range result.Segments(0) {
		response.Segments = append(response.Segments, segment{text[span.Start:span.End], points.Offset(span.Start), points.Offset(span.End)})
	}
	respond(w, http.StatusOK, response)
}
