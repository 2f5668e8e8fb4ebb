//go:build cluster

package scylla

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/store"
)

// unfolded returns a link's marked days, and its pieces that are yet to be emptied.
func unfolded(t testing.TB, s *Store, key string) (days []markedDay, pieces []pieceID) {
	days, err := markedDays(t.Context(), s.db, key, 0, math.MaxInt32)
	require.NoError(t, err)
	for _, day := range days {
		require.NoError(t, eachPiece(t.Context(), s.db, key, day.marks, func(id pieceID, _ *rollup.Rollup) error {
			pieces = append(pieces, id)
			return nil
		}))
	}
	return days, pieces
}

// openWithoutFolders makes a node that folds only when the test says so.
func openWithoutFolders(t testing.TB, url string, opts Options) *Store {
	s := open(t, url, opts)
	s.stop()
	s.workers.Wait()
	return s
}

func clicksSurviveRacingFolds(t *testing.T, url string) {
	const key, batchCount, batchSize = "raced", 120, 10
	random, midnight := rand.New(rand.NewPCG(1, 2)), rollup.DayOf(time.Now()).Start()
	batches := make([]click.Batch, batchCount)
	for i := range batches {
		batches[i] = batchOf(key, midnight.Add(time.Duration(random.IntN(1200)-600)*time.Second), time.Second, batchSize)
	}
	var (
		nodes          = []*Store{open(t, url, Options{}), open(t, url, Options{})}
		begun, counted atomic.Int64
		group, ctx     = errgroup.WithContext(t.Context())
	)
	untilAllAreCounted := func(work func() error) {
		group.Go(func() (err error) {
			for err == nil && counted.Load() < batchCount {
				if err = work(); err == nil {
					err = pause(ctx, 20*time.Millisecond)
				}
			}
			return err
		})
	}
	for _, node := range nodes {
		untilAllAreCounted(func() error { return node.fold(ctx, key) })
	}
	untilAllAreCounted(func() error {
		least := counted.Load() * batchSize
		clicks, err := countClicks(ctx, nodes[0], key)
		if most := begun.Load() * batchSize; err == nil && (clicks < least || clicks > most) {
			return fmt.Errorf("read %d clicks while there were from %d to %d", clicks, least, most)
		}
		return err
	})
	untilAllAreCounted(func() error {
		n := int(begun.Add(1) - 1)
		defer counted.Add(1)
		return nodes[n%2].AddClicks(ctx, batches[n], batches[random.IntN(n+1)])
	})
	require.NoError(t, group.Wait())
	require.NoError(t, nodes[1].AddClicks(t.Context(), batches...))
	requireClicks(t, nodes[0], key, batchCount*batchSize)
}

func foldCanStopAnywhere(t *testing.T, url string) {
	const key = "halted"
	var c clock
	ctx, s, start := t.Context(), openWithoutFolders(t, url, Options{Now: c.now}), rollup.DayOf(time.Now()).Start()
	first, second, third := batchOf(key, start, time.Minute, 10), batchOf(key, start, time.Second, 100), batchOf(key, start, 0, 1000)
	require.NoError(t, s.AddClicks(ctx, first))

	// A fold that wrote the day's row, and died before it emptied the pieces.
	_, pieces := unfolded(t, s, key)
	require.NoError(t, s.db.exec(ctx, foldedDay{sum: rollup.Of(first.Clicks)}.successor(key, pieces)))
	requireClicks(t, s, key, 10)
	require.NoError(t, s.AddClicks(ctx, first, second))
	requireClicks(t, s, key, 110)

	require.NoError(t, s.fold(ctx, key))
	days, pieces := unfolded(t, s, key)
	require.Empty(t, pieces)
	require.Len(t, days, 1, "marks stay until they have settled")
	c.advance(2 * markSettles)
	require.NoError(t, s.fold(ctx, key))
	days, _ = unfolded(t, s, key)
	require.Empty(t, days)
	requireClicks(t, s, key, 110)

	require.NoError(t, s.AddClicks(ctx, first, second, third))
	requireClicks(t, s, key, 1110)
}

func busyLinkFoldsItself(t *testing.T, url string) {
	const key, n = "viral", maxFoldPieces + 100
	s, start := open(t, url, Options{}), rollup.DayOf(time.Now()).Start()
	batches := make([]click.Batch, n)
	for i := range batches {
		batches[i] = batchOf(key, start.Add(time.Duration(i)*time.Second), 0, 1)
	}
	require.NoError(t, s.AddClicks(t.Context(), batches...))
	eventually(t, func(context.Context) error {
		if _, pieces := unfolded(t, s, key); len(pieces) > 0 {
			return fmt.Errorf("%d pieces are left", len(pieces))
		}
		return nil
	})
	requireClicks(t, s, key, n)
}

func rawClicksExpire(t *testing.T, url string) {
	const key = "mortal"
	ctx, s, today := t.Context(), open(t, url, Options{RawClickLife: 48 * time.Hour}), rollup.DayOf(time.Now())
	recent := batchOf(key, (today - 1).Start(), time.Second, 3)
	require.NoError(t, s.AddClicks(ctx, recent, batchOf(key, (today-3).Start(), time.Second, 4)))
	require.NoError(t, open(t, url, Options{}).AddClicks(ctx, batchOf(key, today.Start(), time.Second, 5)))

	requireClicks(t, s, key, 12)
	raw, _, err := s.RawClicks(ctx, key, time.Time{}, (today + 1).Start(), store.Page{Limit: 100})
	require.NoError(t, err)
	require.Equal(t, recent.Clicks, raw)
	seconds, err := selectAll[int](ctx, s.db, cql(`SELECT ttl(clicks) FROM raw_clicks WHERE key = ? AND slot IN ?`,
		key, []slot{firstSlot(today - 3), firstSlot(today - 1), firstSlot(today)}))
	require.NoError(t, err)
	require.Len(t, seconds, 1)
	require.WithinDuration(t, (today + 2).Start(), time.Now().Add(time.Duration(seconds[0])*time.Second), time.Minute)
}
