package interop

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hybridseg/systemtest/testenv"
)

// What the dashboard is shown, beside the usual posts. The numbers differ, so that no panel can pass with another's.
const (
	closing    = 10 // on each partition, late enough to close every window of the usual posts
	unreadable = 2
	late       = 3
	partlyLate = 5
	deletes    = 7
)

// rateSeconds is the range of the panels' rates. It covers the whole test, so a rate is a total over this.
const rateSeconds = 300

func TestDashboardShowsWhatHappened(t *testing.T) {
	s := sharedServers(t)
	f := s.flow("HYBRIDSEG_IDLE=1h", "HYBRIDSEG_GRACE=20s")
	s.createTopic(t, f.input, 2)
	_, first := f.consume(t)
	_, second := f.consume(t)
	prometheus := startPrometheus(t, first, second)
	wantValue(t, prometheus, `sum(up) == 2`)
	d := scene{servers: s, flow: f, consumers: []string{first, second}, began: time.Now()}
	d.rebalancesBefore, d.retriesBefore = d.sum("rebalances_total"), d.retries()
	passerBy, _ := f.consume(t)
	passerBy.Stop()
	testenv.Eventually(t, "a partition for each again", func() bool {
		return metric(first, "partitions_assigned") == 1 && metric(second, "partitions_assigned") == 1
	})

	send := func(partition, count int, format string, after time.Duration) {
		line := strings.ReplaceAll(format, "TIME", firstPost.Add(after).Format(time.RFC3339)) + "\n"
		s.kcat(t, slices.Repeat([]string{line}, count), "-P", "-t", f.input, "-p", fmt.Sprint(partition))
	}
	const post = `{"created_at": "TIME", "text": "Heavy rain in London again"}`
	s.kcat(t, posts[:40], "-P", "-t", f.input, "-p", "0")
	s.kcat(t, posts[40:], "-P", "-t", f.input, "-p", "1")
	send(0, closing, post, 15*time.Minute)
	send(1, closing, post, 15*time.Minute)
	testenv.Eventually(t, "the windows to close", func() bool { return d.sum(`windows_published_total{final="true"}`) >= 14 })
	send(0, unreadable, "not a post", 0)
	send(0, late, post, time.Minute)
	send(1, partlyLate, post, 13*time.Minute)
	send(1, deletes, `{"delete": {"status": {"id_str": "1"}}}`, 0)

	var wrong []string
	defer func() {
		for _, complaint := range wrong {
			t.Error(complaint)
		}
	}()
	testenv.Eventually(t, "every panel to be right", func() bool {
		wrong = compare(drawDashboard(t, prometheus), d.expect(t))
		return len(wrong) == 0
	})
}

// A scene is the group that the dashboard is looking at.
type scene struct {
	*servers
	flow             flow
	consumers        []string // addresses
	began            time.Time
	rebalancesBefore float64
	retriesBefore    map[string]float64
}

func (d scene) sum(series string) float64 {
	return metric(d.consumers[0], series) + metric(d.consumers[1], series)
}

func (d scene) retries() map[string]float64 {
	page, _ := get(d.consumers[0], "/metrics")
	byTask := map[string]float64{}
	for _, rest := range strings.Split(page, `hybridseg_retries_total{task="`)[1:] {
		task, _, _ := strings.Cut(rest, `"`)
		byTask[task] = d.sum(`retries_total{task="` + task + `"}`)
	}
	return byTask
}

type bounds struct{ least, most float64 }

func exactly(value float64) bounds { return bounds{value, value} }

// about allows for Prometheus extending a rate a little beyond its first and last samples.
func about(value float64) bounds { return bounds{0.95 * value, 1.05 * value} }

func rateOf(total float64) bounds { return about(total / rateSeconds) }

