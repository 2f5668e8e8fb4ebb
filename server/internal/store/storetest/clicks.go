package storetest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/internal/agent"
	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/store"
)

// newBatch has n clicks on a link, a step apart; every tenth is a bot's.
func newBatch(key string, first time.Time, step time.Duration, n int) click.Batch {
	batch := click.Batch{ID: click.NewBatchID(time.Now())}
	for i := range n {
		batch.Clicks = append(batch.Clicks, click.Click{
			Key: key, UnixMilli: first.Add(time.Duration(i) * step).UnixMilli(), Visitor: uint64(i%50) * 0x9e3779b97f4a7c15,
			Referrer: fmt.Sprintf("site%d.example", i%2), Country: [2]byte{'D', 'E'},
			Agent: agent.Agent{Device: 1, Browser: 1, Bot: i%10 == 9},
		})
	}
	return batch
}

func clicksAreCountedOnce(t *testing.T, s store.Store) {
	ctx, key, today := t.Context(), name(), rollup.DayOf(time.Now())
	acrossMidnight := newBatch(key, today.Start().Add(-50*time.Second), time.Second, 100)
	later, latest := newBatch(key, today.Start(), time.Millisecond, 200), newBatch(key, today.Start(), time.Millisecond, 400)
	later.Clicks = append(later.Clicks, newBatch(key+"x", today.Start(), time.Millisecond, 7).Clicks...)

	count := func(first, last rollup.Day) (clicks, fromSite0, visitors int64) {
		var seen rollup.Visitors
		require.NoError(t, s.Rollups(ctx, key, first, last, func(r *rollup.Rollup) {
			clicks += r.Clicks()
			seen.Merge(&r.Visitors)
			for c := range r.Counts(rollup.Referrer) {
				if r.Label(rollup.Referrer, c.Value) == "site0.example" {
					fromSite0 += c.Clicks
				}
			}
		}))
		return clicks, fromSite0, seen.Estimate()
	}
	require.NoError(t, s.AddClicks(ctx, acrossMidnight, later, later))
	clicks, _, _ := count(today-1, today)
	require.EqualValues(t, 300, clicks)

	companies := [][]click.Batch{{later, latest}, {latest}, {latest, acrossMidnight}}
	values(t, race(func(i int) store.Result[bool] { return store.Result[bool]{Err: s.AddClicks(ctx, companies[i%3]...)} }))
	clicks, fromSite0, visitors := count(today-6000, today+1)
	require.Equal(t, []int64{700, 350, 45}, []int64{clicks, fromSite0, visitors})
	clicks, _, _ = count(today-1, today-1)
	require.EqualValues(t, 50, clicks)
	clicks, _, _ = count(today+1, today+9)
	require.Zero(t, clicks)
}

func rawClicks(t *testing.T, s store.Store) {
	ctx, key, today := t.Context(), name(), rollup.DayOf(time.Now())
	start := today.Start().Add(-time.Hour)
	sparse, dense := newBatch(key, start, time.Minute, 60), newBatch(key, today.Start(), time.Millisecond, click.MaxBatchSize)
	require.NoError(t, s.AddClicks(ctx, dense, newBatch(key+"x", start, time.Minute, 3)))
	require.NoError(t, s.AddClicks(ctx, sparse, dense))

	between := func(from, to time.Time, limit int) []click.Click {
		return Drain(t, limit, func(page store.Page) ([]click.Click, store.Cursor, error) {
			return s.RawClicks(ctx, key, from, to, page)
		})
	}
	all := slices.Concat(sparse.Clicks, dense.Clicks)
	require.Equal(t, all, between(start.AddDate(0, 0, -30), today.Start().Add(time.Hour), 700))
	require.Equal(t, all[20:63], between(all[20].Time(), all[63].Time(), 7))

	var yesterday []click.Click
	require.NoError(t, s.RawClicksOfDay(ctx, today-1, func(clicks []click.Click) error {
		for _, c := range clicks {
			if c.Key == key {
				yesterday = append(yesterday, c)
			}
		}
		return nil
	}))
	require.ElementsMatch(t, sparse.Clicks, yesterday)
}
