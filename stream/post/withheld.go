package post

import (
	"regexp"
	"strings"
)

// isWithheld reports whether a tweet or its user is marked as withheld, in any country.
func isWithheld(r *record) bool {
	return r.some(fieldWithheld, isTrue) || r.some(fieldWithheldIn, countryCode.MatchString)
}

// countryCode finds one in an array, or in a cell that holds one in any notation.
var countryCode = regexp.MustCompile(`\b[A-Za-z]{2}\b`)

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
