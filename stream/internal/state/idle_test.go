package state

import (
	"strings"
	"testing"
	"time"

	"hybridseg/store"
)

// Each test is a timeline, a letter a second for each of two partitions:
//
//	.  silent      p  has a post, newer than any so far      b  has a backlog      x  has no owner
//
// and what the timers make of it, with an idle time of three seconds:
//
//   - neither is idle      0, 1  that one is      q  the topic is quiet
func TestIdleTimers(t *testing.T) {
	for name, test := range map[string][3]string{
		"an empty partition is passed over": {
			"pppppp",
			"......",
			"---111"},
		"its time runs only once another is ahead": {
			"p.p.p..p.p.",
			"....pp.....",
			"---1------1"},
		"a backlog holds windows open": {
			"pppppppp",
			"bbbb....",
			"-------1"},
		"so does having no owner": {
			"p.......",
			"xxxx....",
			"------qq"},
		"another's backlog starts the time": {
			"bbbbb",
			".....",
			"---11"},
		"a post ends idleness": {
			"ppppppppp",
			"....p....",
			"---1----1"},
		"a quiet topic that wakes restarts the timers": {
			"p.....pppp",
			"..........",
			"---qqq---1"},
	} {
		t.Run(name, func(t *testing.T) {
			var timers idleTimers
			var got strings.Builder
			v := &View{Snapshot: &store.Snapshot{Epoch: "e"}, Partitions: []PartitionView{{ID: 0}, {ID: 1}}}
			for second := range len(test[0]) {
				now := time.Unix(int64(second), 0)
				for id := range v.Partitions {
					p, event := &v.Partitions[id], test[id][second]
					p.Owned, p.Lag = event != 'x', int64(strings.Count(string(event), "b"))
					if event == 'p' {
						p.Posts, p.Watermark = p.Posts+1, now
					}
				}
				timers.observe(v, now, 3*time.Second)
				switch {
				case v.Quiet:
					got.WriteByte('q')
				case v.Partitions[0].Idle:
					got.WriteByte('0')
				case v.Partitions[1].Idle:
					got.WriteByte('1')
				default:
					got.WriteByte('-')
				}
			}
			if got.String() != test[2] {
				t.Errorf("\n0:    %s\n1:    %s\ngot   %s\nwant  %s", test[0], test[1], &got, test[2])
			}
		})
	}
}
