package postfile_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
)

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const (
		header = "id,created_at,author_id,text\n"
		one    = "1763534653748150273,2024-03-14 12:00:00,101,Bogotá\n"
		two    = "2,2024-03-14 18:00:00,102,\"Say \"\"hi\"\" | now\"\n"
		clean  = header + one + two
	)
	when := time.Date(2024, 3, 14, 12, 0, 0, 0, time.UTC)
	want := []post.Post{
		{ID: "1763534653748150273", Time: when, Author: "101", Text: "Bogotá"},
		{ID: "2", Time: when.Add(6 * time.Hour), Author: "102", Text: `Say "hi" | now`},
	}
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, content := range map[string]string{
		"clean":               clean,
		"byte-order mark":     "\uFEFF" + clean,
		"CRLF":                with("\n", "\r\n"),
		"CR":                  with("\n", "\r"),
		"no last newline":     strings.TrimSpace(clean),
		"semicolons":          with(",", ";"),
		"tabs":                with(",", "\t"),
		"bars":                with(",", "|"),
		"spaces":              with(",", ", "),
		"a separator line":    "sep=;\n" + with(",", ";"),
		"titles":              "Tweet\n\"Exported 14 March, by date\",,,\n\n" + clean,
		"header case":         with(header, "ID,Created At,AUTHOR_ID, Text \n"),
		"other names":         with(header, "Tweet Id,Datetime,user.id,full_text\n"),
		"a loose name":        with("text", "Message"),
		"empty rows":          header + ",,,\n\n" + one + " \n" + two + ",,,\n\n",
		"empty columns":       with("\n", ",,\n"),
		"an index column":     "," + header + "0," + one + "1," + two,
		"joined with cat":     header + one + "\uFEFF" + header + two,
		"never quoted":        with(`"Say ""hi"" | now"`, `Say "hi" | now`),
		"floats":              with("273,", "273.0,", "\n2,", "\n2.0,", ",101,", ",101.0,"),
		"numbers kept a text": with("1763534653748150273", "'1763534653748150273", "\n2,", "\n\"=\"\"2\"\"\","),
		"day first":           with("2024-03-14", "14.03.2024"),
		"month first":         with("2024-03-14 12:00:00", "3/14/24 12:00 PM", "2024-03-14 18:00:00", "3/14/24 6:00 PM"),
		"epoch floats":        with("2024-03-14 12:00:00", "1710417600000.0", "2024-03-14 18:00:00", "1710439200000.0"),
		"serial dates":        with("2024-03-14 12:00:00", "45365.5", "2024-03-14 18:00:00", "45365.75"),
		"date and time apart": with("created_at", "date,time", "-14 ", "-14,"),
	} {
		t.Run(name, func(t *testing.T) {
			read(piped("posts.csv", content)).check(t, want)
			read(piped("stdin", content)).check(t, want)
		})
	}
}

func TestCSVCells(t *testing.T) {
	for name, test := range map[string]struct {
		content string
		want    []post.Post
	}{
		"one column":          {"text\nA, B\n\"C,\nD\"\n", texts("A, B", "C,\nD")},
		"a leading quotation": {"lang\ttext\n\t\"A\" she said\n\t\"B\n\tC\n", texts(`"A" she said`, `"B`, "C")},
		"missing values":      {"id,date,user,text,lang\nNaN,NaT,NULL,None\n", texts("None")},
		"the whole text":      {"text,extended_tweet.full_text\nA…,AB\nC,\n", texts("AB", "C")},
		"not public":          {"text,visibility\nA,public\nB,direct\n", texts("A")},
		"withheld":            {"text,withheld.copyright,withheld.country_codes\nA,False,[]\nB,False,['IN']\nC,True,\n", texts("A")},
		"twarc's breaks":      {"referenced_tweets.retweeted.id,text\n,A\\nB\n", texts("A\nB")},
		"another's backslash": {"id,text\n,C:\\new\n", texts(`C:\new`)},
		"reposts": {"text,isRetweet\nA,TRUE\nRT @b: B,\nC,False\n",
			[]post.Post{{Text: "A", Repost: true}, {Text: "RT @b: B", Repost: true}, {Text: "C"}}},
		"an edit": {"id,edit_history_tweet_ids,text\n2,\"['1', '2']\",A\n", []post.Post{{ID: "1", EditID: "2", LocalID: "2", Text: "A"}}},
		"rounded ids": {
			"id;user_id;text\n1,76353E+18;1.7635E+18;A\n2.906206579878871e+17;;B\n1763534653748150000;;C\n1763534653748150272.0;;D\n",
			texts("A", "B", "C", "D"),
		},
		"an id that ends in zeros by chance": {"id,text\n1763534653748150273,A\n1763534653748160000,B\n",
			[]post.Post{{ID: "1763534653748150273", Text: "A"}, {ID: "1763534653748160000", Text: "B"}}},
	} {
		t.Run(name, func(t *testing.T) { read(piped("posts.csv", test.content)).check(t, test.want) })
	}
}

