package gateway

import (
	"slices"
	"sync"
	"time"

	"github.com/pith-link/pith/internal/rpc"
)

const (
	budgetBytes = 4 * rpc.MaxRequestBytes
	// slowAfter is how long a body may take to arrive before it must give way to later ones.
	slowAfter = 2 * time.Second
)

// bodyBudget is the memory that large bodies share. When it runs out, the body that has been arriving for longest is
// cut off, so that nobody can keep the budget by sending nearly all of a body and then stalling.
type bodyBudget struct {
	mu       sync.Mutex
	used     int64
	arriving []*share // oldest first
}

// share is one body's part of the budget.
type share struct {
	from interface{ SetReadDeadline(time.Time) error } // is called from other goroutines

	since  time.Time // zero until the body takes anything
	bytes  int64
	cutOff bool
}

// take reports whether a body that is arriving may have n more bytes.
func (b *bodyBudget) take(s *share, n int64, now time.Time) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if s.cutOff {
		return false
	}
	if s.since.IsZero() {
		s.since, b.arriving = now, append(b.arriving, s)
	}
	for b.used+n > budgetBytes {
		oldest := b.arriving[0]
		if oldest == s || now.Sub(oldest.since) < slowAfter {
			return false
		}
		b.arriving, b.used = slices.Delete(b.arriving, 0, 1), b.used-oldest.bytes
		oldest.bytes, oldest.cutOff = 0, true
		_ = oldest.from.SetReadDeadline(now) // fails only if its read has failed too
	}
	b.used, s.bytes = b.used+n, s.bytes+n
	return true
}

// stopReading reports whether a body was cut off. If it was not, it no longer can be.
func (b *bodyBudget) stopReading(s *share) (cutOff bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !s.since.IsZero() {
		b.arriving = slices.DeleteFunc(b.arriving, func(other *share) bool { return other == s })
	}
	return s.cutOff
}

// release gives back the share of a body that is no longer read.
func (b *bodyBudget) release(s *share) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.used, s.bytes = b.used-s.bytes, 0
}
