package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/trend"
)

func TestScanGivesTheSameRecordsForAnyOrderAndFormat(t *testing.T) {
	lines := []string{inputLine(10, "we are in Lisbon"), inputLine(20, "she flew to Lisbon"), inputLine(70, "we are in Madrid")}
	scan := func(stdin, file string) string {
		return invoke(t, stdin, "scan", "--json", "--window=1m", file).expect(t, 0).out
	}
	want := scan("", inputFile(t, "posts.jsonl", strings.Join(lines, "")))
	var got []string
	for _, r := range parseLines[trend.Record](t, want) {
		got = append(got, fmt.Sprintf("%s %s %d %v", r.WindowStart.Format("15:04"), r.Key, r.Posts, r.Final))
	}
	if !slices.Equal(got, []string{"12:00 lisbon 2 true", "12:01 madrid 1 true"}) {
		t.Fatalf("got %q", got)
	}

	backwardsWithACopy := lines[2] + lines[1] + lines[1] + lines[0]
	const sheet = "\uFEFFExport\r\nID;Date;User;Text\r\n70;14.03.2024 12:01:10;70;we are in Madrid\r\n;;;\r\n" +
		"10;14.03.2024 12:00:10;10;we are in Lisbon\r\n20;14.03.2024 12:00:20;20;she flew to Lisbon\r\n"
	for _, got := range []string{
		scan(backwardsWithACopy, "-"),
		scan("", inputFile(t, "posts.jsonl", backwardsWithACopy)),
		scan("", inputFile(t, "posts.csv", sheet)),
	} {
		if got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestScanCountsAnEditOnceAndRoundedIDsApart(t *testing.T) {
	for content, want := range map[string]int{
		`{"data":{"id":"1763534653748150273","text":"we are in Lisbon"}}
		 {"data":{"id":"1763534670525366273","text":"we are in Lisbon now","edit_history_tweet_ids":["1763534653748150273"]}}`: 1,
		"id,date,text\n1.7635E+18,2024-03-14,we are in Lisbon\n1.7635E+18,2024-03-14,she flew to Lisbon\n": 2,
	} {
		records := parseLines[trend.Record](t, invoke(t, content, "scan", "--json", "--window=1m", "-").expect(t, 0).out)
		if len(records) != 1 || records[0].Posts != want {
			t.Errorf("got %+v, want %d posts", records, want)
		}
	}
}

func TestScanShowsATable(t *testing.T) {
	out := invoke(t, inputLine(1, "we are in Lisbon"), "scan", "-").expect(t, 0, "5 windows").out
	if strings.Count(out, "\tLisbon\t") != 5 {
		t.Errorf("got %s", out)
	}
}

func TestScanRejectsUndatedPosts(t *testing.T) {
	const undated = `{"text":"we are in Lisbon"}` + "\n"
	invoke(t, inputLine(1, "Hello")+undated, "scan", "-").expect(t, 0, "stdin:2: the post has no time", "1 rejected")
	invoke(t, undated, "scan", "-").expect(t, 1, "hybridseg tag")
}

func TestScanRejectsPostsFromTheFuture(t *testing.T) {
	var input strings.Builder
	for i, ahead := range []time.Duration{-time.Minute, 4 * time.Minute, 6 * time.Minute, 6 * time.Minute, 6 * time.Minute} {
		fmt.Fprintf(&input, `{"id":%d,"created_at":%d,"text":"Hello"}`, i, time.Now().Add(ahead).Unix())
	}
	invoke(t, input.String(), "scan", "-").expect(t, 0, "rejected as future", "2 posts read, 0 skipped, 3 rejected")
}

func TestScanRefusesToSortPastItsLimit(t *testing.T) {
	path := inputFile(t, "posts.jsonl", inputLine(2, "we are in Lisbon")+inputLine(1, "Hello"))
	if out := invoke(t, "", "scan", "--sort-limit=1", path).expect(t, 1, "oldest first").out; out != "" {
		t.Errorf("got %s", out)
	}
}

func TestScanCallsNoWindowFinalAfterAFailedRead(t *testing.T) {
	path := inputFile(t, "posts.csv", "date,text\n31/03/2024 23:59:59,we are in Lisbon\n04/13/2024 00:00,we are in Lisbon\n")
	if out := invoke(t, "", "scan", "--json", path).expect(t, 1, "the other way round").out; out != "" {
		t.Errorf("got %s", out)
	}
}

func TestScanTakesBackWhatIsDeletedOrWithheld(t *testing.T) {
	const toot = `{"id":"9001","uri":"u","created_at":"2024-03-14T12:00:20Z","account":{"acct":"a"},"content":"we are in Madrid"}` + "\n"
	first, last := inputLine(10, "we are in Lisbon"), inputLine(400, "she flew to Lisbon")
	want := invoke(t, first+last, "scan", "--json", "-").expect(t, 0).out
	for _, lines := range []string{
		inputLine(20, "we are in Madrid") + `{"delete":{"id":"20"}}`,
		inputLine(20, "we are in Madrid") + `{"delete":{"id":"20","at":"2031-01-01T00:00:00Z"}}`,
		inputLine(20, "we are in Madrid") + `{"delete":{"id":"20","at":"2001-01-01T00:00:00Z"}}`,
		inputLine(20, "we are in Madrid") + `{"user_suspend":{"id":20}}`,
		inputLine(20, "we are in Madrid") + inputLine(20, "This Tweet from @demo has been withheld in India in response to a legal demand."),
		`{"delete":{"id":"20"}}` + inputLine(20, "we are in Madrid"),
		toot + "data: 9001",
	} {
		if got := invoke(t, first+lines+"\n"+last, "scan", "--json", "-").expect(t, 0, "0 rejected").out; got != want {
			t.Errorf("%s\ngot\n%swant\n%s", lines, got, want)
		}
	}
}

func TestScanWaitsItsGraceForADelete(t *testing.T) {
	input := inputLine(50, "we are in Madrid") + inputLine(70, "Hello") + inputLine(71, "Hello") + inputLine(72, "Hello") + `{"delete":{"id":"50"}}`
	for grace, kept := range map[string]bool{"10s": true, "15s": false} {
		if out := invoke(t, input, "scan", "--window=1m", "--grace", grace, "-").expect(t, 0).out; strings.Contains(out, "Madrid") != kept {
			t.Errorf("with a grace of %s: %s", grace, out)
		}
	}
	invoke(t, input, "scan", "--grace=-1s", "-").expect(t, 2, "--grace")
}

func TestNamesMayHaveTheTypesOfAUsersModel(t *testing.T) {
	model, _ := trainModel(t, "--learner=bayes", inputFile(t, "clinic.txt", clinicCorpus()))
	names := inputFile(t, "names.csv", "Zentrovia,disease")
	out := invoke(t, inputLine(1, "on Zentrovia"), "scan", "--json", "--window=1m", "--model", model, "--names", names, "-").expect(t, 0).out
	if !strings.Contains(out, `"name":"Zentrovia","type":"DISEASE"`) {
		t.Errorf("got %s", out)
	}
}
