package post

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// addPost adds the post that a record of any shape holds. page is nil unless it came in one.
func (b *batch) addPost(r *record, page *page) {
	p, original := b.assemble(r), b.originalOf(r, page)
	if p.hidden || original.hidden || page != nil && page.protected[p.Author] {
		return
	}
	if flag := r.get(fieldRepost); flag != "" {
		p.Repost = original.Repost || isTrue(flag)
	} else {
		p.Repost = original.Repost || original.ID != "" || isRetweet(p.Text)
	}
	p.Text, p.Lang, p.Sensitive = cmp.Or(original.Text, p.Text), cmp.Or(p.Lang, original.Lang), p.Sensitive || original.Sensitive

	if r.shape == unmarked && (page != nil || r.has(fieldEditHistory)) { // only then is the id sure to be Twitter's
		p.Time = snowflakeTime(p.ID)
	}
	if id := firstVersion(r); id != "" && id != p.ID {
		p.ID, p.EditID = id, p.ID
	}
	// A repost carries its original's text, so the original's delete must name it too.
	p.LocalID = cmp.Or(p.LocalID, p.EditID, original.ID)
	if p.withheld || original.withheld || page != nil && page.withheld[p.Author] {
		b.addWithheld(p.Post)
		return
	}
	for _, f := range [...]field{fieldID, fieldAuthor, fieldText, fieldLang} {
		b.table.noteUse(r, f, f)
	}
	if t, rejection := b.timeOf(r); rejection != nil {
		b.fail(rejection)
	} else {
		p.Time = cmp.Or(t, p.Time)
		b.add(p.Post)
	}
}

// A draft is what a record says of itself, without its time and the post that it reposts.
type draft struct {
	Post
	hidden, withheld bool
}

func (b *batch) assemble(r *record) draft {
	p := Post{
		ID: exactID(cmp.Or(r.get(fieldID), r.get(fieldStatusID))), Author: authorID(r.get(fieldAuthor)),
		Text: b.textOf(r), Lang: langOf(r), LocalID: cmp.Or(r.get(fieldLocalID), mastodonID(r.get(fieldStatusID))),
		Sensitive: r.some(fieldSensitive, isTrue) || r.some(fieldDiscoverable, isFalse) || hasWarningLabel(r),
	}
	if r.shape == jetstream {
		p.ID = cmp.Or(jetstreamID(r), p.ID)
	}
	if address, ok := strings.CutPrefix(p.ID, "at://"); ok && p.Author == "" && r.shape == bluesky {
		p.Author, _, _ = strings.Cut(address, "/")
	}
	if b.table != nil && rtweetID.MatchString(p.ID) {
		if p.ID = p.ID[1:]; isDigits(strings.TrimPrefix(p.Author, "x")) && strings.Contains(r.best(fieldAuthor).path.name, "id") {
			p.Author = strings.TrimPrefix(p.Author, "x")
		}
	}
	return draft{p, !isPublic(r) || r.some(fieldProtected, isTrue), isWithheld(r)}
}

// rtweetID matches a tweet's id as rtweet writes it, to keep spreadsheets from rounding it.
var rtweetID = regexp.MustCompile(`^x\d{10,}$`)

func (b *batch) textOf(r *record) string {
	m := r.best(fieldText)
	text := m.text
	if m.cell {
		text = b.table.unescape(text)
	}
	switch markup := shapes[r.shape].markup; {
	case markup == bareText:
		text = withFacets(text, r.list(fieldFacets))
	case markup == htmlMarkup, isHTML(text), m.path != nil && m.path.name == "content" && htmlTag.MatchString(text):
		text = htmlText(text)
	case r.best(fieldRepost).key != "Retweet": // Kafka Connect's Twitter source has decoded the escapes
		text = unescape(text)
	}
	if warning := r.get(fieldWarning); warning != "" {
		return strings.TrimSuffix(warning+"\n"+text, "\n")
	}
	return text
}

func langOf(r *record) string {
	if r.has(fieldTextByLang) {
		lang, _ := firstMember(r.list(fieldTextByLang))
		return cmp.Or(r.best(fieldTextByLang).rest, lang)
	}
	if m := r.best(fieldLang); m.kind != gjson.JSON && !r.has(fieldSecondLang) {
		return r.get(fieldLang)
	}
	const mostLangs = 3 // as on Bluesky
	var langs []string
	for _, m := range [...]*member{r.best(fieldLang), r.best(fieldSecondLang), r.best(fieldThirdLang)} {
		for lang := range elements(m.json()) {
			if code := languageCode(scalar(lang)); code != "" && !isMissing(code) && len(langs) < mostLangs && !slices.Contains(langs, code) {
				langs = append(langs, code)
			}
		}
	}
	return strings.Join(langs, ",")
}

// isPublic goes by Mastodon's trends, which leave out even what is only unlisted.
func isPublic(r *record) bool {
	if visibility := r.get(fieldVisibility); visibility != "" {
		return strings.EqualFold(visibility, "public")
	}
	return !r.has(fieldAudience) || r.some(fieldAudience, func(to string) bool {
		return strings.Contains(to, "activitystreams#Public") || strings.Contains(to, "as:Public")
	})
}

// originalOf returns as much as came of the post that a record reposts, with Repost set if it is sure.
func (b *batch) originalOf(r *record, page *page) (original draft) {
	if r.has(fieldOriginal) {
		inner := b.inner(r, fieldOriginal)
		if !inner.has(fieldText) && inner.has(fieldWrapper) {
			inner = b.inner(&inner, fieldWrapper)
		}
		if !inner.best(fieldText).isEmpty() || inner.get(fieldID) != "" || r.best(fieldOriginal).isObject() {
			original = b.assemble(&inner)
			original.Repost = true
			return original
		}
	}
	for reference := range elements(r.list(fieldReferences)) {
		if first(reference, "type").Str == "retweeted" {
			original = b.readDraft(reference) // twarc2 merges the original into the reference
			if page != nil && page.tweets[original.ID].Text != "" {
				original = page.tweets[original.ID]
			}
			original.Repost = true
			return original
		}
	}
	original.ID = exactID(strings.TrimPrefix(r.get(fieldRepostedID), "x"))
	return original
}

func (b *batch) readDraft(object gjson.Result) draft {
	defer b.cutBack(len(b.members))
	if !object.IsObject() {
		return draft{}
	}
	r := b.readObject(object)
	return b.assemble(&r)
}
