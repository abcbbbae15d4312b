package post_test

import (
	"fmt"
	"testing"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
)

func dated(when string) string { return fmt.Sprintf(`{"text":"","created_at":%q}`, when) }

func TestTimeSpellings(t *testing.T) {
	minute := time.Date(2024, 3, 14, 15, 0, 0, 0, time.UTC)
	for want, spellings := range map[time.Time][]string{
		minute: {
			"2024-03-14T15:00:00Z", "2024-03-14t15:00:00z", "2024-03-14T16:00:00+01:00", "2024-03-14T16:00:00+0100",
			"2024-03-14T15:00", "2024-03-14 15:00:00", "2024-03-14 16:00:00+01:00", "2024-03-14 16:00:00+01",
			"2024-03-14 15:00:00 UTC", "2024-03-14 15:00:00 +0000 UTC", "2024-03-14 08:00:00 PDT", "2024/03/14 15:00",
			"Thu Mar 14 15:00:00 +0000 2024", "Thu Mar 14 08:00:00 PDT 2024", "Thu Mar 14 15:00:00 2024",
			"Thu, 14 Mar 2024 15:00:00 GMT", "Thu Mar 14 2024 16:00:00 GMT+0100 (Central European Standard Time)",
			"3/14/2024 3:00:00 PM", "3/14/2024, 3:00\u202fpm", "3/14/24 15:00", "14/03/2024 15:00", "14.03.2024 15:00:00",
			"14-Mar-24 15:00", "14 March 2024 15:00", "March 14, 2024 at 03:00PM", "Mar 14, 2024 · 3:00 PM UTC",
			"20240314T150000Z", "20240314150000",
			"1710428400", "1710428400000", "1710428400000000", "1710428400000000000", "1710428400000.0", "1.7104284e+12",
		},
		minute.Add(250 * time.Millisecond): {
			"2024-03-14T15:00:00.25Z", "2024-03-14 15:00:00.250000+00:00", "2024-03-14 15:00:00,250",
			"1710428400.25", "1710428400,25", "1710428400250", "1710428400250000",
		},
		minute.Truncate(24 * time.Hour):             {"2024-03-14", "20240314", "14/03/2024", "3/14/2024 12:00 AM"},
		time.Date(2024, 3, 3, 0, 0, 0, 0, time.UTC): {"03/03/2024"},
		{}: {"", "NaT", "0001-01-01T00:00:00Z"},
	} {
		for _, spelling := range spellings {
			if got := mustDecode(t, post.Decoder{}, dated(spelling))[0].Time; got != want {
				t.Errorf("%q is %v, want %v", spelling, got, want)
			}
		}
	}
}

func TestTimesThatAreNotGuessed(t *testing.T) {
	for reason, spellings := range map[post.Reason][]string{
		post.AmbiguousDate: {"03/01/2024 12:00", "1.3.2024", "01-03-2024 12:00:00", "24-03-14 12:00"},
		post.BadTime: {
			"12:10:04", "00:04.2", "Mar 14", "2024-03-14 junk", "2024-02-30", "14/14/2024", "2024-03-14 15:00 IST",
			"2024-03-14 15:00 Europe/Paris", "1.71043E+12", "-5", "1e400", "1969-12-31T00:00:00Z", "9999-01-01T00:00:00Z",
		},
	} {
		for _, spelling := range spellings {
			_, rejection := post.Decoder{}.Decode([]byte(dated(spelling)))
			checkRejection(t, rejection, reason, spelling)
		}
	}
}

func TestDateOrder(t *testing.T) {
	for order, spelling := range map[post.DateOrder]string{post.DayFirst: "01/03/2024 12:00", post.MonthFirst: "3/1/24 12:00"} {
		posttest.Equal(t, mustDecode(t, post.Decoder{DateOrder: order}, dated(spelling)), []post.Post{{Time: noon}})
	}
	_, rejection := post.Decoder{DateOrder: post.MonthFirst}.Decode([]byte(dated("14/03/2024")))
	checkRejection(t, rejection, post.BadTime, "14/03/2024")
}
