package post

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // a container may have no zones of its own
)

// zones holds the abbreviations that have one common meaning. CST, IST and BST have several.
var zones = map[string]string{
	"UTC": "+0000", "GMT": "+0000", "WET": "+0000", "WEST": "+0100", "CET": "+0100", "CEST": "+0200",
	"EET": "+0200", "EEST": "+0300", "JST": "+0900", "KST": "+0900", "EDT": "-0400", "EST": "-0500",
	"CDT": "-0500", "MDT": "-0600", "MST": "-0700", "PDT": "-0700", "PST": "-0800",
}

var (
	// A data frame takes +0530 for the number 530, and a spreadsheet may hold 5.5.
	zoneOffset = regexp.MustCompile(`^(?:UTC|GMT|Z)? ?([+-]?)(?:(\d\d?)(?::?([0-5]\d))?(\.\d+)?)?$`)
	// Twitter's profiles had a zone too, which says nothing of how a time is written: a city, "Eastern
	// Time (US & Canada)", or a number of seconds.
	profileZone = regexp.MustCompile(`^([A-Z][a-z][A-Za-z.'-]*( [A-Z][A-Za-z.]+)?|.* Time \(.*Canada\)|-?(\d{5}|[3-9]\d00)(\.0)?)$`)

	zoneName = regexp.MustCompile(`^[A-Z][A-Za-z]+(/[A-Z][\w+-]+){1,2}$`)

	namedZones sync.Map // of *time.Location, since loading one reads a file
)

// parseZone reads a zone that has a column or a key to itself. It returns nil if it cannot.
func parseZone(s string) *time.Location {
	if offset, ok := zones[strings.ToUpper(s)]; ok {
		s = offset
	}
	if s == "" || profileZone.MatchString(s) {
		return time.UTC
	}
	if parts := zoneOffset.FindStringSubmatch(s); parts != nil {
		hours, _ := strconv.ParseFloat("0"+parts[2]+parts[4], 64)
		minutes, _ := strconv.Atoi(parts[3])
		if minutes += int(math.Round(hours * 60)); minutes%15 != 0 || minutes > 14*60 {
			return nil
		} else if parts[1] == "-" {
			minutes = -minutes
		}
		return time.FixedZone("", minutes*60)
	}
	if zone, ok := namedZones.Load(s); ok {
		return zone.(*time.Location)
	}
	if !zoneName.MatchString(s) {
		return nil
	}
	s = strings.Clone(s) // it is part of a record
	zone, err := time.LoadLocation(s)
	if err == nil {
		namedZones.Store(s, zone)
	}
	return zone
}
