package clicks

import (
	"context"
	"math"
	"strings"
	"time"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

// RollupReader is the part of a store that Stats reads.
type RollupReader interface {
	Rollups(ctx context.Context, key string, first, last rollup.Day, visit func(*rollup.Rollup)) error
}

// span is the quarter-hours from first to just before end.
type span struct{ first, end rollup.Quarter }

func (s span) holds(q rollup.Quarter) bool { return s.first <= q && q < s.end }

// spanOf rounds a range outwards. It is clamped to 1970, before which there are no clicks.
func spanOf(r Range, open span) span {
	if !r.From.IsZero() {
		open.first = rollup.QuarterOf(max(r.From.UnixMilli(), 0))
	}
	if !r.To.IsZero() {
		open.end = rollup.QuarterOf(max(r.To.Add(-time.Nanosecond).UnixMilli(), 0)) + 1
	}
	return open
}

// breakdown gathers one grouping of the clicks by people.
type breakdown interface {
	add(r *rollup.Rollup, within span) (clicks int64)
	buckets() []*pithv1.Bucket
}

// Stats answers a request about a link that was made at created.
func Stats(ctx context.Context, store RollupReader, req *pithv1.StatsRequest, created, now time.Time) (*pithv1.StatsResponse, error) {
	zone, err := ParseZone(req.GetTimeZone())
	if err != nil {
		return nil, err
	}
	asked, err := ParseRange(req.GetStartTime(), req.GetEndTime(), zone)
	if err != nil {
		return nil, err
	}
	life := span{rollup.QuarterOf(created.UnixMilli()), rollup.QuarterOf(now.UnixMilli()) + 1}
	groups, err := newBreakdown(req.GetGroupBy(), spanOf(asked, life), zone)
	if err != nil {
		return nil, err
	}
	// An open end also takes in the clicks that a gateway's clock put just outside the link's life.
	within := spanOf(asked, span{0, math.MaxInt32})
	first := max(within.first.Day(), rollup.DayOf(created.Add(-maxClockLead)))
	last := min((within.end - 1).Day(), rollup.DayOf(now.Add(maxClockLead)))

	reply := &pithv1.StatsResponse{}
	var visitors rollup.Visitors
	if first <= last {
		err = store.Rollups(ctx, req.GetKey(), first, last, func(r *rollup.Rollup) {
			visitors.Merge(&r.Visitors)
			reply.Total += groups.add(r, within)
			for count := range r.Counts(rollup.Bot) {
				if within.holds(count.Quarter) {
					reply.BotClicks += count.Clicks
				}
			}
		})
	}
	reply.UniqueVisitors, reply.Buckets = visitors.Estimate(), groups.buckets()
	return reply, err
}

func newBreakdown(groupBy string, shown span, zone *time.Location) (breakdown, error) {
	switch strings.ToLower(groupBy) {
	case "", "day":
		return newSeries(24*time.Hour, time.DateOnly, shown, zone)
	case "hour":
		return newSeries(time.Hour, "2006-01-02T15:04Z07:00", shown, zone)
	case "country":
		return newRanking(rollup.Country), nil
	case "referrer":
		return newRanking(rollup.Referrer), nil
	case "device":
		return newRanking(rollup.Device), nil
	case "browser":
		return newRanking(rollup.Browser), nil
	default:
		return nil, apierror.Invalid("group_by", "%.64q is not one of day, hour, country, referrer, device and browser", groupBy)
	}
}
