//go:build unix

package faults

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/trend"
	"hybridseg/systemtest/testenv"
)

// deletion returns Twitter's notice that a post was deleted at some time.
func (r *rig) deletion(of post, at time.Time, partition int) post {
	r.gone[of.ID] = true
	return post{Time: at, partition: partition, notice: fmt.Sprintf(`{"delete": {"status": {"id_str": %q}, "timestamp_ms": "%d"}}`, of.ID, at.UnixMilli())}
}

// deleteAtOnce sends a post, and its delete two seconds later.
func (r *rig) deleteAtOnce(partition, deletePartition int) {
	r.Helper()
	p := r.postAt(r.clock, partition)
	r.send(p, r.deletion(p, p.Time.Add(2*time.Second), deletePartition))
}

// deleteAnOldPost deletes a post of the last few minutes, some of whose windows may be open.
func (r *rig) deleteAnOldPost(partition int) {
	r.Helper()
	if p := pick(r, r.counted[max(0, len(r.counted)-400):]); p.ID != "" {
		r.send(r.deletion(p, r.clock, partition))
	}
}

// texts returns the keys that compaction would leave on the mentions topic, and those that ever had a text.
func (r *rig) texts() (left, ever map[string]bool) {
	r.Helper()
	left, ever = map[string]bool{}, map[string]bool{}
	for _, record := range r.read(r.mentions()) {
		key := string(record.Key)
		left[key], ever[key] = record.Value != nil, ever[key] || record.Value != nil
	}
	return left, ever
}

// waitErased waits until a tombstone has followed the text of every post that was taken back.
func (r *rig) waitErased() {
	r.Helper()
	if len(r.gone) == 0 {
		return
	}
	r.persist("tombstones", func() error {
		left, _ := r.texts()
		for id := range r.gone {
			if left[id] {
				return fmt.Errorf("the text of post %s is still on the mentions topic", id)
			}
		}
		return nil
	})
}

// A platform writes a post, and a notice that takes it back.
type platform struct {
	name         string
	id           string // as records give it
	post, notice func(at time.Time) string
}

func platforms() []platform {
	const text = "everyone should move to Zentrovia"
	tweet := func(id string) func(time.Time) string {
		return func(at time.Time) string {
			return fmt.Sprintf(`{"id_str": %q, "timestamp_ms": "%d", "user": {"id_str": "9%[1]s"}, "text": %[3]q}`, id, at.UnixMilli(), text)
		}
	}
	skeet := func(did string) func(time.Time) string {
		return func(at time.Time) string {
			return fmt.Sprintf(`{"did": %q, "time_us": %d, "kind": "commit", "commit": {"operation": "create", "collection": "app.bsky.feed.post", "rkey": "k", "record": {"text": %q}}}`,
				did, at.UnixMicro(), text)
		}
	}
	dated := func(format string, unit time.Duration) func(time.Time) string {
		return func(at time.Time) string { return fmt.Sprintf(format, at.UnixNano()/int64(unit)) }
	}
	return []platform{
		{"a deleted tweet", "71", tweet("71"), dated(`{"delete": {"status": {"id_str": "71"}, "timestamp_ms": "%d"}}`, time.Millisecond)},
		{"a withheld tweet", "72", tweet("72"),
			dated(`{"status_withheld": {"id": 72, "user_id": 972, "withheld_in_countries": ["IN"], "timestamp_ms": "%d"}}`, time.Millisecond)},
		{"a retweet of a deleted tweet", "74", func(at time.Time) string {
			return fmt.Sprintf(`{"id_str": "74", "timestamp_ms": "%d", "text": "RT", "retweeted_status": {"id_str": "75", "text": %q}}`, at.UnixMilli(), text)
		}, dated(`{"delete": {"status": {"id_str": "75"}, "timestamp_ms": "%d"}}`, time.Millisecond)},
		{"a deleted Bluesky post", "at://did:plc:one/app.bsky.feed.post/k", skeet("did:plc:one"),
			dated(`{"did": "did:plc:one", "time_us": %d, "kind": "commit", "commit": {"operation": "delete", "collection": "app.bsky.feed.post", "rkey": "k"}}`, time.Microsecond)},
		{"a Bluesky account that is taken down", "at://did:plc:two/app.bsky.feed.post/k", skeet("did:plc:two"),
			dated(`{"did": "did:plc:two", "time_us": %d, "kind": "account", "account": {"active": false, "did": "did:plc:two", "status": "takendown"}}`, time.Microsecond)},
		{"a deleted Mastodon status", "https://far.example/statuses/5", func(at time.Time) string {
			return fmt.Sprintf(`{"id": "73", "uri": "https://far.example/statuses/5", "created_at": %q, "account": {"acct": "ana@far.example"}, "content": "<p>%s</p>"}`,
				at.Format(time.RFC3339Nano), text)
		}, func(time.Time) string { return `{"stream": ["public"], "event": "delete", "payload": "73"}` }},
	}
}

func (r *rig) sendEach(record func(platform) func(time.Time) string, partition int) {
	r.Helper()
	for _, p := range platforms() {
		r.send(post{Time: r.clock, partition: partition, notice: record(p)(r.clock)})
		r.gone[p.id], r.gone["75"] = true, true
	}
}

func (r *rig) sendDoomedPosts() {
	r.sendEach(func(p platform) func(time.Time) string { return p.post }, 0)
}

func (r *rig) sendNotices(partition int) {
	r.sendEach(func(p platform) func(time.Time) string { return p.notice }, partition)
}

