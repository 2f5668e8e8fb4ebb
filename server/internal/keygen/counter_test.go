package keygen

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// leaseAll leases as much as the pace allows at one instant.
func leaseAll(c Counter, now time.Time) Counter {
	for {
		next, wait := c.lease(BlockSize, now)
		if wait > 0 {
			return c
		}
		c = next
	}
}

func TestLeasesKeepToThePace(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	const burstOfNumbers = 600 * MaxRate
	c := leaseAll(Counter{}, now)
	require.EqualValues(t, burstOfNumbers, c.Next)
	c = leaseAll(c, now.Add(time.Minute))
	require.EqualValues(t, burstOfNumbers+60*MaxRate, c.Next)
	require.EqualValues(t, burstOfNumbers, leaseAll(c, now.AddDate(1, 0, 0)).Next-c.Next, "an idle year earns one burst")
}

func TestOvertakePassesTheOriginalAndEveryEarlierRestore(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	work := func(c Counter) Counter {
		for range random.IntN(5) {
			now = now.Add(time.Duration(random.Int64N(int64(2 * burst))))
			c = leaseAll(c, now)
		}
		now = now.Add(time.Duration(random.Int64N(int64(time.Second))))
		return c
	}
	for range 50 {
		live := work(Counter{})
		backup := live.AsOf(now)
		for range 3 {
			live = work(live)
			restored := backup.Overtake(now)
			require.GreaterOrEqual(t, restored.Next, live.Next)
			live = restored
		}
	}
}