// expect gives each line's value, from what was sent and what is on the output topics. Where neither
// tells, such as for the consumers' memory, it takes their own word.
func (d scene) expect(t *testing.T) map[string]bounds {
	read := func(topic string) []string {
		return slices.Collect(strings.Lines(d.kcat(t, nil, "-C", "-e", "-q", "-t", topic)))
	}
	summaries, windowPosts, newStories := read(d.flow.output+"-windows"), 0.0, 0
	for _, line := range summaries {
		var summary struct {
			Posts float64 `json:"window_posts"`
		}
		testenv.Must(t, json.Unmarshal([]byte(line), &summary))
		windowPosts, newStories = windowPosts+summary.Posts, newStories+strings.Count(line, `"status":"new"`)
	}
	const onFirst, onSecond = 40 + closing + unreadable + late, 80 + closing + partlyLate + deletes
	elapsed, delay := time.Since(d.began).Seconds(), time.Since(firstPost.Add(15*time.Minute-20*time.Second)).Seconds()
	want := map[string]bounds{
		"Consumers ready: ":                            exactly(2),
		"Standing by: ":                                exactly(0),
		"Records behind: ":                             exactly(0),
		"Windows waiting: ":                            exactly(0),
		"Since last publication: ":                     {0.001, elapsed},
		"Outcomes: counted":                            rateOf(float64(len(posts))),
		"Outcomes: duplicate":                          exactly(0),
		"Outcomes: skipped":                            rateOf(deletes),
		"Outcomes: rejected":                           rateOf(unreadable + late),
		"Rejected and partly late: late":               rateOf(late),
		"Rejected and partly late: malformed":          rateOf(unreadable),
		"Rejected and partly late: partly late":        rateOf(partlyLate),
		"Lag: partition 0":                             exactly(0),
		"Lag: partition 1":                             exactly(0),
		"Watermark delay: delay":                       {delay - 5, delay + 5},
		"Time to close a window: median":               {0.001, elapsed},
		"Time to close a window: 99th percentile":      {0.001, elapsed},
		"Posts in a window: mean":                      about(windowPosts / float64(len(summaries))),
		"Feedback rounds: mean":                        about(d.sum("feedback_rounds_sum") / float64(len(summaries))),
		"Entities and stories published: new stories":  rateOf(60 * float64(newStories)),
		"Entities and stories published: final: true":  rateOf(60 * float64(len(read(d.flow.output)))),
		"Entities and stories published: final: false": exactly(0),
		"Retries and rebalances: rebalances":           rateOf(d.sum("rebalances_total") - d.rebalancesBefore),
		"Grace: grace":                                 exactly(20),
		"Posts missed: missed":                         about(float64(late+partlyLate) / (onFirst + onSecond)),
		"Retractions: retractions":                     rateOf(deletes),
	}
	for task, count := range d.retries() {
		want["Retries and rebalances: "+task] = rateOf(count - d.retriesBefore[task])
	}
	byRecords := slices.SortedFunc(slices.Values(d.consumers), func(a, b string) int {
		return int(metric(a, "records_read_total") - metric(b, "records_read_total"))
	})
	for i, address := range byRecords {
		want["Records read: "+address] = rateOf([]float64{onFirst, onSecond}[i])
		want["CPU: "+address] = bounds{0.01 / rateSeconds, rawMetric(address, "process_cpu_seconds_total") / rateSeconds}
		want["Memory: "+address] = about(rawMetric(address, "process_resident_memory_bytes"))
	}
	return want
}

// drawDashboard returns the present value of each line, by its panel's title and its legend.
func drawDashboard(t *testing.T, prometheus string) map[string]float64 {
	var dashboard struct {
		Panels []struct {
			Title   string
			Targets []struct{ Expr, LegendFormat string }
		}
	}
	testenv.Must(t, json.Unmarshal([]byte(readFile(t, "deployments/grafana/dashboards/hybridseg.json")), &dashboard))
	variables := strings.NewReplacer("$job", "hybridseg", "$__rate_interval", fmt.Sprint(rateSeconds, "s"))
	lines := map[string]float64{}
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			series := query(t, prometheus, variables.Replace(target.Expr))
			if len(series) == 0 {
				lines[panel.Title+" has an empty query"] = 0
			}
			for _, one := range series {
				legend := target.LegendFormat
				for label, value := range one.Metric {
					legend = strings.ReplaceAll(legend, "{{"+label+"}}", value)
				}
				value, err := strconv.ParseFloat(fmt.Sprint(one.Value[1]), 64)
				testenv.Must(t, err)
				lines[panel.Title+": "+legend] = value
			}
		}
	}
	return lines
}

type sample struct {
	Metric map[string]string
	Value  [2]any // the time, and the value as text
}

// query returns nothing while Prometheus is starting.
func query(t *testing.T, prometheus, expression string) []sample {
	t.Helper()
	body, _ := get(prometheus, "/api/v1/query?query="+url.QueryEscape(expression))
	var answer struct {
		ErrorType string
		Data      struct{ Result []sample }
	}
	if json.Unmarshal([]byte(body), &answer) == nil && answer.ErrorType == "bad_data" {
		t.Fatalf("%s: %s", expression, body)
	}
	return answer.Data.Result
}

func compare(got map[string]float64, want map[string]bounds) (wrong []string) {
	for _, line := range slices.Sorted(maps.Keys(got)) {
		if b, expected := want[line]; !expected {
			wrong = append(wrong, fmt.Sprintf("%q is %g, and nothing was expected of it", line, got[line]))
		} else if !(b.least <= got[line] && got[line] <= b.most) { // NaN draws nothing, and fails too
			wrong = append(wrong, fmt.Sprintf("%q is %g, want %g to %g", line, got[line], b.least, b.most))
		}
	}
	for line := range want {
		if _, drawn := got[line]; !drawn {
			wrong = append(wrong, fmt.Sprintf("%q is not drawn", line))
		}
	}
	return wrong
}