// windowsNamingZentrovia returns the final windows that have any of the platforms' posts.
func (r *rig) windowsNamingZentrovia() (ends []time.Time) {
	r.Helper()
	for _, record := range r.read(r.output()) {
		if entity := decode[trend.Record](r, record.Value); entity.Final && entity.Key == "zentrovia" {
			ends = append(ends, entity.WindowEnd)
		}
	}
	return ends
}

func TestAPostThatIsTakenBackAtOnceIsInNoRecord(t *testing.T) {
	t.Parallel()
	for name, backlog := range map[string]bool{"live": false, "in a backlog": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, 3, never)
			if !backlog {
				r.joinAll(2)
			}
			r.flow(time.Minute - time.Second) // so that a window ends between the posts and their notices
			r.sendDoomedPosts()
			r.flow(2 * time.Second)
			r.sendNotices(1)
			r.flow(2 * time.Minute)
			if backlog {
				r.joinAll(2)
			}
			r.finish()
			_, ever := r.texts()
			for _, p := range platforms() {
				if ever[p.id] {
					t.Errorf("the text of %s reached the mentions topic", p.name)
				}
			}
			if ends := r.windowsNamingZentrovia(); len(ends) > 0 {
				t.Errorf("the posts count in the windows that end at %v", ends)
			}
		})
	}
}

func TestADeleteReachesTheWindowsThatAreStillOpen(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, never)
	r.flow(10 * time.Second)
	r.sendDoomedPosts()
	r.flow(40 * time.Second)
	r.sendNotices(2)
	r.flow(2 * time.Minute)
	r.joinAll(1) // in one batch, it reads the notices before any window has closed
	r.finish()
	if ends := r.windowsNamingZentrovia(); len(ends) != 1 || ends[0].Second() != 20 {
		t.Errorf("the posts count in the windows that end at %v, want only the one that had closed", ends)
	}
}

func TestADeleteWithAWrongClockStillTakesItsPostBack(t *testing.T) {
	t.Parallel()
	for _, wrongBy := range []time.Duration{-3 * time.Hour, 3 * time.Hour, 100_000 * time.Hour} {
		t.Run(wrongBy.String(), func(t *testing.T) {
			t.Parallel()
			r := newRig(t, 1, never)
			r.flow(30 * time.Second)
			p := r.postAt(r.clock, 0)
			p.Text = "everyone should move to Zentrovia"
			r.send(p, r.deletion(p, r.clock.Add(wrongBy), 0))
			r.flow(2 * time.Minute)
			r.joinAll(1)
			r.finish()
			if ends := r.windowsNamingZentrovia(); len(ends) > 0 {
				t.Errorf("the post counts in the windows that end at %v", ends)
			}
		})
	}
}

func TestADeleteAfterAGapOfDaysTakesItsPostBack(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	for _, partition := range r.everyPartition() {
		r.flow(30 * time.Second)
		r.clock = r.clock.Add(48 * time.Hour)
		r.deleteAtOnce(0, partition)
	}
	r.flow(30 * time.Second)
	r.finish()
}

// Three posts have passed the window, but on three partitions, so it has yet to close.
func TestALiveDeleteReachesAWindowThatAThinStreamHasNotClosed(t *testing.T) {
	t.Parallel()
	r := newLiveRig(t, 3, 3*time.Minute)
	r.joinAll(1)
	r.flow(10 * time.Second)
	r.sendDoomedPosts()
	r.clock = time.Now().UTC()
	for _, partition := range r.everyPartition() {
		r.send(r.postAt(r.clock.Add(-10*time.Second), partition))
	}
	r.sendNotices(1)
	r.waitFor("the notices to be read", r.caughtUp)
	for range 3 {
		r.send(r.postAt(r.clock, 0))
	}
	r.waitClosed(r.clock.Add(-time.Minute))
	if ends := r.windowsNamingZentrovia(); len(ends) > 0 || len(r.summaries()) == 0 {
		t.Errorf("the posts count in the windows that end at %v", ends)
	}
}

func TestADeleteInALullReachesEveryWindowThatIsOpen(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	r.flow(10 * time.Second)
	r.sendDoomedPosts()
	r.waitFor("the posts to be read", r.caughtUp)
	r.clock = r.clock.Add(45 * time.Second)
	r.sendNotices(1)
	r.waitFor("the notices to be read", r.caughtUp)
	end := r.closeAll()
	if ends := r.windowsNamingZentrovia(); len(ends) > 0 {
		t.Fatalf("deleted posts count in the windows that end at %v", ends)
	}
	r.verify(end)
}

func TestADeleteRevisesAProvisionalWindow(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, soon)
	r.joinAll(1)
	r.flow(5 * time.Second)
	r.sendDoomedPosts()
	r.waitProvisional(10 + len(platforms()))
	r.sendNotices(1)
	testenv.Eventually(t, "the trends to lose the posts", func() bool {
		_, trends := r.get(r.consumers[0], "/api/trends")
		return strings.Contains(trends, `"window_posts":10,`) && !strings.Contains(trends, "zentrovia")
	})
	r.finish()
}

func TestATombstoneFollowsATextThatWasPublished(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, soon)
	r.joinAll(2)
	r.sendDoomedPosts()
	r.flow(3 * time.Minute)
	r.settle()
	left, _ := r.texts()
	for _, p := range platforms() {
		if !left[p.id] {
			t.Fatalf("the text of %s was never published", p.name)
		}
	}
	r.sendNotices(1)
	r.waitFor("the notices to be read", r.caughtUp)
	r.flushRedis()
	r.kill(r.ownerOf(0))
	r.waitErased() // though no post follows, and no window closes
	r.finish()
}
