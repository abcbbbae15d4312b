package post_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
)

var noon = time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)

func mustDecode(t *testing.T, d post.Decoder, record string, headerKeys ...string) []post.Post {
	t.Helper()
	value := []byte(record)
	posts, rejection := d.Decode(value, headerKeys...)
	clear(value) // as the next fetch would
	if rejection != nil {
		t.Fatalf("%.200s was rejected: %v", record, rejection)
	}
	return posts
}

func checkRejection(t *testing.T, got *post.Rejection, reason post.Reason, detail string) {
	t.Helper()
	if got == nil || got.Reason != reason || !strings.Contains(got.Detail, detail) {
		t.Errorf("got rejection %#v, want %s with %q", got, reason, detail)
	}
}

func TestWireExamples(t *testing.T) {
	for _, example := range posttest.WireExamples(t) {
		t.Run(example.Name, func(t *testing.T) {
			var got []post.Post
			skipped := 0
			for _, record := range example.Records() {
				posts := mustDecode(t, post.Decoder{}, string(record))
				if got = append(got, posts...); len(posts) == 0 || posts[0].Retracts != post.Nothing {
					skipped++
				}
			}
			posts, deletes := posttest.Split(got)
			posttest.Equal(t, posts, example.Posts)
			posttest.Equal(t, deletes, example.Deletes)
			if skipped != example.Skipped {
				t.Errorf("skipped %d, want %d", skipped, example.Skipped)
			}
		})
	}
}

func TestDecode(t *testing.T) {
	const status = `{"uri":"u","visibility":"public","account":{"acct":"a"},"content":"<p>Hi</p>"}`
	toot := post.Post{ID: "u", Author: "a", Text: "Hi"}
	for name, test := range map[string]struct {
		record string
		want   post.Post
	}{
		"only a text":                  {`{"text":" Hi "}`, post.Post{Text: " Hi "}},
		"an empty text":                {`{"id":"1","text":""}`, post.Post{ID: "1"}},
		"nulls":                        {`{"id":null,"created_at":null,"author_id":null,"text":"Hi"}`, post.Post{Text: "Hi"}},
		"keys in any case":             {`{"Tweet Id":7,"DateTime":1709294400,"Username":"a","TEXT":"Hi"}`, post.Post{ID: "7", Time: noon, Author: "a", Text: "Hi"}},
		"other fields of any type":     {`{"text":"Hi","data":1,"event":{},"payload":[],"limit":2,"account":"x"}`, post.Post{Text: "Hi"}},
		"a numeric id past float64":    {`{"id":18446744073709551617,"text":"Hi"}`, post.Post{ID: "18446744073709551617", Text: "Hi"}},
		"an id that was a float":       {`{"id":2.906206579878871e+17,"text":"Hi"}`, post.Post{Text: "Hi"}},
		"a hexadecimal id":             {`{"id":"12e34","text":"Hi"}`, post.Post{ID: "12e34", Text: "Hi"}},
		"no time from an unknown id":   {`{"id":"1763534653748150273","text":"Hi"}`, post.Post{ID: "1763534653748150273", Text: "Hi"}},
		"no time from an old tweet id": {`{"data":{"id":"20","text":"Hi"}}`, post.Post{ID: "20", Text: "Hi"}},
		"escapes are decoded once":     {`{"text":"&amp;lt; &lt;3 &copy; a?b&para=1"}`, post.Post{Text: "&lt; <3 &copy; a?b&para=1"}},
		"Connect has decoded them":     {`{"Text":"&amp;","Retweet":false}`, post.Post{Text: "&amp;"}},
		"Bluesky has none": {
			`{"did":"d","commit":{"operation":"create","collection":"app.bsky.feed.post","rkey":"k","record":{"text":"&amp;"}}}`,
			post.Post{ID: "at://d/app.bsky.feed.post/k", Author: "d", Text: "&amp;"},
		},
		"a v1.1 edit":          {`{"id_str":"2","text":"Hi","edit_history":{"initial_tweet_id":"1"}}`, post.Post{ID: "1", EditID: "2", LocalID: "2", Text: "Hi"}},
		"an archive's edit":    {`{"tweet":{"id":"2","full_text":"Hi","edit_info":{"edit":{"initialTweetId":"1"}}}}`, post.Post{ID: "1", EditID: "2", LocalID: "2", Text: "Hi"}},
		"a v1.1 search page":   {`{"statuses":[{"text":"Hi"}],"search_metadata":{}}`, post.Post{Text: "Hi"}},
		"a batch of envelopes": {`[{"errors":[]},{"data":{"text":"Hi"}}]`, post.Post{Text: "Hi"}},
		"serialised twice":     {`"{\"text\":\"Hi\"}"`, post.Post{Text: "Hi"}},
		"a user's own event":   {`{"event":"tweet","payload":{"text":"Hi"}}`, post.Post{Text: "Hi"}},
		"a MongoDB export":     {`{"text":"Hi","created_at":{"$date":{"$numberLong":"1709294400000"}}}`, post.Post{Time: noon, Text: "Hi"}},
		"a byte-order mark":    {"\uFEFF" + `{"text":"Hi"}`, post.Post{Text: "Hi"}},
		"a GUID frame":         {"\x01" + strings.Repeat("{", 16) + `{"text":"Hi"}`, post.Post{Text: "Hi"}},
		"a server-sent event":  {"event: update\ndata: " + status + "\n\n", toot},
		"a content warning": {
			`{"account":{"acct":"a"},"visibility":"public","spoiler_text":"Lisbon <3","content":"<p>&lt;b&gt; &amp;amp;</p>"}`,
			post.Post{Author: "a", Text: "Lisbon <3\n<b> &amp;"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			posttest.Equal(t, mustDecode(t, post.Decoder{}, test.record), []post.Post{test.want})
		})
	}
}

