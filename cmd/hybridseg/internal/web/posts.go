package web

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"hybridseg/stream/post"
)

// An Audience is who may read posts' text.
type Audience string

// The audiences. The zero value is Nobody.
const (
	Nobody   Audience = "nobody"
	Loopback Audience = "loopback"
	Anyone   Audience = "anyone"
)

// includes takes a request to be local only if it also asks for a local name, since any site can
// point a name of its own at loopback, and if no proxy says that it has passed it on.
func (a Audience) includes(r *http.Request) bool {
	if a != Loopback {
		return a == Anyone
	}
	peer, _, _ := net.SplitHostPort(r.RemoteAddr) // a malformed one is not local
	host := (&url.URL{Host: r.Host}).Hostname()
	proxied := r.Header.Get("Forwarded")+r.Header.Get("X-Forwarded-For")+r.Header.Get("X-Real-Ip")+r.Header.Get("Via") != ""
	return !proxied && net.ParseIP(peer).IsLoopback() && (strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback())
}

type sample struct {
	ID        string    `json:"id"`
	URL       string    `json:"url,omitempty"`
	CreatedAt time.Time `json:"created_at,omitzero"`
	Lang      string    `json:"lang,omitempty"`
	Text      string    `json:"text,omitempty"`
	NoText    string    `json:"no_text,omitempty"` // why
}

func thingPosts(r request) (any, error) {
	s, err := r.sceneAt(r.at)
	if err != nil {
		return nil, err
	}
	if record := s.record(r.id); record != nil {
		return r.samples(record.SampleIDs, s.summary.WindowEnd)
	}
	return nil, refusal{http.StatusNotFound, "that window keeps no record with this id"}
}

func storyPosts(r request) (any, error) {
	s, err := r.sceneAt(r.at)
	if err != nil {
		return nil, err
	}
	if told := s.told(r.id); told != nil {
		return r.samples(told.SampleIDs, s.summary.WindowEnd)
	}
	return nil, refusal{http.StatusNotFound, "that window has no story with this id"}
}

// samples leaves out the posts that are known to have been deleted.
func (r request) samples(ids []string, windowEnd time.Time) (any, error) {
	var held map[string]post.Post
	if r.mayReadText {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		var err error
		if held, err = r.Source.Posts(ctx, ids); err != nil {
			return nil, err
		}
	}
	samples := []sample{}
	for _, id := range ids {
		s := sample{ID: id, URL: linkTo(id, windowEnd)}
		switch p, isHeld := held[id]; {
		case p.Retracts != post.Nothing:
			continue
		case !r.mayReadText:
			s.NoText = "not_served"
		case !isHeld:
			s.NoText = "expired"
		case p.Sensitive:
			s.NoText = "sensitive"
		default:
			s.CreatedAt, s.Lang, s.Text = p.Time, p.Lang, p.Text
		}
		samples = append(samples, s)
	}
	return map[string]any{"posts": samples}, nil
}

var blueskyID = regexp.MustCompile(`^at://([\w.:%-]+)/app\.bsky\.feed\.post/([\w.:~-]+)$`)

// linkTo returns a post's address on its platform, if its id shows one.
func linkTo(id string, by time.Time) string {
	if parts := blueskyID.FindStringSubmatch(id); parts != nil {
		return "https://bsky.app/profile/" + parts[1] + "/post/" + parts[2]
	}
	if address, err := url.Parse(id); err == nil && address.Scheme == "https" && address.Host != "" && address.User == nil {
		return strings.TrimSuffix(id, "/activity") // a Mastodon status, or a boost of one
	}
	// A tweet's id holds its time, which tells it from most other numbers.
	const firstSnowflake, timeShift, leastDigits = 1288834974657, 22, 17
	if n, err := strconv.ParseUint(id, 10, 63); err == nil && len(id) >= leastDigits && time.UnixMilli(int64(n>>timeShift)+firstSnowflake).Before(by.Add(time.Hour)) {
		return "https://x.com/i/status/" + id
	}
	return ""
}
