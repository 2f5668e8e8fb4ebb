package backup

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/server/internal/keygen"
	"github.com/pith-link/pith/server/internal/store"
)

func countersOf(t *testing.T, s store.Store) store.Counters {
	t.Helper()
	counters, err := s.Counters(t.Context())
	require.NoError(t, err)
	return counters
}

func newMark(t *testing.T) keygen.HighWater {
	return keygen.HighWater(filepath.Join(t.TempDir(), "mark"))
}

// generate runs a node at some time after the backup, and returns the numbers of the first and last of its n keys.
func generate(t *testing.T, s store.Store, mark keygen.HighWater, age time.Duration, n int) (first, last uint64, err error) {
	t.Helper()
	permutation := keygen.NewPermutation(s.Secrets().Permutation)
	g := keygen.Generator{Store: s, Permutation: permutation, HighWater: mark, Now: after(age), Log: slog.New(slog.DiscardHandler)}
	ctx, stop := context.WithCancel(t.Context())
	var workers sync.WaitGroup
	g.Start(ctx, &workers, prometheus.NewRegistry())
	for i := 0; i < n && err == nil; i++ {
		var key string
		key, err = g.Key(ctx)
		if last, _ = permutation.Number(key); i == 0 {
			first = last
		}
	}
	stop()
	workers.Wait()
	if err == nil {
		require.NoError(t, os.Chtimes(string(mark), at(age), at(age)))
	}
	return first, last, err
}

func mustGenerate(t *testing.T, s store.Store, mark keygen.HighWater, age time.Duration, n int) (first, last uint64) {
	t.Helper()
	first, last, err := generate(t, s, mark, age, n)
	require.NoError(t, err)
	return first, last
}

func TestTwoRestoresOfOneBackupReissueNothing(t *testing.T) {
	source := newStore(t, store.Secrets{})
	mustGenerate(t, source, newMark(t), -300*24*time.Hour, 1)
	f := open(t, backUp(t, source))
	_, issued := mustGenerate(t, source, newMark(t), 0, 5*keygen.BlockSize)

	for _, age := range []time.Duration{time.Second, 5 * time.Second, time.Hour} {
		restored, summary := restore(t, f, age)
		first, last := mustGenerate(t, restored, newMark(t), age+3*time.Second, 5*keygen.BlockSize)
		require.Greater(t, first, issued)
		require.Less(t, summary.Skips[0].To, uint64(2*3600*keygen.MaxRate), "the idle time before the backup costs nothing")
		issued = last
	}
}

func TestEveryRegionsCounterMovesAhead(t *testing.T) {
	source, seen := newStore(t, store.Secrets{}), keygen.Counter{Next: 70_000, PaidUntil: at(-time.Hour).Truncate(time.Second)}
	require.NoError(t, source.PutCounter(t.Context(), 2, seen))
	restored, summary := restore(t, open(t, backUp(t, source)), time.Hour)

	counters := countersOf(t, restored)
	require.Greater(t, counters[2].Next, seen.Next+2*3600*keygen.MaxRate, "from when it was seen, not from the backup")
	require.Zero(t, counters[1])
	require.Equal(t, []Skip{{0, 0, counters[0].Next}, {2, seen.Next, counters[2].Next}}, summary.Skips)
}

func TestAnAncientBackupRestoresButGeneratesNoKeys(t *testing.T) {
	const age = 3 * 365 * 24 * time.Hour
	restored, summary := restore(t, open(t, backUp(t, filledStore(t, 0))), age)
	require.Contains(t, summary.String(), "no more keys")
	_, _, err := generate(t, restored, newMark(t), age+time.Second, 1)
	require.ErrorIs(t, err, keygen.ErrExhausted)
}

func TestMendCounter(t *testing.T) {
	for name, meanwhile := range map[string]func(*testing.T, store.Store){
		"a snapshot": func(*testing.T, store.Store) {},
		"a snapshot that a node without a mark has leased from": func(t *testing.T, s store.Store) {
			mustGenerate(t, s, newMark(t), 3*time.Hour, 1)
		},
		"a snapshot from before the first lease": func(t *testing.T, s store.Store) {
			require.NoError(t, s.PutCounter(t.Context(), 0, keygen.Counter{}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, mark := newStore(t, store.Secrets{}), newMark(t)
			mustGenerate(t, s, mark, 0, 1)
			snapshot := countersOf(t, s)[0]
			mustGenerate(t, s, mark, time.Hour, 10*keygen.BlockSize)
			mostOthersLeased := countersOf(t, s)[0].Next + 2*3600*keygen.MaxRate
			require.NoError(t, s.PutCounter(t.Context(), 0, snapshot))
			meanwhile(t, s)
			_, _, err := generate(t, s, mark, 3*time.Hour, 1)
			require.ErrorIs(t, err, keygen.ErrCounterBehind)

			skip, err := MendCounter(t.Context(), s, mark, after(3*time.Hour))
			require.NoError(t, err)
			first, _ := mustGenerate(t, s, mark, 3*time.Hour+time.Second, 1)
			require.Equal(t, skip.To, first)
			require.Greater(t, first, mostOthersLeased)
		})
	}
}

func TestMendCounterWithoutAMark(t *testing.T) {
	s := newStore(t, store.Secrets{})
	_, err := MendCounter(t.Context(), s, newMark(t), after(0))
	require.ErrorIs(t, err, keygen.ErrNoTrace)

	mustGenerate(t, s, newMark(t), 0, 1)
	before := countersOf(t, s)
	_, err = MendCounter(t.Context(), s, newMark(t), after(3*365*24*time.Hour))
	require.ErrorIs(t, err, keygen.ErrTooOld)
	require.Equal(t, before, countersOf(t, s))

	skip, err := MendCounter(t.Context(), s, newMark(t), after(time.Hour))
	require.NoError(t, err)
	require.Greater(t, skip.To-skip.From, uint64(3600*keygen.MaxRate))
}
