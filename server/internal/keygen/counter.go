package keygen

import (
	"context"
	"time"
)

// Leases are paced, so that the clock alone bounds how far a counter can have moved since a backup of it.
const (
	// MaxRate is the numbers a second that a region may lease over time: eight times the design's peak.
	MaxRate = 25_000
	// burst is how far leases may run ahead of that pace.
	burst = 10 * time.Minute
)

// Counter is a region's progress through its range.
type Counter struct {
	// Next is how many of the region's numbers have been leased.
	Next uint64
	// PaidUntil is when MaxRate will have earned those numbers, to the millisecond.
	PaidUntil time.Time
}

// CounterStore keeps this region's counter.
type CounterStore interface {
	// Region is the region that this node is in.
	Region() Region
	// Counter reads the latest counter, which is zero before the first swap.
	Counter(ctx context.Context) (Counter, error)
	// SwapCounter durably replaces old with next, unless the counter is no longer old. It must never report a swap
	// that another caller made, even of equal values: where the outcome is unknown, it returns false or an error.
	SwapCounter(ctx context.Context, old, next Counter) (swapped bool, err error)
}

// lease takes n numbers. If that would outrun the pace, it says how long to wait instead.
func (c Counter) lease(n uint64, now time.Time) (next Counter, wait time.Duration) {
	now = now.Truncate(time.Millisecond).UTC()
	paid := c.AsOf(now).PaidUntil.Add(time.Duration(n) * time.Second / MaxRate)
	return Counter{Next: c.Next + n, PaidUntil: paid}, paid.Sub(now.Add(burst))
}

// Overtake returns a counter beyond every number that can have been leased between the time when c was read and
// now, by the original store or by any earlier restore of c.
func (c Counter) Overtake(now time.Time) Counter {
	horizon := now.Add(burst).Truncate(time.Millisecond).UTC()
	if !horizon.After(c.PaidUntil) {
		return c
	}
	elapsed := uint64(horizon.Sub(c.PaidUntil).Milliseconds())
	return Counter{Next: c.Next + elapsed*(MaxRate/1000), PaidUntil: horizon}
}

// AsOf is the counter as a backup taken now records it: time in which nothing was leased earns nothing later.
func (c Counter) AsOf(now time.Time) Counter {
	if now = now.Truncate(time.Millisecond).UTC(); c.PaidUntil.Before(now) {
		c.PaidUntil = now
	} else if c.PaidUntil.After(now.Add(2 * burst)) {
		c.PaidUntil = now // a clock was far ahead once; that must neither stop creates, nor hide a backup's age
	}
	return c
}
