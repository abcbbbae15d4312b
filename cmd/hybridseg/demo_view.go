package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/stream/broker"
	"hybridseg/stream/demo"
	"hybridseg/stream/trend"
)

// A demoView prints the demo's records, and its remarks: under a live table, or else to the log.
type demoView struct {
	printEntity  entityPrinter
	printWindow  windowPrinter // in its place, if stories are shown
	storiesOnly  bool
	inputSummary string

	log     io.Writer
	live    bool
	remarks []string
	lesson  demo.Lesson // empty unless the stream is the invented one
}

func (c *demoCommand) newView(con *console, live bool) (*demoView, error) {
	v := &demoView{log: con.err, live: live, storiesOnly: c.Stories}
	if c.File == "" && c.From == "" {
		var err error
		if v.lesson, err = demo.NewLesson(); err != nil {
			return nil, err
		}
		v.announce("This stream is invented: its posts, people and events are not real.")
	}
	t := table.New(con.out, table.Options{Top: cmp.Or(c.Top, tableRows), Stories: c.Stories, Live: true})
	showEntity, showWindow := tablePrinter(t.Show), windowPrinter(t.Show)
	if c.JSON {
		showEntity, showWindow = jsonPrinter(con.out, table.Options{}), storyPrinter(con.out, table.Options{})
	}
	v.printEntity = func(record trend.Record, raw broker.Record) error {
		v.lesson.Study(record)
		return showEntity(record, raw)
	}
	if live || c.Stories {
		v.printWindow = func(window trend.Summary) error {
			for _, record := range window.Top {
				v.lesson.Study(record)
			}
			t.SetFooter(v.lesson.String() + strings.Join(v.remarks, "\n"))
			return showWindow(window)
		}
	}
	return v, nil
}

func (v *demoView) announce(remark string) {
	v.remarks = append(v.remarks, remark)
	fmt.Fprintln(v.log, remark)
}

func (v *demoView) finish() {
	if v.inputSummary != "" {
		fmt.Fprintln(v.log, v.inputSummary)
	}
	if !v.live {
		fmt.Fprint(v.log, v.lesson.String())
	}
}