func TestBadRowIsReportedAndTheRestRead(t *testing.T) {
	const above, below = "Title\ndate,text\n,\"A\nA\"\n\n", ",B\n,\"C\"\n,D,D\n"
	want := texts("A\nA", "B", "C")
	for row, reason := range map[string]post.Reason{
		"soon,X":   post.BadTime,
		",X,Y":     post.Malformed,
		"Total: 3": post.Malformed,
		",\"X,Y":   post.Malformed,
		"," + strings.Repeat("a", post.MaxRecordBytes): post.TooLarge,
	} {
		read(piped("posts.csv", above+row+"\n"+below)).check(t, want, "6:"+string(reason), "9:malformed")
	}
}

func TestOpenQuoteSwallowsNoRowsHoweverFar(t *testing.T) {
	const rows = 100
	r := read(piped("posts.csv", "id,text\n,\"A,\n"+strings.Repeat(","+strings.Repeat("b", 90_000)+"\n", rows)))
	if r.err != nil || r.summary != (postfile.Summary{Posts: rows, Rejected: 1}) {
		t.Errorf("got %+v, %v", r.summary, r.err)
	}
}

func TestCSVFaultsOfTheWholeFile(t *testing.T) {
	read(piped("posts.csv", "n,words\n1,A\n")).checkError(t, `--text-column; the file starts "n,words"`)
	read(piped("posts.csv", "date,text\n12/03/2024,A\n01/04/2024,B\n")).checkError(t, `line 2: the date "12/03/2024" is ambiguous`)
	read(piped("posts.csv", "date,text\n14/03/2024,A\n03/15/2024,B\n")).checkError(t, `line 3: the date "03/15/2024" has its day and month the other way`)
}

func TestNamedColumns(t *testing.T) {
	const content = "n;Wörter;text;when\n1;A;No;01/03/2024 12:00\n"
	file := piped("posts.csv", content)
	file.Decoder = post.Decoder{Columns: post.Columns{ID: "N", Text: "wörter", Time: "when"}, DateOrder: post.DayFirst}
	read(file).check(t, []post.Post{{ID: "1", Time: noon, Text: "A"}})

	file.Reader, file.Columns.Author = strings.NewReader(content), "who"
	read(file).checkError(t, `no column "who"`)
}

func TestColumnsByNumber(t *testing.T) {
	for content, text := range map[string]string{
		"2;A\n": "2", "id,lang,words\n2,,A\n": "3", ",0,1\n0,2,A\n": "1", // pandas numbers a frame's columns itself
	} {
		file := piped("stdin", content)
		if file.Columns.Text = text; text == "2" {
			file.Columns.ID = "1"
		} else if text == "1" {
			file.Columns.ID = "0"
		}
		read(file).check(t, []post.Post{{ID: "2", Text: "A"}})
	}
	read(piped("posts.csv", "2024-03-01 12:00,tweet,A\n2024-03-01 12:01,tweet,B\n")).checkError(t, "a number with --text-column")
}

func TestRowsAboveTheHeader(t *testing.T) {
	read(piped("posts.csv", "My \"export,\n"+strings.Repeat("1,A\n", 200)+"id,text\n")).check(t, slices.Repeat([]post.Post{{ID: "1", Text: "A"}}, 200))
	read(piped("posts.csv", "\"Title\nQuery,Lisbon\nlang,text\n,A\"\n")).check(t, texts(`A"`), "2:malformed")
}

func TestZones(t *testing.T) {
	for _, row := range []string{
		"2024-03-01 17:30,+0530", "2024-03-01 17:30,530", "2024-03-01 17:30,Asia/Kolkata", "2024-03-01 04:00,PST", "2024-03-01 09:00,UTC-3",
		"2024-03-01T12:00:00Z,+0530", "1709294400,IST", "2024-03-01 12:00,Eastern Time (US & Canada)", "2024-03-01 12:00,",
	} {
		read(piped("posts.csv", "text,date,timezone\nA,"+row)).check(t, []post.Post{{Time: noon, Text: "A"}})
	}
	read(piped("posts.csv", "text,date,timezone\nA,2024-03-01 17:30,IST")).checkError(t, `cannot read the zone "IST"`)
}