func TestWholeTextIsUsed(t *testing.T) {
	whole := strings.Repeat("a long way ", 27) + "to Lisbon"
	for _, record := range []string{
		`{"text":"CUT","extended_tweet":{"full_text":"WHOLE"}}`,
		`{"full_text":"WHOLE","text":"CUT"}`,
		`{"text":"RT @demo: CUT","truncated":false,"retweeted_status":{"full_text":"WHOLE"}}`,
		`{"full_text":"RT @demo: CUT","retweeted_status":{"text":"CUT","extended_tweet":{"full_text":"WHOLE"}}}`,
		`{"content":"RT @demo: CUT","retweetedTweet":{"rawContent":"WHOLE"}}`,
		`{"data":{"text":"CUT","note_tweet":{"text":"WHOLE"}}}`,
		`{"data":[{"text":"CUT","note_post":{"text":"WHOLE"}}]}`,
		`{"text":"RT @demo: CUT","referenced_tweets":[{"type":"retweeted","text":"CUT","note_tweet":{"text":"WHOLE"}}]}`,
		`{"data":{"text":"RT @demo: CUT","referenced_posts":[{"type":"retweeted","id":"1"}]},
		  "includes":{"posts":[{"id":"1","text":"CUT","note_post":{"text":"WHOLE"}}]}}`,
		`{"data":{"text":"WHOLE","referenced_tweets":[{"type":"quoted","id":"1"}]},"includes":{"tweets":[{"id":"1","text":"Other"}]}}`,
	} {
		posts := mustDecode(t, post.Decoder{}, strings.NewReplacer("CUT", whole[:120]+"…", "WHOLE", whole).Replace(record))
		if len(posts) != 1 || posts[0].Text != whole || posts[0].Repost != strings.Contains(record, "RT @") {
			t.Errorf("%s gave %+v", record, posts)
		}
	}
}

