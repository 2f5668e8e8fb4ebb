package gather

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var errNegative = errors.New("negative")

// doubler takes a second for a batch, and an hour for one with a zero.
type doubler struct {
	Gatherer[int, int]
	sizesMu sync.Mutex
	sizes   []int
}

func newDoubler() *doubler {
	d := &doubler{Gatherer: Gatherer[int, int]{Size: 4, Patience: time.Minute}}
	d.Run = func(ctx context.Context, items []int) (doubled []int, _ error) {
		d.sizesMu.Lock()
		d.sizes = append(d.sizes, len(items))
		d.sizesMu.Unlock()
		if time.Sleep(time.Second); slices.Contains(items, 0) {
			time.Sleep(time.Hour)
		}
		for _, n := range items {
			if n < 0 {
				return nil, errNegative
			}
			doubled = append(doubled, 2*n)
		}
		return doubled, ctx.Err()
	}
	return d
}

// arrive makes a call in the background, and returns when it waits.
func (d *doubler) arrive(ctx context.Context, t *testing.T, calls *sync.WaitGroup, items ...int) {
	calls.Go(func() {
		doubled, err := d.Do(ctx, items)
		if items[0] < 0 {
			assert.ErrorIs(t, err, errNegative)
			return
		}
		assert.NoError(t, err)
		assert.Len(t, doubled, len(items))
		for i, n := range doubled {
			assert.Equal(t, 2*items[i], n)
		}
	})
	synctest.Wait()
}

func TestThoseWhoWaitShareABatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls sync.WaitGroup
		d := newDoubler()
		for _, items := range [][]int{{1}, {2}, {3, 4}, {5, 6}, {7}, {8, 9, 10, 11, 12}} {
			d.arrive(t.Context(), t, &calls, items...)
		}
		calls.Wait()
		require.Equal(t, []int{1, 3, 5, 3}, d.sizes)
	})
}

func TestNobodyFailsBecauseOfAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls sync.WaitGroup
		d := newDoubler()
		gone, cancel := context.WithCancel(t.Context())
		d.arrive(t.Context(), t, &calls, 1)
		d.arrive(gone, t, &calls, 2)
		d.arrive(t.Context(), t, &calls, 3, 4, 5)
		cancel()
		d.arrive(t.Context(), t, &calls, -1)
		d.arrive(t.Context(), t, &calls, 6)
		calls.Wait()
		require.Equal(t, []int{1, 4, 2, 1, 1}, d.sizes)
	})
}

func TestAFullBatchWaitsForNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var others, full sync.WaitGroup
		d, began := newDoubler(), time.Now()
		d.arrive(t.Context(), t, &others, 0)
		d.arrive(t.Context(), t, &full, 1, 2, 3)
		d.arrive(t.Context(), t, &others, 4, 5)
		full.Wait()
		require.Equal(t, time.Second, time.Since(began))
		others.Wait()
	})
}

func TestASlowBatchHoldsUpTheNextForABoundedTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var slow, next sync.WaitGroup
		d, began := newDoubler(), time.Now()
		d.arrive(t.Context(), t, &slow, 0)
		d.arrive(t.Context(), t, &next, 1)
		next.Wait()
		require.Equal(t, d.Patience+time.Second, time.Since(began))
		slow.Wait()
	})
}
