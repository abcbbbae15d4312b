package post_test

import (
	"fmt"
	"testing"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
)

func TestRetractionsAreRead(t *testing.T) {
	const (
		v1, v2    = `"timestamp_ms":"1709294400000"`, `"event_at":"2024-03-01T12:00:00.000Z"`
		status    = `"status":{"id":9,"id_str":"9","user_id":7,"user_id_str":"7"},` + v1
		tweet     = `"tweet":{"id":"9","author_id":"7"},` + v2
		user      = `"user":{"id":"7"},` + v2
		commit    = `"operation":"delete","collection":"app.bsky.feed.post","rkey":"k"`
		jetstream = `{"$type":"message","payload":{"$type":"network.bsky.jetstream.subscribeEvents#%s","time":"2024-03-01T12:00:00Z",%s}}`
	)
	one := func(id string, at time.Time) post.Post { return post.Post{Retracts: post.OnePost, ID: id, Time: at} }
	all := func(author string, at time.Time) post.Post {
		return post.Post{Retracts: post.Account, Author: author, Time: at}
	}
	var undated time.Time
	for want, records := range map[post.Post][]string{
		one("9", noon): {
			`{"delete":{` + status + `}}`, `{"status_withheld":{` + status + `}}`, `{"drop":{` + status + `}}`,
			`{"status_withheld":{"id":9,"user_id":7,"withheld_in_countries":["DE"],` + v1 + `}}`,
			`{"data":{"delete":{` + tweet + `,"quote_tweet_id":"10"}}}`, `{"data":{"drop":{` + tweet + `}}}`,
			`{"data":{"withheld":{` + tweet + `,"withheld_in_countries":["XY"]}}}`,
			`{"delete":{"id":"9","at":"2024-03-01T12:00:00Z"}}`,
		},
		one("9", undated): {
			`{"delete":{"id":9}}`, `{"delete":{"status":{"id":9},"timestamp_ms":"soon"}}`,
			`{"StatusId":9,"UserId":7}`, `{"schema":{},"payload":{"StatusId":9,"UserId":7}}`,
		},
		all("7", noon): {
			`{"user_delete":{"id":7,` + v1 + `}}`, `{"user_suspend":{"id":7,` + v1 + `}}`, `{"user_protect":{"id":7,` + v1 + `}}`,
			`{"user_withheld":{"user":{"id":7,"id_str":"7"},"timestampMs":"2024-03-01T12:00:00.000+00:00"}}`,
			`{"data":{"user_delete":{` + user + `}}}`, `{"data":{"user_withheld":{` + user + `}}}`,
			`{"did":"7","time_us":1709294400000000,"kind":"account","account":{"active":false,"status":"takendown"}}`,
			fmt.Sprintf(jetstream, "account", `"did":"7","account":{"active":false,"status":"deleted"}`),
			`{"delete":{"account":"7","at":"2024-03-01T12:00:00Z"}}`,
		},
		all("7", undated): {`{"user_withheld":{"id":7,"withheld_in_countries":["DE"]}}`},
		one("at://d/app.bsky.feed.post/k", noon): {
			`{"did":"d","time_us":1709294400000000,"kind":"commit","commit":{` + commit + `}}`,
			fmt.Sprintf(jetstream, "commit", `"did":"d",`+commit),
		},
		{Retracts: post.OnePost, LocalID: "mastodon:9001"}: {
			`{"stream":["public"],"event":"delete","payload":"9001"}`, `{"event":"delete","payload":"9001"}`,
			"event: delete\ndata: 9001\n\n", "data: 9001", `{"delete":{"local_id":"mastodon:9001"}}`,
		},
	} {
		posttest.CheckSound(t, want)
		for _, record := range records {
			t.Run(record, func(t *testing.T) { posttest.Equal(t, mustDecode(t, post.Decoder{}, record), []post.Post{want}) })
		}
	}
}

func TestNoticesThatTakeNothingBack(t *testing.T) {
	for _, record := range []string{
		`{"delete":{"favorite":{"tweet_id":9,"tweet_id_str":"9","user_id":7,"user_id_str":"7"}}}`,
		`{"delete":{"id":null,"author_id":"7"}}`, `{"delete":{"status":{"id":1.7635e+18}}}`,
		`{"user_undelete":{"id":7}}`, `{"data":{"user_unprotect":{"user":{"id":"7"}}}}`, `{"data":{"undrop":{"tweet":{"id":"9"}}}}`,
		`{"data":{"tweet_edit":{"tweet":{"id":"9"},"initial_tweet_id":"8"}}}`,
		`{"did":"did:plc:d","kind":"account","account":{"active":true}}`,
		`{"did":"d","commit":{"operation":"delete","collection":"app.bsky.feed.like","rkey":"k"}}`,
		`{"event":"announcement.delete","payload":"9001"}`, "event: announcement.delete\ndata: 9001\n\n",
	} {
		posttest.Equal(t, mustDecode(t, post.Decoder{}, record), nil)
	}
}