func TestSensitive(t *testing.T) {
	const jetstream = `{"did":"d","commit":{"operation":"create","collection":"app.bsky.feed.post","record":{"text":"Hi","labels":{"values":[{"val":%q}]}}}}`
	for record, want := range map[string]bool{
		`{"text":"Hi","sensitive":true}`:                                                  true,
		`{"text":"Hi","possibly_sensitive":false}`:                                        false,
		`{"data":{"text":"Hi","possibly_sensitive":true}}`:                                true,
		`{"text":"RT @a: Hi","retweeted_status":{"text":"Hi","possibly_sensitive":true}}`: true,
		`{"text":"Hi","quoted_status":{"text":"Other","possibly_sensitive":true}}`:        false,
		`{"data":{"text":"RT","referenced_tweets":[{"type":"retweeted","id":"1"}]},"includes":{"tweets":[{"id":"1","text":"Hi","possibly_sensitive":true}]}}`: true,
		`{"content":"Hi","sensitive":true,"account":{"acct":"a"}}`:                                                    true,
		`{"content":"Hi","account":{"acct":"a","limited":true}}`:                                                      true,
		`{"content":"Hi","account":{"acct":"a","discoverable":null}}`:                                                 false,
		`{"content":"","account":{"acct":"a"},"reblog":{"content":"Hi","account":{"acct":"b","discoverable":false}}}`: true,
		fmt.Sprintf(jetstream, "porn"):                                                                                true,
		fmt.Sprintf(jetstream, "spoiler"):                                                                             false,
	} {
		p := mustDecode(t, post.Decoder{}, record)[0]
		if p.Sensitive != want {
			t.Errorf("%s gave %+v", record, p)
		}
		posttest.CheckSound(t, p)
	}
}

func TestLanguageLabels(t *testing.T) {
	for label, want := range map[string]string{
		"en": "en", "eng": "en", "English (US)": "en", "en.": "en", "SPANISH": "es", "Indonesian": "id", "Hebrew": "he",
		"pt-BR": "pt-BR", "und": "und", "zxx": "zxx", "qme": "qme", "ckb": "ckb", "???": "???",
	} {
		posttest.Equal(t, mustDecode(t, post.Decoder{}, `{"text":"","lang":"`+label+`"}`), []post.Post{{Lang: want}})
	}
}

func TestSkipped(t *testing.T) {
	status := func(members string) string { return `{"account":{"acct":"a"},"content":"Hi",` + members + `}` }
	for _, record := range []string{
		"", "\r\n", "null", "[]",
		`{"scrub_geo":{}}`, `{"status_withheld":{}}`, `{"user_withheld":{}}`, `{"disconnect":{}}`, `{"warning":{}}`,
		`{"meta":{"result_count":0}}`, `{"schema":null,"payload":null}`,
		`{"stream":["user"],"event":"filters_changed"}`,
		`{"$type":"message","payload":{"$type":"network.bsky.jetstream.subscribeEvents#info","message":"Hi"}}`,
		":thump", "event: delete", "data: " + status(`"edited_at":"2024-03-01T12:00:00Z"`),
		status(`"visibility":"unlisted"`), status(`"visibility":"private"`), status(`"visibility":"direct"`),
		status(`"visibility":"public","reblog":` + status(`"visibility":"private"`)),
		`{"text":"Hi","visibility":"private"}`,
		`{"text":"Hi","user":{"id":1,"protected":true}}`, `{"Text":"Hi","User":{"Id":1,"Protected":true}}`,
		`{"data":{"text":"Hi","author_id":"1"},"includes":{"users":[{"id":"1","protected":true}]}}`,
	} {
		posttest.Equal(t, mustDecode(t, post.Decoder{}, record), nil)
	}
}

func TestRejected(t *testing.T) {
	const frame, converter = "\x00\x00\x00\x00\x07", "value.converter=org.apache.kafka.connect.json.JsonConverter"
	for _, test := range []struct {
		record string
		reason post.Reason
		detail string
	}{
		{`{"text":"Port Verrin`, post.Malformed, "unexpected end"},
		{`{"text":"Hi"} and more`, post.Malformed, "not valid JSON"},
		{`{'text': 'Hi'}`, post.Malformed, "invalid character"},
		{"Port Verrin \x1b[2J", post.Malformed, `\x1b[2J`},
		{"{\"text\":\"Bogot\xe1\"}", post.Malformed, "UTF-8"},
		{`2024`, post.NoText, "expected a JSON object"},
		{`{"text":7}`, post.NoText, `"text"`},
		{`{"message":"Unauthorized"}`, post.NoText, `"text"`},
		{`{"id":1,"words":"Hi","meta":{}}`, post.NoText, `"text"`},
		{`{"text":"Hi","created_at":"soon"}`, post.BadTime, `"soon"`},
		{`{"text":"Hi","created_at":{"year":2024}}`, post.BadTime, "year"},
		{frame + "\x02\x16Port Verrin\x00", post.Avro, converter},
		{frame + "\x02\x90\xc3\xb4\x9e\xbfc\x02\x82\x80\x80\xa4\x02\x04Hi", post.Avro, "is Avro"},
		{frame + "\x00\x08\x01\x12\x0bPort Verrin", post.Protobuf, converter},
		{frame + "\x04\x02\x00\x12\x02Hi", post.Protobuf, "is Protobuf"},
		{frame + `{"text":`, post.Malformed, "not valid JSON"},
	} {
		posts, rejection := post.Decoder{}.Decode([]byte(test.record))
		checkRejection(t, rejection, test.reason, test.detail)
		posttest.Equal(t, posts, nil)
	}
}

