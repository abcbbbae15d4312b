package timeline

import (
	"slices"

	"hybridseg/stream/trend"
)

// What a timeline keeps of a window, beyond its summary.
const (
	leadersPerFilter = 10  // records, for each type and each language
	mostLeaders      = 100 // of those in all
	countedByRank    = 150
	countedByAuthors = 600
)

// IsIn reports whether a fair share of the authors of a thing or a story wrote in a language. In a
// large crowd, nearly every language has one.
func IsIn(languages map[string]int, lang string) bool {
	const oneIn = 20
	all := 0
	for _, authors := range languages {
		all += authors
	}
	return languages[lang] > 0 && oneIn*languages[lang] >= all
}

// others returns the records beyond a summary's that a reader may ask for: its stories' members, and
// the first of each type and language.
func others(report trend.Report) (chosen []trend.Record) {
	members, taken, leaders := map[string]bool{}, map[string]int{}, 0
	for _, s := range report.Summary.Stories {
		for _, m := range s.Members {
			members[m.ID] = true
		}
	}
	take := func(filter string) bool {
		taken[filter]++
		return taken[filter] <= leadersPerFilter
	}
	for i := range report.Records {
		r, leads := &report.Records[i], false
		if leaders < mostLeaders && (i < len(report.Summary.Top) || r.Authors > 1) {
			leads = take("type " + r.Type)
			for lang := range r.Languages {
				leads = IsIn(r.Languages, lang) && take(lang) || leads
			}
		}
		if i >= len(report.Summary.Top) && (leads || members[r.ID]) {
			chosen, leaders = append(chosen, *r), leaders+1
		}
	}
	return chosen
}

// counted returns the records whose counts are kept: those that are shown or related to one that is,
// and those most likely to be shown next. It also returns the most authors among the rest.
func counted(records, shown []trend.Record) (chosen []trend.Record, unlisted int) {
	keys := map[string]bool{}
	for _, r := range shown {
		keys[r.Key] = true
		for _, key := range r.Related {
			keys[key] = true
		}
	}
	authors := make([]int, len(records))
	for i := range records {
		authors[i] = records[i].Authors
	}
	slices.Sort(authors)
	tooFew := 0
	if len(authors) > countedByAuthors {
		tooFew = authors[len(authors)-1-countedByAuthors]
	}
	for i := range records {
		if r := &records[i]; i < countedByRank || r.Authors > tooFew || keys[r.Key] {
			chosen = append(chosen, *r)
		} else {
			unlisted = max(unlisted, r.Authors)
		}
	}
	return chosen, unlisted
}
