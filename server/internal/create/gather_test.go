package create

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/server/internal/store"
)

func TestGatheredCreatesKeepTheirOwnOutcomes(t *testing.T) {
	c := newCreator(t)
	require.NoError(t, shorten(t, c, "https://first.example/", "k7", "").Err)

	var calls sync.WaitGroup
	results := make([][3]Result, 20)
	for i := range results {
		target, once := fmt.Sprintf("https://a.example/%d", i), fmt.Sprint("once", i)
		calls.Go(func() { results[i][0] = shorten(t, c, target, "", once) })
		calls.Go(func() { results[i][1] = shorten(t, c, target, "", once) })
		calls.Go(func() { results[i][2] = shorten(t, c, target, "k7", "") })
	}
	calls.Wait()
	want := map[string]string{"k7": "https://first.example/"}
	for i, r := range results {
		require.NoError(t, r[0].Err)
		require.Equal(t, r[0], r[1])
		require.ErrorContains(t, r[2].Err, "is taken")
		want[r[0].Value.ID.Key()] = fmt.Sprintf("https://a.example/%d", i)
	}
	require.Equal(t, want, stored(t, c))
}

// cluster takes a millisecond to insert links, and an hour for the key "distant" or the idempotency key "contested".
// A call with the idempotency key "lost" fails as a whole.
type cluster struct {
	Records
	mu      sync.Mutex
	inserts []int
}

func (s *cluster) TryClaims(_ context.Context, claims []store.Claim) (results []store.Result[store.Claim]) {
	for _, claim := range claims {
		switch claim.IdempotencyKey {
		case "lost":
			return slices.Repeat([]store.Result[store.Claim]{{Err: store.ErrUnavailable}}, len(claims))
		case "contested":
			results = append(results, store.Result[store.Claim]{Err: store.ErrContested})
		default:
			results = append(results, store.Result[store.Claim]{Value: claim})
		}
	}
	return results
}

func (s *cluster) InsertClaims(ctx context.Context, claims []store.Claim) []store.Result[store.Claim] {
	if claims[0].IdempotencyKey != "contested" {
		return s.TryClaims(ctx, claims)
	}
	time.Sleep(time.Hour)
	return []store.Result[store.Claim]{{Value: claims[0]}}
}

func (s *cluster) InsertLinks(_ context.Context, links []link.Link) (results []Result) {
	s.mu.Lock()
	s.inserts = append(s.inserts, len(links))
	s.mu.Unlock()
	time.Sleep(time.Millisecond)
	for _, l := range links {
		if l.ID == "distant" {
			time.Sleep(time.Hour)
		}
		results = append(results, Result{Value: l})
	}
	return results
}

func TestOneCreateNeitherSlowsNorFailsThoseThatComeWithIt(t *testing.T) {
	for _, odd := range []struct {
		alias, idempotencyKey string
		err                   error
		inserts               []int
	}{
		{"distant", "odd", nil, []int{1, 3, 1}},
		{"", "contested", nil, []int{1, 3, 1}},
		{"", "lost", store.ErrUnavailable, []int{1, 1, 1, 1}},
	} {
		c := newCreator(t)
		synctest.Test(t, func(t *testing.T) {
			var calls sync.WaitGroup
			records, began := &cluster{}, time.Now()
			c.Store, c.Shared = records, true
			for i := range 4 {
				calls.Go(func() {
					assert.NoError(t, shorten(t, c, "https://a.example/", "", fmt.Sprint("once", i)).Err)
					assert.LessOrEqual(t, time.Since(began), 2*time.Millisecond)
				})
				synctest.Wait()
			}
			require.ErrorIs(t, shorten(t, c, "https://a.example/", odd.alias, odd.idempotencyKey).Err, odd.err)
			calls.Wait()
			require.Equal(t, odd.inserts, records.inserts)
		})
	}
}
