package changes

import (
	"context"
	"time"

	"github.com/pith-link/pith/server/internal/store"
)

const (
	sweepEvery = 15 * time.Second
	// lateAfter is above the age at which a sweep first sees a punctual note, and below that at which polls miss one.
	lateAfter = 20 * time.Second
	// lateRepeats is how many sweeps apply a late note, since its write may be later still.
	lateRepeats = 3
)

// sweeper reads the whole log for notes that came too late for the polls. A datacenter that was down or cut off
// answers again before it has been sent what it missed, and by then the polls have moved on.
type sweeper struct {
	*Feed
	repeatsLeft map[store.Change]int // of every note in the last sweep
}

// sweep leaves what is beyond maxPolled to the caches' own refresh, rather than empty them again and again.
func (s *sweeper) sweep(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, sweepEvery)
	defer cancel()
	changes, err := s.ChangeLog.ChangesSince(ctx, s.Now().Add(-store.ChangeLife), maxPolled)
	if err != nil {
		return err
	}
	repeatsLeft := make(map[store.Change]int, len(changes))
	for _, change := range changes {
		left, known := s.repeatsLeft[change]
		if !known && s.Now().Sub(change.At) > lateAfter {
			left = lateRepeats
		}
		if left > 0 {
			s.apply(store.Change{Kind: change.Kind, ID: change.ID})
		}
		repeatsLeft[change] = max(left-1, 0)
	}
	s.repeatsLeft = repeatsLeft
	return nil
}
