package embedded

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/store"
)

// openAt opens a store in memory, on a clock that the test moves.
func openAt(t *testing.T, opts Options) (*Store, *time.Time) {
	now := time.Date(2026, 6, 1, 23, 0, 0, 0, time.UTC)
	opts.FS, opts.Now = vfs.NewMem(), func() time.Time { return now }
	s := open(t, "data", opts)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s, &now
}

func TestPendingClicksAreFoldedWhenManyOrOld(t *testing.T) {
	s, now := openAt(t, Options{})
	add := func() (pending int) {
		require.NoError(t, s.AddClicks(t.Context(), newBatch("key", *now, 10)))
		return len(s.pending.clicks)
	}
	require.Equal(t, []int{10, 20}, []int{add(), add()})
	s.pending.bytes = maxPendingBytes
	require.Equal(t, []int{10, 20}, []int{add(), add()})
	*now = now.Add(foldEvery)
	require.Equal(t, []int{10, 20}, []int{add(), add()})
	require.Equal(t, 60, countClicks(t, s, "key"))
}

func TestClicksAreTakenAndShownWhileAFoldRuns(t *testing.T) {
	folding, goOn := make(chan struct{}), make(chan struct{})
	holdUp := sync.OnceFunc(func() { close(folding); <-goOn })
	fs := errorfs.Wrap(vfs.NewMem(), errorfs.InjectorFunc(func(op errorfs.Op) error {
		if strings.HasSuffix(op.Path, "fold-raw") {
			holdUp()
		}
		return nil
	}))
	s := open(t, "data", Options{FS: fs})
	require.NoError(t, s.AddClicks(t.Context(), newBatch("key", time.Now(), 10)))
	s.pending.bytes = maxPendingBytes
	require.NoError(t, s.AddClicks(t.Context(), newBatch("key", time.Now(), 5)))
	<-folding
	require.NoError(t, s.AddClicks(t.Context(), newBatch("key", time.Now(), 2)))
	require.Equal(t, 17, countClicks(t, s, "key"))

	close(goOn)
	require.NoError(t, s.Close())
	s = open(t, "data", Options{FS: fs})
	defer s.Close()
	require.Len(t, s.pending.clicks, 7)
	require.Equal(t, 17, countClicks(t, s, "key"))
	require.Len(t, rawClicks(t, s, "key"), 17)
}

func TestBatchIsRememberedForAsLongAsItCanComeAgain(t *testing.T) {
	s, now := openAt(t, Options{})
	first := newBatch("key", *now, 10)
	require.NoError(t, s.AddClicks(t.Context(), first))
	*now = now.Add(click.MaxBatchAge)
	require.NoError(t, s.AddClicks(t.Context(), first, newBatch("other", *now, 1)))
	require.Equal(t, 10, countClicks(t, s, "key"))

	*now = now.Add(2 * click.MaxBatchAge)
	require.NoError(t, s.foldNow())
	forgotten, err := s.unseen([]click.Batch{first})
	require.NoError(t, err)
	require.Len(t, forgotten, 1)
}

func TestFoldedBatchesAreNeverWrittenToATable(t *testing.T) {
	s, now := openAt(t, Options{})
	for range 100 {
		require.NoError(t, s.AddClicks(t.Context(), newBatch("key", *now, 1000)))
	}
	require.NoError(t, s.foldNow())
	require.NoError(t, s.clickStore.db.Flush())
	require.Less(t, s.clickStore.db.Metrics().Levels[0].TableBytesFlushed, uint64(20_000), "the batches took over a megabyte")
}

func TestStoreReopensWithAnyBatchThatItTook(t *testing.T) {
	fs := vfs.NewMem()
	s := open(t, "data", Options{FS: fs})
	require.NoError(t, s.AddClicks(t.Context(), newBatch("key", time.Now(), click.MaxBatchSize+1)))
	require.NoError(t, s.Close())

	s = open(t, "data", Options{FS: fs})
	defer s.Close()
	require.Equal(t, click.MaxBatchSize+1, countClicks(t, s, "key"))
}

func TestRollupsOutliveRawClicks(t *testing.T) {
	s, now := openAt(t, Options{})
	older, newer := newBatch("key", now.AddDate(0, 0, -1), 3), newBatch("key", *now, 4)
	require.NoError(t, s.AddClicks(t.Context(), older, newer))
	require.NoError(t, s.ForgetRawClicks(t.Context(), rollup.DayOf(*now)))
	require.Equal(t, newer.Clicks, rawClicks(t, s, "key"))
	require.Equal(t, 7, countClicks(t, s, "key"))

	s, _ = openAt(t, Options{SkipRaw: true})
	require.NoError(t, s.AddClicks(t.Context(), newer))
	require.Empty(t, rawClicks(t, s, "key"))
	require.Equal(t, 4, countClicks(t, s, "key"))
}

func TestClaimLastsADayAcrossMidnight(t *testing.T) {
	s, now := openAt(t, Options{})
	claim := func(idempotencyKey string, token uint64) (winner uint64) {
		result := s.InsertClaims(t.Context(), []store.Claim{{Owner: "owner", IdempotencyKey: idempotencyKey, Token: token, CreatedAt: *now}})[0]
		require.NoError(t, result.Err)
		return result.Value.Token
	}
	claim("retry", 1)
	*now = now.Add(store.ClaimLife)
	claim("the first of a day sweeps", 2)
	require.EqualValues(t, 1, claim("retry", 3))
	*now = now.Add(time.Second)
	require.EqualValues(t, 4, claim("retry", 4))
	require.EqualValues(t, 4, claim("retry", 5))
}
