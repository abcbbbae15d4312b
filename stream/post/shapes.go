package post

// A field is something that we look for in a JSON object or a table's row.
type field uint8

const (
	noField field = iota
	fieldID
	fieldTime
	fieldAuthor
	fieldText
	fieldLang
	fieldSecondLang // where a list is spread over columns
	fieldThirdLang
	fieldDate
	fieldClock
	fieldZone
	fieldWarning // goes before the text
	fieldRepost
	fieldRepostedID
	fieldEditOf
	fieldLocalID
	fieldStatusID // on one Mastodon server
	fieldVisibility
	fieldProtected
	fieldSensitive
	fieldDiscoverable
	fieldWithheld
	fieldEvent
	fieldOperation
	fieldCollection
	fieldRecordKey
	fieldActive

	// These hold lists or objects.
	fieldAudience
	fieldEditHistory
	fieldWithheldIn
	fieldLabels
	fieldFacets
	fieldReferences
	fieldIncludedPosts
	fieldIncludedUsers
	fieldStream
	fieldPostNotice
	fieldAccountNotice
	fieldOtherNotice

	// These hold an object that is read by itself, and that a data frame may have spread over columns.
	fieldOriginal
	fieldWrapper
	fieldPage
	fieldTextByLang
	fieldCount

	firstStructured, firstNested = fieldAudience, fieldOriginal
)

// A markup is how a platform writes its texts.
type markup uint8

const (
	escapedText markup = iota // with &amp;, &lt; and &gt;
	bareText
	htmlMarkup
)

// A shape says where a platform keeps each field.
//
// Paths are listed best first. They match in any letter case and with any punctuation, so user.id
// stands for a nested object, for a dict in a cell, and for the columns user_id and "User ID".
type shape struct {
	marks  string // paths that show the platform, some by how their value starts
	markup markup
	paths  paths
}

type paths [fieldCount]string

// The shapes. Of those that are marked, the first applies. What it lacks is sought in the common ones.
const (
	jetstream = iota
	blueskyRepost
	bluesky
	mastodon
	note
	activity
	instruction
	unmarked
)

var shapes = [...]shape{
	jetstream: {"did=did: time_us commit.collection $type=network.bsky.jetstream.", bareText, paths{
		fieldTime:       "time_us time indexed_at", // the server's: a record's createdAt is whatever the client says
		fieldAuthor:     "did",
		fieldText:       "commit.record.text record.text",
		fieldLang:       "commit.record.langs commit.record.langs.0 record.langs record.langs.0",
		fieldLabels:     "commit.record.labels.values record.labels.values",
		fieldFacets:     "commit.record.facets record.facets",
		fieldOperation:  "commit.operation operation",
		fieldCollection: "commit.collection collection",
		fieldRecordKey:  "commit.rkey rkey",
		fieldActive:     "account.active active",
	}},
	blueskyRepost: {"reason.by.did", bareText, paths{
		fieldID:       "reason.uri",
		fieldTime:     "reason.indexed_at",
		fieldAuthor:   "reason.by.did",
		fieldOriginal: "post",
	}},
	bluesky: {"uri=at:// author.did", bareText, paths{
		fieldID:     "uri",
		fieldTime:   "indexed_at record.created_at value.created_at",
		fieldAuthor: "author.did author_id author.handle account",
		fieldText:   "record.text value.text",
		fieldLang:   "record.langs record.langs.0 value.langs",
		fieldLabels: "labels author.labels record.labels.values value.labels.values",
		fieldFacets: "record.facets value.facets facets",
	}},
	mastodon: {"account.acct", htmlMarkup, paths{
		fieldID:           "uri",
		fieldStatusID:     "id",
		fieldAuthor:       "account.acct",
		fieldText:         "content",
		fieldSensitive:    "account.limited",
		fieldDiscoverable: "account.discoverable",
		fieldOriginal:     "reblog",
	}},
	note: {"attributed_to=http", htmlMarkup, paths{ // of ActivityPub, as in Mastodon's outbox
		fieldTime:       "published",
		fieldAuthor:     "attributed_to",
		fieldText:       "content",
		fieldWarning:    "summary",
		fieldAudience:   "to to.0",
		fieldTextByLang: "content_map",
	}},
	activity:    {"actor=http", escapedText, paths{fieldOperation: "type"}},
	instruction: {marks: "type=Timeline"}, // in X's GraphQL; most hold no tweets
	unmarked:    {},
}

