package training

import (
	"strings"

	"hybridseg/ner/subtype"
)

// The kinds of thing that Wikipedia links from an infobox's field or describes with an infobox, and
// that Wikitrivia has in a deck.
var (
	fieldSenses = labelsByName(map[subtype.Label]string{
		subtype.Team:     "clubs,club,currentclub,youthclubs,managerclubs,nationalteam,team,teams,former_teams,pastteams,played_for,coach_teams",
		subtype.Band:     "associated_acts,artist",
		subtype.Company:  "label,manufacturer,developer,publisher,distributor,studio,network,company,parent",
		subtype.Facility: "ground,stadium,arena,venue",
		subtype.Place:    "birth_place,death_place,subdivision_name,country,state,city,origin",
		subtype.Show:     "series",
		subtype.Other:    "party,branch,league",
	})
	subjectSenses = labelsByName(map[subtype.Label]string{
		subtype.Team:     "football club",
		subtype.Band:     "musical artist",
		subtype.Company:  "company,radio station,business-companies,business-media",
		subtype.Facility: "stadium,airport,building,church,station,school,university,architecture-modern",
		subtype.Place:    "settlement,uk place,country",
		subtype.Movie:    "film,entertainment-films",
		subtype.Show:     "television,entertainment-tv",
		subtype.Other:    "organization,album,single,song,book,vg,entertainment-books,entertainment-songs",
	})
)

func labelsByName(names map[subtype.Label]string) map[string]subtype.Label {
	labels := map[string]subtype.Label{}
	for label, list := range names {
		for name := range strings.SplitSeq(list, ",") {
			labels[name] = label
		}
	}
	return labels
}

func readSenses(data string) (subtype.Senses, error) {
	senses, f := subtype.Senses{}, folder{path: data}
	add := func(title string, label subtype.Label, count float64) {
		name, _, _ := strings.Cut(title, " (")
		if keys := keysOf(name); keys != nil {
			senses.Add(keys, label, float32(count))
		}
	}
	f.rows("lexical/wikipedia/infobox_links.tsv.gz", 4, func(row []string) {
		if label, ok := fieldSenses[strings.TrimRight(row[2], "0123456789")]; ok {
			add(row[0], label, f.number(row[3]))
		}
	})
	for _, file := range []string{"wikipedia/article_subjects.tsv.gz", "gazetteers/mixed/*"} {
		f.rows("lexical/"+file, 2, func(row []string) {
			if label, ok := subjectSenses[row[1]]; ok {
				add(row[0], label, 2)
			}
		})
	}
	f.rows("lexical/gazetteers/sports_team/*", 1, func(row []string) { // people say "Steelers" for "Pittsburgh Steelers"
		if words := strings.Fields(row[0]); len(words) > 1 && strings.HasSuffix(row[0], "s") {
			add(words[len(words)-1], subtype.Team, 1)
		}
	})
	return senses, f.err
}