func TestKafkaConnectDeletesByItsKey(t *testing.T) {
	gone := []post.Post{{Retracts: post.OnePost, ID: "9"}}
	for _, test := range []struct {
		key, value string
		want       []post.Post
	}{
		{`{"StatusId":9}`, "", gone},
		{`{"schema":{"fields":[{"field":"StatusId"}]},"payload":{"StatusId":9}}`, `{"schema":null,"payload":null}`, gone},
		{"Struct{StatusId=9}", "", gone},
		{`{"Id":9}`, "", nil},
		{`{"StatusId":9}`, `{"text":"Hi"}`, []post.Post{{Text: "Hi"}}},
	} {
		got, _ := post.Decoder{}.DecodeKeyed([]byte(test.key), []byte(test.value))
		posttest.Equal(t, got, test.want)
	}
}

func TestAWithheldTweetIsARetraction(t *testing.T) {
	saying := func(text string) string { return fmt.Sprintf(`{"id":"9","text":%q}`, text) }
	with := func(members string) string { return `{"id":"9","created_at":1709294400,"text":"Hi",` + members + `}` }
	for _, record := range []string{
		with(`"withheld_in_countries":["IN"]`), with(`"withheld_copyright":true`), with(`"WithheldInCountries":["DE"]`),
		with(`"withheld":{"copyright":false,"country_codes":["IN"]}`), with(`"user":{"withheld_in_countries":["IN"]}`),
		with(`"retweeted_status":{"id":8,"text":"Hi","withheld_in_countries":["IN"]}`),
		`{"data":` + with(`"author_id":"7"`) + `,"includes":{"users":[{"id":"7","withheld":{"country_codes":["IN"]}}]}}`,
		saying("This Tweet from @demo has been withheld in India in response to a legal demand. Learn more."),
		saying("This Post from @demo has been withheld in Germany, France based on local law(s)."),
		saying("This Tweet from @demo has been withheld in response to a report from the copyright holder. Learn more."),
		saying("RT @demo: @demo's account has been withheld in India in response to a legal demand. Learn more."),
		saying("@demo's account is withheld in: Greece, Hong Kong,."),
		saying("@demo's account is temporarily unavailable because it violates the Twitter Media Policy. Learn more."),
	} {
		posttest.Equal(t, mustDecode(t, post.Decoder{}, record), []post.Post{{Retracts: post.OnePost, ID: "9"}})
	}
	for _, record := range []string{
		with(`"withheld_in_countries":[],"withheld_copyright":false,"user":{"withheld_in_countries":[]}`),
		with(`"withheld.country_codes":"[]","withheld.copyright":"False"`),
		with(`"quoted_status":{"withheld_in_countries":["IN"]}`),
		saying("@demo's account has been withheld in India in response to a legal demand. Who is next?"),
	} {
		if posts := mustDecode(t, post.Decoder{}, record); len(posts) != 1 || posts[0].Retracts != post.Nothing {
			t.Errorf("%s gave %+v", record, posts)
		}
	}
}

func TestADeleteAlsoNamesAnEditAndARetweet(t *testing.T) {
	var gone post.Retractions
	gone.Add(mustDecode(t, post.Decoder{}, `{"delete":{"status":{"id_str":"9"}}}`)[0])
	for record, want := range map[string]bool{
		`{"id":"9","edit_of":"8","text":"Hi"}`:                                        true,
		`{"id":"10","text":"Hi","retweeted_status":{"id_str":"9","text":"Hi"}}`:       true,
		`{"id":"10","text":"Hi","referenced_tweets":[{"type":"retweeted","id":"9"}]}`: true,
		`{"id":"10","text":"Hi","referenced_tweets":[{"type":"quoted","id":"9"}]}`:    false,
		`{"id":"9","uri":"u","account":{"acct":"a"},"content":"Hi"}`:                  false,
	} {
		if p := mustDecode(t, post.Decoder{}, record)[0]; gone.Covers(p.ID, p.LocalID, p.Author, p.Time) != want {
			t.Errorf("%s: covered is not %v", record, want)
		}
	}
}