var commonPaths = [...]paths{
	{ // X's GraphQL
		fieldID:          "rest_id legacy.id_str",
		fieldTime:        "legacy.created_at",
		fieldAuthor:      "legacy.user_id_str core.user_results.result.rest_id",
		fieldText:        "note_tweet.note_tweet_results.result.text legacy.full_text",
		fieldLang:        "legacy.lang",
		fieldEditOf:      "edit_control.initial_tweet_id",
		fieldProtected:   "core.user_results.result.legacy.protected core.user_results.result.privacy.protected",
		fieldSensitive:   "legacy.possibly_sensitive",
		fieldWithheldIn:  "legacy.withheld_in_countries",
		fieldOriginal:    "legacy.retweeted_status_result.result",
		fieldOtherNotice: "entry_id",
		fieldWrapper: "tweet_result.result entries entry content.items content.item_content.tweet_results.result " +
			"item.item_content.tweet_results.result search_by_raw_query.search_timeline.timeline.instructions " +
			"user.result.timeline.timeline.instructions user.result.timeline_v2.timeline.instructions " +
			"home.home_timeline_urt.instructions threaded_conversation_with_injections_v2.instructions",
	},
	{ // X's API, in both versions, and the tools that save it
		fieldID:            "id_str tweet_id status_id",
		fieldTime:          "timestamp_ms",
		fieldAuthor:        "author_id user.id_str user.id author.id_str",
		fieldText:          "extended_tweet.full_text note_tweet.text note_post.text full_text raw_content",
		fieldRepost:        "is_retweet retweet",
		fieldRepostedID:    "referenced_tweets.retweeted.id retweeted_status_id_str retweeted_status_id retweet_status_id",
		fieldEditOf:        "edit_history.initial_tweet_id edit_info.edit.initial_tweet_id",
		fieldEditHistory:   "edit_history_tweet_ids edit_history_post_ids",
		fieldProtected:     "user.protected author.protected protected",
		fieldSensitive:     "possibly_sensitive is_possibly_sensitive",
		fieldWithheld:      "withheld withheld.copyright user.withheld.copyright author.withheld.copyright",
		fieldOriginal:      "retweeted_status retweeted_tweet retweet",
		fieldReferences:    "referenced_tweets referenced_posts",
		fieldIncludedPosts: "includes.tweets includes.posts",
		fieldIncludedUsers: "includes.users",
		fieldPage:          "data statuses tweets posts results records",
		fieldPostNotice:    "delete status_withheld drop withheld",
		fieldAccountNotice: "user_delete user_suspend user_protect user_withheld",
		fieldWithheldIn: "withheld_in_countries withheld.country_codes user.withheld_in_countries " +
			"user.withheld.country_codes author.withheld_in_countries author.withheld.country_codes",
		fieldOtherNotice: "limit scrub_geo disconnect warning errors meta connection_issue tweet_edit undrop " +
			"user_undelete user_unsuspend user_unprotect user_profile_modification",
	},
	{ // the plain record, and people's own names for its fields
		fieldID: "post_id id uri _id",
		fieldTime: "created_at created_at_utc tweet_created_at tweet_created created_utc created_time created posted_at " +
			"published_at timestamp tweet_timestamp datetime date_created timestamp_utc datetime_utc time_utc",
		fieldDate:  "tweet_date date_utc date created_date post_date",
		fieldClock: "time",
		fieldZone:  "timezone tz utc_offset",
		fieldAuthor: "user author user.screen_name author.screen_name screen_name username user.username " +
			"author.username handle user_handle author_handle acct",
		fieldText:       "text tweet_text tweet_content post_text tweet content",
		fieldLang:       "lang language tweet_language langs langs.0",
		fieldSecondLang: "langs.1 record.langs.1 commit.record.langs.1",
		fieldThirdLang:  "langs.2 record.langs.2 commit.record.langs.2",
		fieldWarning:    "spoiler_text",
		fieldRepost:     "repost is_repost",
		fieldEditOf:     "edit_of",
		fieldLocalID:    "local_id",
		fieldVisibility: "visibility",
		fieldSensitive:  "sensitive",
		fieldEvent:      "event",
		fieldStream:     "stream",
		fieldWrapper:    "payload tweet post feed object ordered_items",
	},
}

// columnPaths are good for a column but not for a JSON key, where they often hold a server's error.
var columnPaths = paths{
	fieldText:   "body message post comment tweets posts texts texto texte",
	fieldAuthor: "account_id account account_name from_user author_name autor auteur usuario",
	fieldDate:   "fecha datum",
}
