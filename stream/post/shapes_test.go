package post_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
)

func TestShapes(t *testing.T) {
	const (
		tweet = `{"rest_id":"9","legacy":{"user_id_str":"7","full_text":"A"}}`
		view  = `{"uri":"at://did:plc:a/p/1","author":{"did":"did:plc:a"},"record":{"text":"A &amp;","langs":["en","pt-BR","ja","de"]}}`
		note  = `"id":"n","attributedTo":"https://a.example/a","content":"<p>A</p>"`
	)
	fromX := []post.Post{{ID: "9", Author: "7", Text: "A"}}
	fromBluesky := post.Post{ID: "at://did:plc:a/p/1", Author: "did:plc:a", Text: "A &amp;", Lang: "en,pt-BR,ja"}
	for record, want := range map[string][]post.Post{
		`{"id":1,"data":{"__typename":"TweetWithVisibilityResults","tweet":` + tweet + `}}`: fromX,
		`{"data":{"home":{"home_timeline_urt":{"instructions":[{"type":"TimelineClearCache"},{"entries":[{"entryId":"cursor-top"},` +
			`{"content":{"itemContent":{"tweet_results":{"result":` + tweet + `}}}}]}]}}}}`: fromX,
		`{"_id.$oid":"f","id.$numberLong":"9","user.id":7,"text":"A"}`:   fromX,
		`{"columns":["id","user","text"],"data":[[9,7,"A"]]}`:            fromX,
		`{"0":{"id":9,"user":7,"text":"A"}}`:                             fromX,
		`{"id":9,"user":7,"lang":NaN,"score":-Infinity,"te\u0078t":"A"}`: fromX,
		`{"posts":[` + view + `]}`:                                       {fromBluesky},
		`{"feed":[{"post":` + view + `,"reason":{"by":{"did":"did:plc:b"},"uri":"at://r"}}]}`: {
			{ID: "at://r", LocalID: fromBluesky.ID, Author: "did:plc:b", Text: fromBluesky.Text, Lang: fromBluesky.Lang, Repost: true},
		},
		`{` + note + `,"summary":"B","to":["as:Public"],"contentMap":{"fr":"A"}}`:          {{ID: "n", Author: "https://a.example/a", Text: "B\nA", Lang: "fr"}},
		`{` + note + `,"to":["https://a.example/a/followers"],"cc":["as:Public"]}`:         nil,
		`{"type":"Announce","actor":"https://a.example/a","object":"https://b.example/1"}`: nil,
	} {
		got := mustDecode(t, post.Decoder{}, record)
		posttest.Equal(t, got, want)
		for _, p := range got {
			posttest.CheckSound(t, p)
		}
	}
}

func TestHTMLBlocksPartWords(t *testing.T) {
	for markup, want := range map[string]string{
		"<blockquote>Paris</blockquote>London":                    "Paris\nLondon",
		"<ul><li>Paris</li><li>London</li></ul>#<span>Tag</span>": "Paris\nLondon\n#Tag",
		"Paris<br>London": "Paris\nLondon",
		"1 <b and a> 2":   "1 <b and a> 2",
	} {
		if got := mustDecode(t, post.Decoder{}, fmt.Sprintf(`{"content":%q}`, markup))[0].Text; got != want {
			t.Errorf("%s gave %q, want %q", markup, got, want)
		}
	}
}

func TestFacetsMarkLinksAndMentions(t *testing.T) {
	for _, test := range []struct{ text, marked, feature, want string }{
		{"é Quill.Zz/Ab... x", "Quill.Zz/Ab...", "uri", "é https://Quill.Zz/Ab... x"},
		{"é @Bo.Zz x", "@Bo.Zz", "did", "é @bo.zz x"},
		{"see quill.com/a", "quill.com/a", "uri", "see quill.com/a"},
		{"news from Port Verrin", "Port Verrin", "uri", "news from Port Verrin"},
	} {
		start := strings.Index(test.text, test.marked)
		text, _ := json.Marshal(test.text)
		record := fmt.Sprintf(`{"uri":"at://a/b/c","record":{"text":%s,"facets":[{"index":{"byteStart":%d,"byteEnd":%d},"features":[{%q:"x"}]},`+
			`{"index":{"byteStart":1,"byteEnd":99},"features":[{"uri":"x"}]}]}}`, text, start, start+len(test.marked), test.feature)
		if got := mustDecode(t, post.Decoder{}, record)[0].Text; got != test.want {
			t.Errorf("%q gave %q, want %q", test.text, got, test.want)
		}
	}
}