func TestSchemaInHeader(t *testing.T) {
	posttest.Equal(t, mustDecode(t, post.Decoder{}, `{"text":"Hi"}`, "__value_schema_id"), []post.Post{{Text: "Hi"}})
	_, rejection := post.Decoder{}.Decode([]byte("\x02\x16Port Verrin"), "other", "__value_schema_id")
	checkRejection(t, rejection, post.Avro, "JsonConverter")
}

func TestOneBadPostDoesNotSpoilItsPage(t *testing.T) {
	posts, rejection := post.Decoder{}.Decode([]byte(`{"data":[{"text":"A"},{"text":"B","created_at":"?"},{"text":"C"}]}`))
	posttest.Equal(t, posts, []post.Post{{Text: "A"}, {Text: "C"}})
	checkRejection(t, rejection, post.BadTime, `"?"`)
}

func TestDecoderSettings(t *testing.T) {
	named := post.Decoder{Columns: post.Columns{ID: "n", Time: "when", Author: "who", Text: "Words", Lang: "tongue"}}
	posttest.Equal(t, mustDecode(t, named, `{"id":0,"n":1,"when":1709294400,"who":"a","words":"Hi","text":"No","tongue":"en"}`),
		[]post.Post{{ID: "1", Time: noon, Author: "a", Text: "Hi", Lang: "en"}})
	posttest.Equal(t, mustDecode(t, post.Decoder{Format: post.Text}, "RT @a: {one\ntwo}\n"),
		[]post.Post{{Text: "RT @a: {one\ntwo}", Repost: true}})
}

func TestLimits(t *testing.T) {
	padded := func(size int) string { return `{"text":"Hi"}` + strings.Repeat(" ", size-len(`{"text":"Hi"}`)) }
	text := func(length int) string { return `{"text":"` + strings.Repeat("é", length) + `"}` }
	id := func(size int) string { return `{"text":"Hi","id":"` + strings.Repeat("1", size) + `"}` }
	nested := func(depth int) string {
		return `{"text":"[[[{{{\"[[[","x":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
	}
	wrapped := func(depth int) string {
		return strings.Repeat(`{"payload":`, depth-1) + `{"text":"Hi"}` + strings.Repeat("}", depth-1)
	}
	retweets := func(n int) string {
		const retweet = `,{"text":"","referenced_tweets":[{"type":"retweeted","id":"1"}]}`
		return fmt.Sprintf(`{"data":[null%s],"includes":{"tweets":[{"id":"1","text":%q}]}}`,
			strings.Repeat(retweet, n), strings.Repeat("a", 64<<10))
	}
	for name, test := range map[string]struct {
		record func(int) string
		limit  int
		reason post.Reason
		detail string
	}{
		"record":       {padded, 8 << 20, post.TooLarge, "8 MiB"},
		"text":         {text, 100_000, post.TooLarge, "100000 characters"},
		"nesting":      {nested, 100, post.TooDeep, "100 deep"},
		"id":           {id, 2048, post.TooLarge, "2048 bytes"},
		"envelopes":    {wrapped, 10, post.TooDeep, "10 times"},
		"shared texts": {retweets, 513, post.TooLarge, "32 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			if len(mustDecode(t, post.Decoder{}, test.record(test.limit))) == 0 {
				t.Error("no post at the limit")
			}
			_, rejection := post.Decoder{}.Decode([]byte(test.record(test.limit + 1)))
			checkRejection(t, rejection, test.reason, test.detail)
		})
	}
}

func TestPostsOutliveTheirRecord(t *testing.T) {
	record := []byte(`{"id":"1","text":"Hi"}`)
	posts, _ := post.Decoder{}.Decode(record)
	clear(record)
	posttest.Equal(t, posts, []post.Post{{ID: "1", Text: "Hi"}})
}
