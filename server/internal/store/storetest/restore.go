package storetest

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/keygen"
	"github.com/pith-link/pith/server/internal/store"
)

func restoredCountersAreRead(t *testing.T, s store.Store) {
	ctx, paid := t.Context(), now().Truncate(time.Millisecond)
	want, err := s.Counters(ctx)
	require.NoError(t, err)
	for i, region := range []keygen.Region{s.Region(), keygen.MaxRegions - 1, keygen.MaxRegions - 1} {
		want[region] = keygen.Counter{Next: want[region].Next + uint64(i+1)*keygen.BlockSize, PaidUntil: paid}
		require.NoError(t, s.PutCounter(ctx, region, want[region]))
	}
	got, err := s.Counters(ctx)
	require.NoError(t, err)
	require.Equal(t, want, got)

	own := want[s.Region()]
	swapped, err := s.SwapCounter(ctx, own, keygen.Counter{Next: own.Next + 1, PaidUntil: paid})
	require.NoError(t, err)
	require.True(t, swapped)
}

func restoredClicksAreCountedOnce(t *testing.T, s store.Store) {
	ctx, key, today := t.Context(), name(), rollup.DayOf(time.Now())
	ancient := newBatch(key, (today - 900).Start(), time.Hour, 20)
	recent, fresh := newBatch(key, (today-3).Start(), time.Minute, 100), newBatch(key, today.Start(), time.Millisecond, 30)
	mixed := click.Batch{
		ID:     click.NewBatchID(time.Now().AddDate(0, 0, -2)),
		Clicks: slices.Concat(fresh.Clicks, newBatch(key+"x", today.Start(), time.Millisecond, 3).Clicks, recent.Clicks),
	}
	for range 2 {
		require.NoError(t, s.PutRollups(ctx,
			store.LinkRollup{Key: key, Rollup: rollup.Of(ancient.Clicks)},
			store.LinkRollup{Key: key, Rollup: rollup.Of(recent.Clicks)},
			store.LinkRollup{Key: key, Rollup: rollup.Of(fresh.Clicks)}))
		require.NoError(t, s.PutRawClicks(ctx, mixed))
	}
	later := newBatch(key, today.Start().Add(time.Second), time.Millisecond, 7)
	require.NoError(t, s.AddClicks(ctx, later))

	require.Equal(t, slices.Concat(recent.Clicks, fresh.Clicks, later.Clicks),
		Drain(t, 50, func(page store.Page) ([]click.Click, store.Cursor, error) {
			return s.RawClicks(ctx, key, (today - 4).Start(), (today + 1).Start(), page)
		}))
	byDay := map[rollup.Day]int64{}
	require.NoError(t, s.Rollups(ctx, key, 0, today+1, func(r *rollup.Rollup) { byDay[r.Day] += r.Clicks() }))
	require.Equal(t, map[rollup.Day]int64{today - 900: 20, today - 3: 100, today: 37}, byDay)
}
