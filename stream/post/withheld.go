package post

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// isWithheld reports whether a tweet or a user is marked as withheld, in any country.
func (r *record) isWithheld() bool {
	mark, countries := r.values[fieldWithheld], r.values[fieldWithheldIn]
	return isTrue(mark) || isTrue(first(mark, "copyright")) ||
		namesCountry(countries) || namesCountry(first(mark, "country_codes"))
}

func isWithheld(object gjson.Result) bool {
	if !object.IsObject() || !strings.Contains(object.Raw, "ithheld") { // nearly all, and much the quicker test
		return false
	}
	var r record
	r.fill(object, &Columns{})
	return r.isWithheld()
}

var countryCode = regexp.MustCompile(`\b[A-Za-z]{2}\b`)

// namesCountry takes an array, or a cell that holds one in any notation. Most of them are empty.
func namesCountry(list gjson.Result) bool {
	return list.Type != gjson.Null && countryCode.MatchString(list.String())
}

// withheldText matches what Twitter puts in place of a tweet, to its end: somebody who reports that
// an account has been withheld starts with the same words.
var withheldText = regexp.MustCompile(`^(RT @\w+: )?(This (?i:tweet|post)( from @\w+)?|@\w+['’]s account) (` +
	`is withheld in: [^.]*|` +
	`has been withheld (in [^.]* )?(in response to a (legal demand|report from the copyright holder)|based on local law(s|\(s\))?)|` +
	`has been withheld [^.]*\. Learn more|` +
	`is temporarily unavailable because it violates the \w+ Media Policy` +
	`)\.?( Learn more\.?)?( https://\S+)?\s*$`)

func isWithheldText(text string) bool {
	return (strings.Contains(text, "withheld ") || strings.Contains(text, "Media Policy")) && withheldText.MatchString(text)
}

// addWithheld takes back any earlier copy of a post. The post's time is not when it was withheld.
func (b *batch) addWithheld(p Post) { b.addRetraction(Post{Retracts: OnePost, ID: p.ID}, "") }
