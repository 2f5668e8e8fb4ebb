package keygen

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

var (
	// ErrNoTrace means that nothing shows how far a lost counter had gone.
	ErrNoTrace = errors.New("the store has no key counter and this node no high-water mark, so there is nothing to go by")
	// ErrTooOld means that a safe counter would be beyond the end of the region's range.
	ErrTooOld = errors.New("so much time has passed that every key of the region may have been issued since")
)

// Mend moves the counter of a store that was put back to an earlier state past all that can have been leased since.
// It goes by the counter's own time, and also by the mark's: a node without a mark may have leased from the old
// counter, and made it look recent.
func Mend(ctx context.Context, counters CounterStore, path HighWater, now func() time.Time) (old, next Counter, err error) {
	mark, err := path.counter()
	if err != nil {
		return old, next, err
	}
	for swapped := false; !swapped; {
		if old, err = counters.Counter(ctx); err != nil {
			return old, next, err
		}
		for _, trace := range []Counter{old, mark} {
			if trace.Next > 0 {
				next = next.Max(trace.Overtake(now()))
			}
		}
		switch {
		case next.Next == 0:
			return old, next, ErrNoTrace
		case next.Next+BlockSize > counters.Region().Size():
			return old, next, fmt.Errorf("%w: its last lease was on %s", ErrTooOld, old.PaidUntil.Format(time.DateOnly))
		}
		if swapped, err = counters.SwapCounter(ctx, old, next); err != nil {
			return old, next, err
		}
	}
	return old, next, nil
}

// Max returns the counter that has gone further.
func (c Counter) Max(other Counter) Counter {
	if other.Next > c.Next {
		return other
	}
	return c
}

// counter is the counter as this node last saw it, or zero. The lease began shortly before the file was written.
func (path HighWater) counter() (Counter, error) {
	mark, err := path.read()
	if mark == 0 {
		return Counter{}, err
	}
	file, err := os.Stat(string(path))
	if err != nil {
		return Counter{}, err
	}
	return Counter{Next: mark}.AsOf(file.ModTime().Add(-leaseTimeout)), nil
}
