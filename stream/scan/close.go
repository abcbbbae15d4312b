package scan

import (
	"maps"
	"slices"

	"hybridseg/stream/trend"
)

// A closer counts a stream's windows, in order.
type closer struct {
	*trend.Engine
	memory  trend.Memory
	context trend.Context
	open    []*trend.Judged
}

func (c *closer) count(w window) *trend.Count {
	c.open = slices.DeleteFunc(c.open, func(j *trend.Judged) bool { return j.Pane < w.number })
	c.context.MoveTo(c.Engine, w.number, c.open, &c.memory)
	judge := trend.Judge{Engine: c.Engine, Context: &c.context, Gone: &w.gone, Muted: c.Mute.Current()}
	cohorts := map[trend.Cohort][]*trend.Post{}
	for _, p := range w.newPosts {
		cohort := c.Windows.CohortOf(p.Time, w.number)
		cohorts[cohort] = append(cohorts[cohort], p)
	}
	for _, cohort := range slices.SortedFunc(maps.Keys(cohorts), trend.Cohort.Compare) {
		c.open = append(c.open, judge.Cohort(cohort, cohorts[cohort]))
	}
	return c.Count(w.number, c.open, &w.gone, &c.memory)
}
